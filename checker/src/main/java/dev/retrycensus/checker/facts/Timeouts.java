package dev.retrycensus.checker.facts;

/**
 * What ends one attempt, and what ends them all, in milliseconds. A timeout that only limits
 * silence is neither.
 *
 * @param cutsAttempt false for a deadline that is only looked at between two attempts
 */
public record Timeouts(Figure attemptMs, Figure deadlineMs, boolean cutsAttempt) {
  public static final Timeouts UNKNOWN = new Timeouts(Figure.UNKNOWN, Figure.UNKNOWN, false);
  public static final Timeouts NONE =
      new Timeouts(Figure.NO_LIMIT_SEEN, Figure.NO_LIMIT_SEEN, false);
}
