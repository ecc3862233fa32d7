package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** What a client does after a failed attempt: the three models in one answer. */
public sealed interface NextStep {
  /** Wait this long, then send the same request again. */
  record RetryIn(Duration delay) implements NextStep {
    public RetryIn {
      Durations.requireNotNegative(delay, "delay");
    }
  }

  /** Send nothing more. */
  record Stop(Reason reason) implements NextStep {
    public Stop {
      requireNonNull(reason, "reason");
    }
  }

  /** Why to stop. Where several apply, the first in this order is given. */
  enum Reason {
    /** The caller cancelled. */
    CANCELLED,
    /** See {@link Replay#RECONCILE}. */
    RECONCILE,
    /** See {@link Replay#INVESTIGATE}. */
    INVESTIGATE,
    /** See {@link Replay#IDENTITY_CHANGED}. */
    IDENTITY_CHANGED,
    /** The server asks for a longer wait than the caller accepts. */
    ADVICE_ABOVE_CEILING,
    /** The wait would end past the deadline. */
    DEADLINE,
    /** The grant was for one send. */
    GRANT_CONSUMED,
    /** The grant will have expired when the wait ends. */
    GRANT_EXPIRED
  }

  /**
   * Decides. Which failures are worth a retry, and how many attempts to make, is left to the
   * caller.
   *
   * @param operation advanced to the present
   * @param advice the server's; a valid one is followed exactly
   * @param backoff the caller's own wait, for when advice is missing, invalid or ambiguous
   * @throws IllegalArgumentException if the backoff is negative
   */
  static NextStep decide(
      Operation operation, Replay replay, Grant grant, Schedule advice, Duration backoff) {
    Durations.requireNotNegative(backoff, "backoff");
    requireNonNull(advice, "advice");
    if (operation.isCancelled()) {
      return new Stop(Reason.CANCELLED);
    }
    return switch (replay) {
      case RECONCILE -> new Stop(Reason.RECONCILE);
      case INVESTIGATE -> new Stop(Reason.INVESTIGATE);
      case IDENTITY_CHANGED -> new Stop(Reason.IDENTITY_CHANGED);
      case SAFE -> whenSafe(operation, grant, advice, backoff);
    };
  }

  private static NextStep whenSafe(
      Operation operation, Grant grant, Schedule advice, Duration backoff) {
    if (advice instanceof Schedule.AboveCeiling) {
      return new Stop(Reason.ADVICE_ABOVE_CEILING);
    }
    Duration delay = advice instanceof Schedule.Wait wait ? wait.remaining() : backoff;
    if (!operation.admitsWait(delay)) {
      return new Stop(Reason.DEADLINE);
    }
    return switch (grant.authorityAt(Durations.plus(operation.elapsed(), delay))) {
      case CONSUMED -> new Stop(Reason.GRANT_CONSUMED);
      case EXPIRED -> new Stop(Reason.GRANT_EXPIRED);
      case GRANTED -> new RetryIn(delay);
    };
  }
}
