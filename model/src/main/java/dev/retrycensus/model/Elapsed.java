package dev.retrycensus.model;

import java.time.Duration;

/** The edge between {@link System#nanoTime()} and the model, which speaks of elapsed time only. */
public final class Elapsed {
  private Elapsed() {}

  /**
   * Returns the time between two readings, or zero if the second is the earlier one. The readings
   * may be negative and the counter may have wrapped, as long as they are under 292 years apart.
   */
  public static Duration between(long startNanos, long nowNanos) {
    return Duration.ofNanos(Math.max(0, nowNanos - startNanos));
  }
}
