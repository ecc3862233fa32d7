package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Labelled;

/**
 * One thing that the code shows.
 *
 * @param text what it is, in a few words
 * @param code what stands there, on one line; may be empty
 */
public record Fact(Topic topic, String text, String path, int line, String code) {

  /** In the order in which a reviewer reads them. */
  public enum Topic implements Labelled {
    /** Where the result goes. */
    USE,
    /** Where the counter comes from, grows and is reset. */
    COUNTER,
    /** Where the limit of a candidate bound gets its value. */
    LIMIT,
    /** What a loop repeats, and on which failures. */
    RETRIED,
    /** A way out of a loop. */
    EXIT,
    /** What a loop does on an interrupt or a cancellation. */
    INTERRUPT,
    /** Where a loop's idempotency key is made. */
    IDEMPOTENCY_KEY,
    /** How a loop's deadline compares with the timeout of one attempt. */
    DEADLINE,
    /** What looks like a bound and is none, or what could not be looked at. */
    CAUTION
  }
}
