package dev.retrycensus.checker.java.eval;

import dev.retrycensus.checker.words.Units;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Writes numbers and amounts of time for people. */
final class Amounts {

  private Amounts() {}

  /** As the code has it: a number without its unit, a Duration with one. */
  static String show(Value value) {
    if (value.content() instanceof List<?> items) {
      return items.stream()
          .map(item -> show((Value) item))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    Optional<TimeUnit> unit =
        Optional.of(TimeUnit.MILLISECONDS).filter(millis -> value.content() instanceof Duration);
    return value
        .amount()
        .map(amount -> Units.format(amount, unit.orElse(null)))
        .orElseGet(() -> value.isKnown() ? String.valueOf(value.content()) : "?");
  }
}
