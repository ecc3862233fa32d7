package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What runs did with one Retry-After.
 *
 * @param leastMs with jitter, the lower end; null if there is no wait, or it is not known
 * @param mostMs the upper end
 * @param parsed whether the code made a number or a time of the header
 * @param fault the exception that it ends in, if it does; else why it is not known, or empty
 */
record Reaction(
    Outcome outcome,
    @Nullable Double leastMs,
    @Nullable Double mostMs,
    boolean parsed,
    String fault) {
  /** A returned number above this is a point in time, and no delay. */
  private static final double LONGEST_DELAY_MS = 1e12;

  static Reaction unknown(String why) {
    return new Reaction(Outcome.UNKNOWN, null, null, false, why);
  }

  /** {@code unit} is that of a delay which is returned as a bare number. */
  static Reaction of(ProbePath path, Trace trace, @Nullable TimeUnit unit) {
    Reply reply = Objects.requireNonNull(trace.reply);
    if (!reply.isRead() || trace.end == Trace.End.CUT_OFF || trace.end == Trace.End.DEAD_END) {
      return unknown("the way to the read could not be followed");
    }
    Trace.Choice open =
        trace.choices.values().stream()
            .filter(choice -> choice.isTest() && choice.asked().has(Trait.SITE))
            .findFirst()
            .orElse(null);
    if (open != null) {
      return unknown("a test of the value " + Reasons.whyUnknown(open.asked()))
          .parsedIf(reply.parsed);
    }
    List<Value> delays = delays(path, trace);
    String fault = trace.escaped == null ? null : trace.escaped.fault();
    if (fault != null
        && delays.stream()
            .noneMatch(delay -> Objects.requireNonNullElse(delay.millis(), 0.0) < 0)) {
      return new Reaction(Outcome.THROWS, null, null, reply.parsed, fault);
    }
    if (!reply.cameBack()
        && delays.isEmpty()
        && (trace.escaped != null || !onlyPaces(path.subject()))) {
      return new Reaction(Outcome.GIVES_UP, null, null, reply.parsed, "");
    }
    double sum = 0;
    for (Value delay : delays) {
      Double millis =
          (delay.unit() == null && reply.waits.isEmpty() ? delay.in(unit) : delay).millis();
      if (millis == null && delay.has(Trait.SITE)) {
        return unknown("the wait " + Reasons.whyUnknown(delay)).parsedIf(reply.parsed);
      }
      if (millis != null && millis < 0) {
        return new Reaction(
            Outcome.NEGATIVE,
            millis,
            millis,
            reply.parsed,
            fault != null
                ? "IllegalArgumentException, as Thread.sleep does for a negative wait"
                : "");
      }
      sum += millis == null ? Double.NaN : millis;
    }
    Double wait = Double.isFinite(sum) ? (Double) (Math.rint(sum * 1e3) / 1e3) : null;
    return new Reaction(Outcome.WAITS, wait, wait, reply.parsed, "");
  }

  /** The waits after the read or, where a library makes them, the delay that it is told. */
  static List<Value> delays(ProbePath path, Trace trace) {
    Reply reply = Objects.requireNonNull(trace.reply);
    if (!reply.waits.isEmpty()
        || trace.escaped != null
        || !reply.isRead()
        || !path.isOfStrategy()) {
      return reply.waits;
    }
    Value result = UnseenRepetition.unwrapped(reply.result);
    Number amount = result.amount();
    if (amount != null && amount.doubleValue() > LONGEST_DELAY_MS) {
      return List.of(result.obscured());
    }
    return UnseenRepetition.refuses(result) ? List.of() : List.of(result);
  }

  /** The worse of the two; with equal outcomes, the widest span of waits. */
  Reaction and(Reaction other) {
    if (outcome != other.outcome) {
      return outcome.compareTo(other.outcome) > 0 ? this : other;
    }
    return new Reaction(
        outcome,
        both(leastMs, other.leastMs, Math::min),
        both(mostMs, other.mostMs, Math::max),
        parsed && other.parsed,
        fault);
  }

  /** What holds whichever of the two is the true one. */
  Reaction or(Reaction other) {
    if (outcome != other.outcome) {
      return unknown("it depends on the number of the first attempt");
    }
    return equals(other) ? this : new Reaction(outcome, null, null, parsed, fault);
  }

  Reaction parsedIf(boolean also) {
    return new Reaction(outcome, leastMs, mostMs, parsed || also, fault);
  }

  /**
   * A method with no result that does not wait lets its caller go on at once, unless it starts the
   * next attempt itself.
   */
  private static boolean onlyPaces(Subject subject) {
    Procedure root = subject.repetition().root();
    return !subject.isInSight()
        && root.resultType().equals("void")
        && root.body().points().stream()
            .filter(
                point ->
                    point.instruction() instanceof Instruction.Assign made
                        && (made.value() instanceof Expression.Lambda
                            || made.value() instanceof Expression.Reference
                            || made.value() instanceof Expression.This))
            .flatMap(point -> Flows.takerOf(point).stream())
            .noneMatch(call -> subject.tree().effects().roleOf(call) == OutsideCode.Role.WAITS);
  }

  private static @Nullable Double both(
      @Nullable Double one, @Nullable Double other, DoubleBinaryOperator pick) {
    if (one == null || other == null) {
      return null;
    }
    return pick.applyAsDouble(one, other);
  }
}
