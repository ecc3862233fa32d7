package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Forecast;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A forecast as bars, in the coordinates of the template's SVG.
 *
 * @param peak the longest delay that is drawn, for people
 * @param events where the cap is reached and the arithmetic first overflows, drawn or not
 * @param omissions what the forecast could not evaluate, which may be a cap
 */
record Chart(
    String counter,
    int first,
    int last,
    String peak,
    List<Bar> bars,
    List<String> events,
    String inputs,
    List<String> omissions) {

  private static final int WIDTH = 300;
  private static final int BASELINE = 100;
  private static final int HEIGHT = 80;
  private static final int FEWEST_BARS = 10;
  private static final int MOST_BARS = 30;

  /** {@code tone} is {@code growing}, {@code capped} or {@code overflowed}. */
  record Bar(int x, int y, int width, int height, String tone, int attempt, String delay) {}

  /** Empty if the forecast has no delay to draw. */
  static Optional<Chart> of(Forecast forecast) {
    List<Forecast.Point> points = drawn(forecast);
    Number peak = 0;
    for (Forecast.Point point : points) {
      double delay = point.delay().doubleValue();
      peak = Double.isFinite(delay) && delay > peak.doubleValue() ? point.delay() : peak;
    }
    if (peak.doubleValue() == 0) {
      return Optional.empty();
    }
    int step = WIDTH / points.size();
    int left = (WIDTH - step * points.size()) / 2;
    List<Bar> bars = new ArrayList<>();
    for (Forecast.Point point : points) {
      double share = Math.min(1, point.delay().doubleValue() / peak.doubleValue());
      int height = (int) Math.max(1, Math.round(share * HEIGHT));
      bars.add(
          new Bar(
              left + bars.size() * step + 1,
              BASELINE - height,
              step - 2,
              height,
              tone(forecast, point.attempt()),
              point.attempt(),
              forecast.format(point.delay())));
    }
    return Optional.of(
        new Chart(
            forecast.counter(),
            points.get(0).attempt(),
            points.get(points.size() - 1).attempt(),
            forecast.format(peak),
            bars,
            events(forecast),
            String.join(", ", forecast.inputs()),
            forecast.unevaluated()));
  }

  /** The first attempts, and on to the cap where that is near enough to keep the bars legible. */
  private static List<Forecast.Point> drawn(Forecast forecast) {
    int cap = forecast.capReachedAt().orElse(Integer.MIN_VALUE);
    long pastCap = forecast.points().stream().filter(point -> point.attempt() <= cap).count() + 2;
    long count = pastCap > MOST_BARS ? FEWEST_BARS : Math.max(FEWEST_BARS, pastCap);
    return forecast.points().stream().limit(count).toList();
  }

  private static String tone(Forecast forecast, int attempt) {
    if (forecast.firstOverflow().filter(overflow -> attempt >= overflow.attempt()).isPresent()) {
      return "overflowed";
    }
    return attempt >= forecast.capReachedAt().orElse(Integer.MAX_VALUE) ? "capped" : "growing";
  }

  private static List<String> events(Forecast forecast) {
    List<String> events = new ArrayList<>();
    String at = " at " + forecast.counter() + " = ";
    forecast.capReachedAt().ifPresent(cap -> events.add("Reaches its cap" + at + cap + "."));
    forecast
        .firstOverflow()
        .ifPresent(first -> events.add("Would " + verb(first) + at + first.attempt() + "."));
    return events;
  }

  private static String verb(Forecast.Overflow overflow) {
    return switch (overflow.kind()) {
      case WRAPS -> "overflow";
      case NEGATIVE -> "turn negative";
      case ZERO -> "fall to zero";
      case THROWS -> "throw";
    };
  }

  boolean partial() {
    return !omissions.isEmpty();
  }
}
