package dev.retrycensus.conformance.trace;

/**
 * What the kit found.
 *
 * @param kind for programs
 * @param report for people: the trace, both answers and the rule, on several lines
 */
public record TraceVerdict(Kind kind, String report) {
  /** How a run ended. */
  public enum Kind {
    /** Every answer was the model's. */
    PASSED,
    /** An answer differed from the model's. */
    DISAGREED,
    /** The command gave no answer in time. */
    HUNG,
    /** The command ended, or the implementation threw, instead of answering. */
    CRASHED,
    /** What came back was no array of answers. */
    GARBLED
  }

  /** Returns whether every answer was the model's. */
  public boolean passed() {
    return kind == Kind.PASSED;
  }
}
