package dev.retrycensus.registry;

import java.time.DateTimeException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations in config files and in limits. Flink's spellings, such as {@code 2 min}, are read
 * beside Spring's.
 */
public final class Durations {
  private static final Pattern SIMPLE = Pattern.compile("([+-]?\\d+) ?([a-z]*)");
  private static final Map<String, TimeUnit> UNITS =
      Map.of(
          "ns|nanos?|nanoseconds?", TimeUnit.NANOSECONDS,
          "us|micros?|microseconds?", TimeUnit.MICROSECONDS,
          "ms|millis?|milliseconds?", TimeUnit.MILLISECONDS,
          "s|secs?|seconds?", TimeUnit.SECONDS,
          "m|min|minutes?", TimeUnit.MINUTES,
          "h|hours?", TimeUnit.HOURS,
          "d|days?", TimeUnit.DAYS);

  private Durations() {}

  public static Optional<Duration> parse(String text, TimeUnit bareUnit) {
    Matcher simple = SIMPLE.matcher(text.strip().toLowerCase(Locale.ROOT));
    try {
      if (!simple.matches()) {
        return Optional.of(Duration.parse(text.strip()));
      }
      long amount = Long.parseLong(simple.group(1));
      return unit(simple.group(2), bareUnit).map(unit -> Duration.of(amount, unit.toChronoUnit()));
    } catch (DateTimeException | ArithmeticException | NumberFormatException noDuration) {
      return Optional.empty();
    }
  }

  private static Optional<TimeUnit> unit(String suffix, TimeUnit bareUnit) {
    return suffix.isEmpty()
        ? Optional.of(bareUnit)
        : UNITS.entrySet().stream()
            .filter(unit -> suffix.matches(unit.getKey()))
            .map(Map.Entry::getValue)
            .findFirst();
  }
}
