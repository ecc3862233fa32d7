package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.Labelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A forecast as bars, in the coordinates of the template's SVG.
 *
 * @param peak the longest delay that is drawn, for people
 * @param events where the cap is reached, the arithmetic first overflows, and the retry ends
 * @param omissions what the forecast could not evaluate, which may be a cap
 */
record Chart(
    String counter, String peak, List<Bar> bars, List<String> events, List<String> omissions) {

  private static final int WIDTH = 300;
  private static final int BASELINE = 100;
  private static final int HEIGHT = 80;
  private static final int MOST_BARS = 32;
  private static final int BARS_OF_A_LONG_FORECAST = 16;

  record Bar(int x, int y, int width, int height, Tone tone, int attempt, String delay) {
    int middle() {
      return x + width / 2;
    }
  }

  /** What a bar's colour says. */
  enum Tone implements Labelled {
    GROWING("delay"),
    CAPPED("held by the cap"),
    UNCERTAIN("delay, unless an unknown limit applies"),
    OVERFLOWED("after an overflow");

    private final String meaning;

    Tone(String meaning) {
      this.meaning = meaning;
    }

    String meaning() {
      return meaning;
    }
  }

  /** Empty if the forecast has no delay to draw. */
  static Optional<Chart> of(Forecast forecast, Schedule schedule) {
    List<Forecast.Point> points = drawn(forecast);
    Number peak = 0;
    for (Forecast.Point point : points) {
      double delay = point.delay().doubleValue();
      peak = Double.isFinite(delay) && delay > peak.doubleValue() ? point.delay() : peak;
    }
    if (peak.doubleValue() == 0) {
      return Optional.empty();
    }
    boolean certain = isCertain(forecast, schedule);
    int step = WIDTH / points.size();
    int gap = Math.max(1, step / 8);
    int left = (WIDTH - step * points.size() + gap) / 2;
    List<Bar> bars = new ArrayList<>();
    for (Forecast.Point point : points) {
      double share = Math.min(1, point.delay().doubleValue() / peak.doubleValue());
      int height = (int) Math.max(1, Math.round(share * HEIGHT));
      bars.add(
          new Bar(
              left + bars.size() * step,
              BASELINE - height,
              step - gap,
              height,
              tone(forecast, point.attempt(), certain),
              point.attempt(),
              forecast.format(point.delay())));
    }
    List<String> events = events(forecast, certain);
    events.add(ending(schedule.attempts(), points.size()));
    return Optional.of(
        new Chart(forecast.counter(), forecast.format(peak), bars, events, forecast.unevaluated()));
  }

  /** A forecast stops where the retry does. What is no number has no bar, not a flat one. */
  private static List<Forecast.Point> drawn(Forecast forecast) {
    return forecast.points().stream()
        .takeWhile(point -> !Double.isNaN(point.delay().doubleValue()))
        .limit(forecast.points().size() > MOST_BARS ? BARS_OF_A_LONG_FORECAST : MOST_BARS)
        .toList();
  }

  private static boolean isCertain(Forecast forecast, Schedule schedule) {
    return !schedule.longestWaitMs().isUnknown() && !forecast.mayLackAClamp();
  }

  private static Tone tone(Forecast forecast, int attempt, boolean certain) {
    if (forecast.firstOverflow().filter(overflow -> attempt >= overflow.attempt()).isPresent()) {
      return Tone.OVERFLOWED;
    }
    if (!certain) {
      return Tone.UNCERTAIN;
    }
    return attempt >= forecast.capReachedAt().orElse(Integer.MAX_VALUE)
        ? Tone.CAPPED
        : Tone.GROWING;
  }

  private static List<String> events(Forecast forecast, boolean certain) {
    List<String> events = new ArrayList<>();
    String at = " at " + forecast.counter() + " = ";
    if (certain) {
      forecast.capReachedAt().ifPresent(cap -> events.add("Reaches its cap" + at + cap + "."));
    }
    forecast
        .firstOverflow()
        .ifPresent(first -> events.add("Would " + verb(first) + at + first.attempt() + "."));
    return events;
  }

  /** The last attempt need not be followed by a wait. */
  private static String ending(Figure attempts, int bars) {
    if (attempts instanceof Figure.Known known) {
      String all = Cell.count(attempts).text() + " attempts.";
      return bars >= known.value() - 1
          ? "The retry ends here, after " + all
          : "These are the first " + bars + " waits of " + all;
    }
    return attempts.isUnknown()
        ? "The number of attempts is unknown."
        : "It goes on: no limit was seen on attempts.";
  }

  private static String verb(Forecast.Overflow overflow) {
    return switch (overflow.kind()) {
      case WRAPS -> "overflow";
      case NEGATIVE -> "turn negative";
      case ZERO -> "fall to zero";
      case THROWS -> "throw";
    };
  }

  /** The bars whose attempt is written on the axis. */
  List<Bar> ends() {
    return Stream.of(bars.get(0), bars.get(bars.size() - 1)).distinct().toList();
  }

  List<Tone> legend() {
    return bars.stream().map(Bar::tone).distinct().toList();
  }
}
