package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.model.HttpDate;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The reply whose Retry-After is put into a run, and what the run does from its first look at that
 * until the next attempt's.
 */
final class Reply {
  final Probing probing;
  final List<Value> waits = new ArrayList<>();

  /** What has been stored since the read, on whichever object. */
  private final Map<Field, Value> kept = new LinkedHashMap<>();

  /** Whether the code made a number or a time of the header. */
  boolean parsed;

  /** What the procedure returned, in a run that calls it once. */
  Value result = Value.NONE;

  private final Trace trace;
  private long readInRound = -1;

  Reply(Probing probing, Trace trace) {
    this.probing = probing;
    this.trace = trace;
  }

  boolean isRead() {
    return readInRound >= 0;
  }

  /** Notes what a parser made of the header. */
  void computed(String method, List<Value> operands, Value value) {
    Object made = value.content();
    // A lenient parser gives its default for what it cannot read.
    boolean parses =
        operands.stream()
                .anyMatch(
                    one ->
                        one.has(Trait.SITE)
                            && one.content() instanceof String text
                            && (!method.startsWith("to") || text.equals(String.valueOf(made))))
            && !method.matches("length|indexOf|lastIndexOf|compareTo");
    boolean isDate = made instanceof TemporalAccessor || Clock.instantOf(made) != null;
    // The day of a date is no number of seconds.
    parsed |=
        parses
            && (isDate
                || (made instanceof Number
                    && HttpDate.parse(String.valueOf(probing.header()), Clock.START).isEmpty()));
  }

  /** Whether another attempt began. */
  boolean cameBack() {
    return isRead()
        && trace.rounds.stream().anyMatch(round -> round.number > readInRound && round.enteredBody);
  }

  /** The look at the next attempt's reply ends the run. */
  void read() {
    if (isRead() && trace.roundCount() > readInRound) {
      trace.last().enteredBody = true;
      throw new Trace.Stop(Trace.End.CUT);
    }
    readInRound = trace.roundCount();
  }

  void waited(Value wait) {
    if (isRead() && trace.roundCount() <= readInRound + 1) {
      waits.add(wait);
    }
  }

  void wrote(Field field, Value value) {
    if (isRead()) {
      kept.put(field, value);
    }
  }

  /** A negative wait that the code catches the refusal of is none. */
  void caught(Thrown thrown) {
    if ("IllegalArgumentException".equals(thrown.fault())) {
      waits.removeIf(wait -> Objects.requireNonNullElse(wait.millis(), 0.0) < 0);
    }
  }

  /** Empty unless an earlier run has put something into the field, and this one has not. */
  Optional<Value> heldBy(Field field) {
    Map<Field, Optional<Value>> handedOver = probing.handedOver();
    if (handedOver == null || !handedOver.containsKey(field)) {
      return Optional.empty();
    }
    if (!isRead()) {
      read();
    }
    trace.last().passedSite = true;
    handedOver
        .getOrDefault(field, Optional.empty())
        .ifPresent(value -> kept.putIfAbsent(field, StandIns.holding(value, field.type())));
    return Optional.ofNullable(kept.get(field));
  }

  /**
   * What a later run starts with: these fields, and the flags and counts that were set beside them.
   */
  Map<Field, Optional<Value>> handOver(List<Field> carriers) {
    Map<Field, Optional<Value>> state = new HashMap<>();
    carriers.forEach(field -> state.put(field, Optional.empty()));
    kept.forEach(
        (field, held) -> {
          Value value = contentOf(held);
          if (carriers.contains(field)
              || value.content() instanceof Number
              || value.content() instanceof Boolean) {
            state.put(field, Optional.of(value));
          }
        });
    return state;
  }

  /** Whether the object or the exception with this field was never made. */
  boolean lacks(Field carrier) {
    return carrier.isFinal() && !carrier.type().startsWith("Atomic") && !keeps(carrier);
  }

  boolean keeps(Field field) {
    return kept.containsKey(field);
  }

  private static Value contentOf(Value held) {
    return StandIns.inAtomic(held).orElse(held);
  }

  /** The fields that hold something which was made of the header. */
  List<Field> carriers() {
    return kept.entrySet().stream()
        .filter(one -> contentOf(one.getValue()).has(Trait.SITE))
        .map(Map.Entry::getKey)
        .toList();
  }
}
