package dev.retrycensus.checker.facts;

import dev.retrycensus.model.RetryAfter;
import dev.retrycensus.model.Schedule.Wait;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Internal: what the model makes of a reply that has one Retry-After, or none. */
public final class ModelAdvice {
  private ModelAdvice() {}

  public static RetryAfter read(@Nullable String header, Instant now) {
    return RetryAfter.read(Map.of("Retry-After", Stream.ofNullable(header).toList()), now);
  }

  /** Empty where the header is not valid advice. */
  public static Optional<Duration> waitFor(@Nullable String header, Instant now) {
    return read(header, now).schedule() instanceof Wait wait
        ? Optional.of(wait.remaining())
        : Optional.empty();
  }
}
