package dev.retrycensus.checker.forecast;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Writes numbers and amounts of time for people. */
final class Amounts {
  private static final MathContext SHOWN = new MathContext(4);
  private static final double DAY = 86_400;
  private static final double YEAR = 365.25 * DAY;

  /** A unit, and the number of seconds from which it is used. */
  private record Scale(String name, double seconds, double from) {}

  private static final List<Scale> SCALES =
      List.of(
          new Scale("years", YEAR, 2 * YEAR),
          new Scale("days", DAY, 10 * DAY),
          new Scale("h", 3600, 3600),
          new Scale("min", 60, 60),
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
      if (Math.abs(seconds) >= scale.from()) {
        return rounded(seconds / scale.seconds()) + " " + scale.name();
      }
    }
    return rounded(seconds * 1e9) + " ns";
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
