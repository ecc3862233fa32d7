package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.CommonTimes;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The virtual clock, the calls that advance it, and the thread's interrupt flag. */
final class Waits {
  /** Any day would do, but the same on every machine. */
  static final Instant START = Instant.parse("2026-01-05T12:00:00Z");

  private static final String INTERRUPT = "InterruptedException";

  private final Run run;
  private double elapsedMs;
  private boolean isClockKnown = true;
  private int count;
  private Jump.@Nullable Thrown interrupt;
  private Jump.@Nullable Thrown refusal;
  private boolean flag;

  Waits(Run run) {
    this.run = run;
  }

  void advance(double millis) {
    elapsedMs += millis;
  }

  /** How many waits there have been. */
  int count() {
    return count;
  }

  /**
   * The present, as a number of this unit or else as an Instant. A clock of nanoseconds has no
   * epoch.
   */
  Value now(@Nullable TimeUnit unit) {
    long start = unit == TimeUnit.NANOSECONDS ? 1_000 : START.toEpochMilli();
    Object reading =
        unit == null
            ? START.plusMillis((long) Math.min(elapsedMs, 1e17))
            : (Object)
                (long)
                    (unit.convert(start, TimeUnit.MILLISECONDS)
                        + elapsedMs * 1e6 / unit.toNanos(1));
    return Value.UNKNOWN.holding(isClockKnown ? reading : null).in(unit).with(Trait.CLOCK);
  }

  /** The present, as a point in time of this type. */
  Value now(String type) {
    Value now = now((TimeUnit) null);
    return now.content() instanceof Instant point
        ? now.holding(CommonTimes.asType(point, type))
        : now;
  }

  /** A call that waits, by its name or by what it is given. */
  Value atCall(
      MethodCallExpr call, @Nullable Value receiver, List<Value> arguments, boolean startsTask) {
    List<Value> given = new ArrayList<>(arguments);
    if (receiver != null && receiver.content() instanceof TimeUnit) {
      given.add(receiver);
    }
    if (!forAmountAmong(given, call, Program.callees(call).stream().findFirst().orElse(null))
        && !startsTask) {
      // `backoff.pause()`: for how long, only its class knows.
      record(
          arguments.stream()
              .filter(value -> value.lack() != null)
              .findFirst()
              .orElse(Value.UNKNOWN));
      run.trace.unseenPolicy = Calls.mayGiveUp(call) ? call : run.trace.unseenPolicy;
    }
    if (run.trace.reply != null
        && Calls.ownerName(call).equals("Thread")
        && arguments.stream()
            .anyMatch(value -> value.content() instanceof Number time && time.doubleValue() < 0)) {
      refusal = Jump.Thrown.by(new IllegalArgumentException(), call);
      throw refusal;
    }
    if (!startsTask
        && BoundWords.isInterruptible(call.getNameAsString())
        && Program.callees(call).stream()
            .allMatch(callee -> callee.getThrownExceptions().isNonEmpty())) {
      interruptIfAsked(call);
    }
    return Value.outcome(null);
  }

  /** Waits for the argument that is a time, if there is one. */
  boolean forAmountAmong(
      List<Value> arguments, MethodCallExpr call, @Nullable CallableDeclaration<?> callee) {
    int index = amountAmong(arguments, call);
    if (index < 0) {
      return false;
    }
    Value amount = arguments.get(index);
    TimeUnit stated =
        arguments.stream()
            .map(Value::content)
            .map(
                content ->
                    content instanceof ChronoUnit chrono
                        ? Units.ofConstant(chrono.name())
                        : content)
            .filter(TimeUnit.class::isInstance)
            .map(TimeUnit.class::cast)
            .findFirst()
            .orElse(null);
    boolean unitIsUnknown =
        stated == null
            && index + 1 < call.getArguments().size()
            && Words.of(Syntax.nameOf(call.getArgument(index + 1))).has("unit");
    TimeUnit named =
        callee != null && index < callee.getParameters().size()
            ? Names.unit(callee.getParameter(index).getNameAsString())
            : null;
    TimeUnit usual =
        amount.unit() == null || callee == null ? Units.usualFor(call.getNameAsString()) : null;
    boolean isTimer =
        call.getScope()
            .flatMap(Program::typeOf)
            .filter(type -> type.simple().equals("Timer"))
            .isPresent();
    usual = isTimer && callee == null ? TimeUnit.MILLISECONDS : usual;
    record(
        unitIsUnknown
            ? arguments.get(index + 1).holding(null)
            : amount.in(usual).in(Names.unit(call.getNameAsString())).in(named).in(stated));
    return true;
  }

  /** A loop that has waited since there were so many waits was left before its end. */
  void cutShort(int before, Value condition) {
    if (count > before) {
      record(condition.holding(null));
    }
  }

  void setInterrupted() {
    flag = true;
    run.trace.restoredInterrupt = true;
    run.trace.swallowedInterrupt = null;
  }

  boolean isInterrupted() {
    return flag;
  }

  void caught(Jump.Thrown thrown, CatchClause clause) {
    if (thrown.equals(refusal) && run.trace.reply != null) {
      run.trace.reply.waits.removeIf(wait -> Objects.requireNonNullElse(wait.millis(), 0.0) < 0);
    }
    if (thrown.equals(interrupt)) {
      run.trace.swallowedInterrupt = clause;
    }
  }

  private void record(Value wait) {
    count++;
    if (run.trace.reply != null) {
      run.trace.reply.waited(wait);
    }
    Double millis = wait.millis();
    isClockKnown &= millis != null;
    // A negative wait ends at once, or throws; either way it is an overflow's doing, and no limit.
    elapsedMs += millis == null ? 0 : Math.max(0, millis);
    Trace.Round round = run.round();
    if (round != null) {
      round.waits.add(wait);
      run.trace.hasWaits = true;
    }
  }

  private void interruptIfAsked(MethodCallExpr call) {
    run.trace.mayBeInterrupted = true;
    if (run.plan.has(Plan.Option.INTERRUPT) && interrupt == null && run.round() != null) {
      interrupt = new Jump.Thrown(Exceptions.jdkAncestry(INTERRUPT), null, call);
      run.trace.interruptedIn = run.trace.roundCount();
      throw interrupt;
    }
  }

  /** The site's value, or else the one before a unit, or else the first that can be a time. */
  private static int amountAmong(List<Value> arguments, MethodCallExpr call) {
    List<IntPredicate> signs =
        List.of(
            i ->
                arguments.get(i).has(Trait.SITE)
                    && (arguments.get(i).amount() != null || !arguments.get(i).isKnown()),
            i -> Calls.hasUnit(call, i),
            i ->
                arguments.get(i).content() instanceof Duration
                    || Names.timing(Syntax.nameOf(call.getArgument(i))) != Timing.NONE,
            i ->
                call.getArguments().size() == 1
                    && Units.usualFor(call.getNameAsString()) != null
                    && (arguments.get(i).amount() != null || !arguments.get(i).isKnown()),
            i -> arguments.get(i).amount() != null && !Counting.isNamed(call.getArgument(i)));
    return signs.stream()
        .flatMap(
            sign ->
                IntStream.range(0, Math.min(arguments.size(), call.getArguments().size()))
                    .filter(sign)
                    .boxed())
        .findFirst()
        .orElse(-1);
  }
}
