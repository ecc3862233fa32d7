package dev.retrycensus.checker.library;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The duration types that libraries take from Joda, Scala, Flink and Elasticsearch. */
public final class DurationFactories {
  private static final Set<String> TYPES =
      Set.of("Duration", "FiniteDuration", "Time", "TimeValue");

  private DurationFactories() {}

  /** Whether this is a static method or a constructor of such a type. */
  public static boolean has(String qualifier, String name) {
    return TYPES.contains(qualifier) || TYPES.contains(name);
  }

  /** The value of {@code standardSeconds(5)} or {@code create(5, SECONDS)}. */
  public static Optional<Duration> call(String name, List<Argument> arguments) {
    if (arguments.isEmpty() || !(arguments.get(0).value() instanceof Long amount)) {
      return Optional.empty();
    }
    Optional<TimeUnit> unit =
        arguments.size() == 2 && arguments.get(1).value() instanceof TimeUnit given
            ? Optional.of(given)
            : unitIn(name).filter(named -> arguments.size() == 1);
    return unit.map(one -> Duration.ofNanos(one.toNanos(amount)));
  }

  /** The smaller units come first, so that milliseconds are not taken for seconds. */
  private static Optional<TimeUnit> unitIn(String name) {
    String plain = name.toUpperCase(Locale.ROOT).replaceFirst("(MILLI|MICRO|NANO)S$", "$1SECONDS");
    return Stream.of(TimeUnit.values()).filter(unit -> plain.endsWith(unit.name())).findFirst();
  }
}
