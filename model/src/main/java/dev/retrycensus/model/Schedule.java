package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** What a response's Retry-After advice comes to at one moment. */
public sealed interface Schedule {
  /**
   * One valid advice.
   *
   * @param remaining how much longer to wait; zero once the advised time has come
   */
  record Wait(Duration remaining) implements Schedule {
    public Wait {
      Durations.requireNotNegative(remaining, "remaining");
    }
  }

  /**
   * One valid advice that asks for more than the caller is willing to wait. It is not cut down to
   * the ceiling, because that would retry earlier than the server asked.
   *
   * @param remaining may be too long for {@link Duration#toMillis()}
   */
  record AboveCeiling(Duration remaining) implements Schedule {
    public AboveCeiling {
      Durations.requireNotNegative(remaining, "remaining");
    }
  }

  /** The response gave no advice. */
  record Missing() implements Schedule {}

  /** The response gave advice more than once, even if it was the same each time. */
  record Ambiguous() implements Schedule {}

  /**
   * The one value given was neither seconds nor a date.
   *
   * @param value the server's text, without the spaces and tabs around it
   */
  record Invalid(String value) implements Schedule {
    public Invalid {
      requireNonNull(value, "value");
    }
  }
}
