package dev.retrycensus.checker.forecast;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Writes numbers and amounts of time for people. */
final class Amounts {
  private static final MathContext SHOWN = new MathContext(4);
  private static final double DAY = 86_400;
  private static final double YEAR = 365.25 * DAY;

  /** A unit, and the number of seconds from which it is used for a fraction too. */
  private record Scale(String name, double seconds, double from) {}

  private static final List<Scale> SCALES =
      List.of(
          new Scale("million years", 1e6 * YEAR, 1e6 * YEAR),
          new Scale("years", YEAR, 2 * YEAR),
          new Scale("days", DAY, 10 * DAY),
          new Scale("h", 3600, 10 * 3600),
          new Scale("min", 60, 600),
          new Scale("s", 1, 1),
          new Scale("ms", 1e-3, 1e-3),
          new Scale("us", 1e-6, 1e-6));

  private Amounts() {}

  static String format(Number amount, Optional<TimeUnit> unit) {
    double value = amount.doubleValue();
    if (unit.isEmpty() || value == 0 || !Double.isFinite(value)) {
      return plain(amount);
    }
    double seconds = value * unit.get().toNanos(1) / 1e9;
    for (Scale scale : SCALES) {
      boolean whole =
          scale.seconds() <= 3600 && scale.seconds() > 1 && seconds % scale.seconds() == 0;
      if (whole || Math.abs(seconds) >= scale.from()) {
        return rounded(seconds / scale.seconds()) + " " + scale.name();
      }
    }
    return rounded(seconds * 1e9) + " ns";
  }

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
        .map(amount -> format(amount, unit))
        .orElseGet(() -> value.isKnown() ? String.valueOf(value.content()) : "?");
  }

  static String plain(Number number) {
    double value = number.doubleValue();
    if (number instanceof Long || number instanceof Integer || !Double.isFinite(value)) {
      return number.toString();
    }
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : rounded(value);
  }

  private static String rounded(double value) {
    BigDecimal shown = BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros();
    return Math.abs(value) < 1e9 ? shown.toPlainString() : shown.toString();
  }
}
