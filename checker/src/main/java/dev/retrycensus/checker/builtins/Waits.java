package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Operators;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The calls that read the clock or advance it, and the thread's interrupt flag. */
final class Waits {

  private final Machine machine;
  private final Surroundings surroundings;
  private boolean flag;

  /** Guava's, or that of Commons Lang or Spring. */
  private record Stopwatch(Value started) {}

  Waits(Machine machine, Surroundings surroundings) {
    this.machine = machine;
    this.surroundings = surroundings;
  }

  /** Those whose result does not depend on which clock or thread they are called on. */
  @Nullable Value clockOrThread(Invocation call) {
    String name = call.name();
    Callee callee = call.callee();
    Value receiver = call.receiver();
    if (receiver != null && receiver.content() instanceof Stopwatch watch) {
      return elapsed(call, watch);
    }
    if (name.equals("createStarted")) {
      return Value.of(new Stopwatch(machine.clock.now(null)));
    }
    if (Names.readsClock(name, callee.receiverName(), call.arity())) {
      TimeUnit unit = name.equals("nanoTime") ? TimeUnit.NANOSECONDS : Names.unit(name);
      Value now = machine.clock.now(unit);
      if (unit == null && TypeNames.isNumber(callee.resultType())) {
        return null;
      }
      return now.content() instanceof Instant point
          ? now.holding(CommonTimes.asType(point, callee.owner()))
          : now;
    }
    if (Vocabulary.exits(callee)) {
      surroundings.exits();
      return Value.NONE;
    }
    if (call.arity() == 0 && name.equals("interrupt")) {
      flag = true;
      surroundings.interrupted();
      return Value.NONE;
    }
    boolean asksThread = Spelling.matches(callee.receiverName(), "Thread|currentThread");
    return asksThread && Names.property(name).equals("interrupted") ? Value.of(flag) : null;
  }

  /** A call that waits, by its name or because it blocks for as long as the site says. */
  @Nullable Value call(Invocation call) {
    int last = call.arity() - 1;
    boolean blocks =
        last > 0
            && PassThroughCalls.blocks(call.name())
            && unitIn(call.argument(last)) != null
            && call.argument(last - 1).has(Trait.SITE);
    if (!blocks && !Vocabulary.waits(call.call())) {
      return null;
    }
    Value wait = amountOf(call).orElseGet(() -> unseen(call));
    if (call.name().equals("wait")
        && wait.content() instanceof Number time
        && time.longValue() == 0) {
      // `Object.wait(0)` waits until another thread notifies.
      wait = wait.holding(Double.POSITIVE_INFINITY);
    }
    if (surroundings.isProbing()
        && call.callee().owner().equals("Thread")
        && wait.content() instanceof Number time
        && time.doubleValue() < 0) {
      machine.clock.sleep(wait);
      throw Thrown.fault(new IllegalArgumentException(), call.span());
    }
    machine.clock.sleep(wait);
    if (!blocks && !isOfTheJdk(call)) {
      surroundings.takenForWait(call);
    }
    if (Spelling.matches(call.name(), "sleep.*|park.*")) {
      surroundings.sleeps(call);
    }
    if (BoundWords.isInterruptible(call.name())) {
      surroundings.interruptible(call);
    }
    // Nothing ends it early, since no other thread takes part in a run.
    return call.name().equals("await") && call.arity() == 2 ? Value.of(false) : Value.NONE;
  }

  /** The argument that is a time, in its unit; empty if there is none. */
  static Optional<Value> amountOf(Invocation call) {
    Callee callee = call.callee();
    List<IntPredicate> signs =
        List.of(
            i ->
                i + 1 < call.arity()
                    && (unitIn(call.argument(i + 1)) != null || namesUnit(callee, i + 1)),
            i -> call.argument(i).has(Trait.SITE),
            i ->
                call.argument(i).content() instanceof Duration
                    || Names.timing(callee.argumentName(i)) != Timing.NONE,
            i ->
                call.arity() == 1
                    && (Units.usualFor(call.name()) != null || Names.unit(call.name()) != null),
            i ->
                call.argument(i).amount() != null && !Names.countsAttempts(callee.argumentName(i)));
    for (IntPredicate sign : signs) {
      for (int i = 0; i < call.arity(); i++) {
        if (mayBeAmount(call.argument(i)) && sign.test(i)) {
          return Optional.of(inUnit(call, i));
        }
      }
    }
    return Optional.empty();
  }

  static @Nullable TimeUnit unitIn(Value value) {
    if (value.content() instanceof ChronoUnit chrono) {
      return Units.ofConstant(chrono.name());
    }
    return value.content() instanceof TimeUnit unit ? unit : null;
  }

  private static Value inUnit(Invocation call, int index) {
    Callee callee = call.callee();
    Value amount = Operators.operand(call.argument(index));
    TimeUnit stated =
        call.operands().stream()
            .map(Waits::unitIn)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    boolean isOnUnit = callee.type().filter(type -> type.name().equals("TimeUnit")).isPresent();
    Value unit =
        isOnUnit ? call.receiver() : namesUnit(callee, index + 1) ? call.argument(index + 1) : null;
    if (stated == null && unit != null) {
      return Value.from(null, "unit", List.of(amount, unit));
    }
    TimeUnit named =
        callee.targets().stream()
            .filter(declared -> index < declared.parameters().size())
            .findFirst()
            .map(declared -> Names.unit(declared.parameters().get(index).name()))
            .orElse(null);
    boolean isTimer = callee.type().filter(type -> type.name().equals("Timer")).isPresent();
    TimeUnit usual = isTimer ? TimeUnit.MILLISECONDS : Units.usualFor(call.name());
    return amount.in(usual).in(Names.unit(call.name())).in(named).in(stated);
  }

  /** {@code backoff.pause()}: for how long, only its class knows. */
  private static Value unseen(Invocation call) {
    return Value.lacking(
        new Gap.Stopped(Cutoff.at(call.span(), call.name() + " has no source")),
        call.name(),
        call.operands().stream()
            .filter(
                one ->
                    !one.equals(call.receiver())
                        || one.has(Trait.SITE)
                        || one.gaps().stream().anyMatch(Gap.Unfollowed.class::isInstance))
            .toList());
  }

  private static boolean mayBeAmount(Value value) {
    return value.amount() != null || !value.isKnown() || value.content() instanceof Symbol;
  }

  private static boolean namesUnit(Callee callee, int index) {
    return Words.of(callee.argumentName(index)).has("unit");
  }

  private Value elapsed(Invocation call, Stopwatch watch) {
    Value now = machine.clock.now(null);
    if (!(now.content() instanceof Instant end
            && watch.started().content() instanceof Instant start)
        || !Spelling.matches(call.name(), "elapsed|getTime")) {
      return now.obscured();
    }
    Duration passed = Duration.between(start, end);
    TimeUnit unit =
        call.arity() == 1
            ? unitIn(call.argument(0))
            : call.name().equals("getTime") ? TimeUnit.MILLISECONDS : null;
    return now.holding(unit == null ? passed : (Object) unit.convert(passed)).in(unit);
  }

  private static boolean isOfTheJdk(Invocation call) {
    return call.name().equals("sleep")
        ? call.callee().owner().equals("Thread")
            || call.callee().receiverName().equals("currentThread")
            || (call.receiver() != null && unitIn(call.receiver()) != null)
            || call.callee().type().filter(type -> type.lineage().contains("Thread")).isPresent()
        : Spelling.matches(call.name(), "wait|await|awaitNanos|timedWait|parkNanos");
  }
}
