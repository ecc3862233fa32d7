package dev.retrycensus.checker.java.eval;

import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.CommonTimes;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.model.HttpDate;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The reply whose Retry-After is put into a run, and what the run does from its first look at that
 * until the next attempt's.
 */
final class Reply {
  final Probing probing;
  final List<Value> waits = new ArrayList<>();

  /** What the carriers hold, on whichever object. */
  final Map<Variable, Value> kept = new HashMap<>();

  /** Whether the code made a number or a time of the header. */
  boolean parsed;

  /** What the function returned, in a run that calls it once. */
  Value result = Value.UNKNOWN;

  private final Trace trace;
  private long readInRound = -1;

  Reply(Probing probing, Trace trace) {
    this.probing = probing;
    this.trace = trace;
    kept.putAll(Objects.requireNonNullElse(probing.handedOver(), Map.of()));
  }

  boolean isRead() {
    return readInRound >= 0;
  }

  /** Notes what a parser made of the header. The day of a date is no number of seconds. */
  void parsedAs(@Nullable Object result) {
    boolean isDate = result instanceof TemporalAccessor || CommonTimes.instantOf(result) != null;
    parsed |=
        isDate
            || (result instanceof Number
                && HttpDate.parse(String.valueOf(probing.header()), Waits.START).isEmpty());
  }

  /** Whether another attempt began. */
  boolean cameBack() {
    return isRead() && trace.roundCount() > readInRound;
  }

  /** The look at the next attempt's reply ends the run. */
  void read() {
    if (cameBack()) {
      throw new Jump.Stop(Trace.End.CUT);
    }
    readInRound = trace.roundCount();
  }

  void waited(Value wait) {
    if (isRead() && trace.roundCount() <= readInRound + 1) {
      waits.add(wait);
    }
  }

  void wrote(Variable variable, Cell cell) {
    if (isRead() && probing.carriers().contains(variable)) {
      kept.put(variable, cell.get());
    }
  }

  /** Notes the carriers of an object that has just been made. */
  void made(Instance object, Run run) {
    for (Variable field : probing.carriers()) {
      if (isRead()
          && !field.isStatic()
          && field.kind() == Variable.Kind.FIELD
          && object.has(field.home())) {
        kept.put(field, run.variables.field(object, field, 0).get());
      }
    }
  }

  /** Empty unless the run has put something into the field. */
  Optional<Value> heldBy(Variable field) {
    if (probing.handedOver() != null && probing.carriers().contains(field) && !isRead()) {
      read();
    }
    return Optional.ofNullable(kept.get(field))
        .map(
            value ->
                value.content() instanceof Value.Holder
                    ? value
                    : Holders.wrapIfAtomic(value, field.typeName()));
  }

  boolean keepsHeader() {
    return kept.values().stream().anyMatch(value -> value.has(Trait.SITE));
  }
}
