package dev.retrycensus.conformance.wire;

import dev.retrycensus.model.Replay;
import dev.retrycensus.model.TimeLimits;
import java.time.Duration;
import java.util.Optional;

/**
 * What has been declared about a client, and how patient to be with it. {@link WireKit.Builder}
 * explains each part.
 */
record Settings(
    Method method,
    Level gate,
    int maxAttempts,
    Duration tolerance,
    Duration cutOff,
    Optional<Duration> transportTimeout,
    Optional<Duration> deadline,
    Replay.Receiver receiver) {

  Settings {
    Duration shortest = Scenarios.LONGEST_ADVICE.plus(tolerance).plusSeconds(1);
    if (cutOff.compareTo(shortest) < 0) {
      throw new IllegalArgumentException(
          "the cut-off must be at least "
              + Text.seconds(shortest)
              + ", to outlast the longest advice and the tolerance");
    }
  }

  TimeLimits limits() {
    return new TimeLimits(
        deadline.orElse(TimeLimits.NONE.deadline()),
        transportTimeout.orElse(TimeLimits.NONE.transportTimeout()));
  }
}
