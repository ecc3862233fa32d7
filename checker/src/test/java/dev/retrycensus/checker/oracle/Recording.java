package dev.retrycensus.checker.oracle;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import java.util.List;

/**
 * What one entry point did on the JVM.
 *
 * @param waits in milliseconds: all the time from an attempt to the next one or to the end, where
 *     the code slept in between, be it for no time
 * @param crash what the program threw, unless that is its way of giving up
 */
record Recording(List<Double> waits, int attempts, String crash) {
  static final int MOST_ATTEMPTS = 2_000;

  /**
   * Far above any cap, and below the last value that a tripling {@code int} has before it wraps.
   */
  private static final double NEAR_OVERFLOW = 1 << 29;

  boolean isEndless() {
    return attempts > MOST_ATTEMPTS;
  }

  /** In the order of {@link Schedule#figures}. */
  List<Figure> figures() {
    return List.of(
        Figure.of(waits.get(0)),
        (isEndless() && !levelsOff()) ? Figure.NO_LIMIT_SEEN : Figure.of(longest(waits)),
        isEndless() ? Figure.NO_LIMIT_SEEN : Figure.of(attempts),
        isEndless() ? Figure.NO_LIMIT_SEEN : Figure.of(waits.stream().reduce(0.0, Double::sum)));
  }

  private boolean levelsOff() {
    double longest = longest(waits);
    return longest < NEAR_OVERFLOW && longest(waits.subList(0, waits.size() / 2)) == longest;
  }

  private static double longest(List<Double> waits) {
    return waits.stream().reduce(0.0, Math::max);
  }
}
