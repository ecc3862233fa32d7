package dev.retrycensus.checker.report;

import dev.retrycensus.checker.facts.Forecast;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A forecast as lines of text. */
final class ForecastText {
  private static final int FIRST_ROWS = 11;

  private ForecastText() {}

  static List<String> lines(Forecast forecast) {
    List<String> lines = new ArrayList<>(table(forecast));
    String counter = forecast.counter();
    forecast
        .capReachedAt()
        .ifPresent(
            at ->
                lines.add(
                    (forecast.mayLackAClamp()
                            ? "levels off, by what is in sight, at "
                            : "reaches its cap at ")
                        + counter
                        + " = "
                        + at));
    for (Forecast.Overflow overflow : forecast.overflows()) {
      String verb =
          switch (overflow.kind()) {
            case WRAPS -> "wraps";
            case NEGATIVE -> "turns negative";
            case ZERO -> "falls to zero";
            case THROWS -> "throws";
          };
      String detail = overflow.detail().isEmpty() ? "" : ": " + overflow.detail();
      lines.add(verb + " at " + counter + " = " + overflow.attempt() + detail);
    }

    return lines;
  }

  /** The first attempts, and those on either side of anything that happens later. */
  private static List<String> table(Forecast forecast) {
    List<Forecast.Point> points = forecast.points();
    if (points.isEmpty()) {
      return List.of();
    }
    Set<Integer> events = new HashSet<>();
    forecast.capReachedAt().ifPresent(events::add);
    forecast.overflows().forEach(overflow -> events.add(overflow.attempt()));
    int first = points.get(0).attempt();
    int lastEarly =
        Math.min(first + FIRST_ROWS - 1, forecast.capReachedAt().orElse(first + FIRST_ROWS) + 1);
    boolean clamped = points.stream().anyMatch(point -> !point.raw().equals(point.delay()));
    String row = "%" + Math.max(4, forecast.counter().length()) + "s  %-20s %s";
    List<String> lines = new ArrayList<>();
    lines.add(row.formatted(forecast.counter(), "delay", clamped ? "before clamps" : ""));
    int previous = first - 1;
    for (Forecast.Point point : points) {
      int attempt = point.attempt();
      if (attempt <= lastEarly || events.contains(attempt) || events.contains(attempt + 1)) {
        if (attempt > previous + 1) {
          lines.add(row.formatted("...", "", ""));
        }
        String raw = point.raw().equals(point.delay()) ? "" : forecast.format(point.raw());
        lines.add(row.formatted(attempt, forecast.format(point.delay()), raw));
        previous = attempt;
      }
    }
    return lines;
  }
}
