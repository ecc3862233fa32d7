package dev.retrycensus.checker.facts;

import dev.retrycensus.model.HttpDate;
import dev.retrycensus.registry.Labelled;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A Retry-After that a reader is tried with. */
public enum Probe implements Labelled {
  SECONDS_30,
  SECONDS_86400,
  DATE_FUTURE,
  DATE_PAST,
  JUNK,
  MINUS_ONE,
  MISSING;

  private static final Duration DATE_DISTANCE = Duration.ofMinutes(2);

  /** The header's value in a reply that arrives at {@code now}; empty if the reply has none. */
  public Optional<String> header(Instant now) {
    return Optional.ofNullable(
        switch (this) {
          case SECONDS_30 -> "30";
          case SECONDS_86400 -> "86400";
          case DATE_FUTURE -> HttpDate.format(now.plus(DATE_DISTANCE));
          case DATE_PAST -> HttpDate.format(now.minus(DATE_DISTANCE));
          case JUNK -> "soon";
          case MINUS_ONE -> "-1";
          case MISSING -> null;
        });
  }

  /** What the model waits; empty where the header is not valid advice. */
  public Optional<Duration> modelWait() {
    return ModelAdvice.waitFor(header(Instant.EPOCH).orElse(null), Instant.EPOCH);
  }
}
