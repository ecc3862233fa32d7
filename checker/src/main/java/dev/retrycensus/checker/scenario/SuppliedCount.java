package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The count of attempts that a caller who is out of sight would bring. It runs upwards. */
final class SuppliedCount {
  private final Run run;
  private final Site.Counter.@Nullable Source supplied;
  private boolean isAsking;

  SuppliedCount(Run run) {
    this.run = run;
    supplied = suppliedSource(run.subject);
  }

  /** The name under which a count from outside comes in; empty if none does. */
  String name() {
    return supplied == null ? "" : supplied.name();
  }

  /** Runs a question beside the retry, in which nothing is chosen. */
  Value asking(Supplier<Value> question) {
    isAsking = true;
    try {
      return question.get();
    } finally {
      isAsking = false;
    }
  }

  boolean isAsking() {
    return isAsking;
  }

  /** The count, if it is what this name stands for here. */
  Optional<Value> named(String name, Frame frame) {
    if (supplied == null
        || run.machine.round() == null
        || !supplied.name().equals(name)
        || !(isAsking || run.subject.repetition().passes(frame.procedure))) {
      return Optional.empty();
    }
    run.trace.countSupplied = true;
    int count = (int) run.trace.roundCount() - (run.plan.has(Plan.Option.COUNT_FROM_ONE) ? 0 : 1);
    return Optional.of(
        StandIns.holding(
            Value.of(Arithmetic.convert(count, supplied.type(), lost -> {})).with(Trait.VARYING),
            supplied.type()));
  }

  /**
   * Where nothing that is run moves the site's counter, each call is taken to bring the next count.
   */
  private static Site.Counter.@Nullable Source suppliedSource(Subject subject) {
    Site.Counter counter = subject.site().counter();
    if (counter == null || counter.feedsBack() || subject.isInSight()) {
      return null;
    }
    Repetition repetition = subject.repetition();
    Site.Counter.Source found = null;
    for (Site.Counter.Source source : counter.sources()) {
      Field field = source.field();
      if (field != null && isMoved(field, subject)) {
        return null;
      }
      boolean isInRoot = repetition.root().span().contains(source.span());
      boolean isOnTheWay =
          repetition.marks().stream()
              .anyMatch(mark -> mark.procedure().span().contains(source.span()));
      found =
          isInRoot
                  || (isOnTheWay
                      && (found == null || !repetition.root().span().contains(found.span())))
              ? source
              : found;
    }
    return found;
  }

  private static boolean isMoved(Field field, Subject subject) {
    Effects effects = subject.tree().effects().of(subject.repetition().root());
    return (!field.isFinal() && effects.writes(field))
        || (field.type().startsWith("Atomic")
            && effects.procedures().stream()
                .anyMatch(
                    one ->
                        one.mayMention(field.name())
                            && one.body().points().stream()
                                .anyMatch(
                                    point ->
                                        point.instruction() instanceof Instruction.Call call
                                            && call.callee().receiverName().equals(field.name())
                                            && call.callee().name().contains("And"))));
  }

  Optional<Value> inLocal(String name, Frame frame) {
    return supplied != null && supplied.field() == null ? named(name, frame) : Optional.empty();
  }
}
