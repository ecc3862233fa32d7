package dev.retrycensus.model;

import java.time.Duration;
import java.time.temporal.ChronoUnit;

/** Saturating arithmetic on durations that are not negative. */
final class Durations {
  static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  private Durations() {}

  static Duration requireNotNegative(Duration duration, String name) {
    if (duration.isNegative()) {
      throw new IllegalArgumentException(name + " must not be negative: " + duration);
    }
    return duration;
  }

  static boolean exceeds(Duration duration, Duration limit) {
    return duration.compareTo(limit) > 0;
  }

  static Duration max(Duration a, Duration b) {
    return exceeds(a, b) ? a : b;
  }

  static Duration plus(Duration a, Duration b) {
    return exceeds(b, FOREVER.minus(a)) ? FOREVER : a.plus(b);
  }

  /** Returns {@code max(0, a - b)}. Here {@code a} may be negative. */
  static Duration minus(Duration a, Duration b) {
    return exceeds(a, b) ? a.minus(b) : Duration.ZERO;
  }
}
