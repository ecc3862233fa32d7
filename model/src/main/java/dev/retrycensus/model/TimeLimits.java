package dev.retrycensus.model;

import java.time.Duration;

/**
 * The two limits on an operation's time. Neither is derived from the other, and neither may be
 * negative.
 *
 * @param deadline how long the whole operation may take, with all its attempts and waits
 * @param transportTimeout how long one attempt may be silent; it restarts with each sign of
 *     progress
 */
public record TimeLimits(Duration deadline, Duration transportTimeout) {
  /** Limits that are never reached, to start from when only one applies. */
  public static final TimeLimits NONE = new TimeLimits(Durations.FOREVER, Durations.FOREVER);

  public TimeLimits {
    Durations.requireNotNegative(deadline, "deadline");
    Durations.requireNotNegative(transportTimeout, "transportTimeout");
  }

  /** Overrides the deadline. The value is kept exactly, shorter or longer. */
  public TimeLimits withDeadline(Duration override) {
    return new TimeLimits(override, transportTimeout);
  }

  /** Overrides the transport timeout. The value is kept exactly, shorter or longer. */
  public TimeLimits withTransportTimeout(Duration override) {
    return new TimeLimits(deadline, override);
  }

  /**
   * Returns false if the deadline is no longer than the transport timeout. That is legal, but one
   * silent attempt then uses up the whole deadline, and a stall is never reported or retried.
   */
  public boolean timeoutCanFireFirst() {
    return Durations.exceeds(deadline, transportTimeout);
  }
}
