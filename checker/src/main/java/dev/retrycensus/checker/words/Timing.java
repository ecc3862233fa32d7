package dev.retrycensus.checker.words;

/** How strongly the code says that a value is a wait. Weakest first. */
public enum Timing {
  NONE,
  /** Some amount of time: it has a unit, meets a clock, or is called a timeout or an interval. */
  TIME,
  /** It is called a delay or a backoff, or is stored as the time of a next attempt. */
  DELAY,
  /** It is handed to a call that waits. */
  WAIT;

  public boolean atLeast(Timing other) {
    return compareTo(other) >= 0;
  }

  public Timing or(Timing other) {
    return atLeast(other) ? this : other;
  }
}
