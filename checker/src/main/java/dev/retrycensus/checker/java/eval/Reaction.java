package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.registry.Carrier;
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
  static Reaction of(Subject subject, Trace trace, @Nullable TimeUnit unit) {
    Reply reply = Objects.requireNonNull(trace.reply);
    if (!reply.isRead() || trace.end == Trace.End.OUT_OF_STEPS || trace.end == Trace.End.DEAD_END) {
      return unknown("the way to the read could not be followed");
    }
    Trace.Choice open =
        trace.choices.stream()
            .filter(choice -> choice.asked().has(Trait.SITE))
            .findFirst()
            .orElse(null);
    if (open != null) {
      return unknown("a test of the value " + open.asked().whyUnknown()).parsedIf(reply.parsed);
    }
    Jump.Thrown escaped = trace.escaped;
    List<Value> delays = delays(subject, trace);
    boolean faults = escaped != null && escaped.fault != null;
    if (escaped != null
        && escaped.fault != null
        && delays.stream()
            .noneMatch(delay -> Objects.requireNonNullElse(delay.millis(), 0.0) < 0)) {
      return new Reaction(Outcome.THROWS, null, null, reply.parsed, escaped.fault);
    }
    boolean goesOn =
        reply.cameBack() || !delays.isEmpty() || (escaped == null && onlyPaces(subject));
    if (!goesOn) {
      return new Reaction(Outcome.GIVES_UP, null, null, reply.parsed, "");
    }
    double sum = 0;
    for (Value delay : delays) {
      Double millis =
          (delay.unit() == null && reply.waits.isEmpty() ? delay.in(unit) : delay).millis();
      if (millis == null && delay.has(Trait.SITE)) {
        return unknown("the wait " + delay.whyUnknown()).parsedIf(reply.parsed);
      }
      if (millis != null && millis < 0) {
        return new Reaction(
            Outcome.NEGATIVE,
            millis,
            millis,
            reply.parsed,
            faults ? "IllegalArgumentException, as Thread.sleep does for a negative wait" : "");
      }
      sum += millis == null ? Double.NaN : millis;
    }
    Double wait = Double.isNaN(sum) ? null : Math.rint(sum * 1e3) / 1e3;
    return new Reaction(Outcome.WAITS, wait, wait, reply.parsed, "");
  }

  /** The waits after the read or, where a library makes them, the delay that it is told. */
  static List<Value> delays(Subject subject, Trace trace) {
    Reply reply = Objects.requireNonNull(trace.reply);
    if (!reply.waits.isEmpty()
        || subject.isInSight()
        || trace.escaped != null
        || !reply.isRead()
        || !isStrategy(subject.repetition().function())) {
      return reply.waits;
    }
    Value result =
        reply.result.content() instanceof Value.Holder optional && optional.cells().size() == 1
            ? optional.cells().get(0).get()
            : reply.result;
    Number amount = result.amount();
    if (amount != null && amount.doubleValue() > LONGEST_DELAY_MS) {
      return List.of(result.holding(null));
    }
    return Run.refuses(result) ? List.of() : List.of(result);
  }

  /** A method or a lambda that a library asks how long to wait. */
  static boolean isStrategy(Node function) {
    if (function instanceof MethodDeclaration method) {
      String name = method.getNameAsString();
      boolean isAsked =
          method.isAnnotationPresent("Override")
              || (Program.callers(method).calls().isEmpty()
                  && !HeaderWords.mentionsRetryAfter(name));
      return isAsked
          && TypeNames.isAmount(method.getTypeAsString())
          && (Names.timing(name) != Timing.NONE
              || Names.timing(Member.of(method).type().name()) == Timing.DELAY);
    }
    // A limit elsewhere in the builder's chain has the library cut the delay.
    return function instanceof LambdaExpr lambda
        && Names.timing(Calls.calledName(function.getParentNode().orElseThrow())) != Timing.NONE
        && Branches.within(Syntax.largestAround(lambda), MethodCallExpr.class).stream()
            .noneMatch(
                step ->
                    BoundWords.carrierOfSetting(step.getNameAsString())
                        .filter(carrier -> carrier != Carrier.MAX_ATTEMPTS)
                        .isPresent());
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

  /** A function with no result that does not wait lets its caller go on at once. */
  private static boolean onlyPaces(Subject subject) {
    return !subject.isInSight()
        && subject.repetition().function() instanceof MethodDeclaration method
        && method.getType().isVoidType()
        && method.findAll(MethodCallExpr.class).stream()
            .noneMatch(
                call ->
                    Operations.waits(call)
                        && call.getArguments().stream()
                            .anyMatch(
                                argument ->
                                    argument.isLambdaExpr()
                                        || argument.isMethodReferenceExpr()
                                        || argument.isThisExpr()));
  }

  private static @Nullable Double both(
      @Nullable Double one, @Nullable Double other, DoubleBinaryOperator pick) {
    if (one == null || other == null) {
      return null;
    }
    return pick.applyAsDouble(one, other);
  }
}
