package shop;

import java.time.Duration;

/** The pause between two attempts to publish an order. It has no cap of its own. */
final class Backoff {
  private Backoff() {}

  static Duration delayFor(long baseMs, int attempt) {
    return Duration.ofMillis(baseMs * (1L << attempt));
  }
}
