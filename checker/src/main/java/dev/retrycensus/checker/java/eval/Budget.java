package dev.retrycensus.checker.java.eval;

/**
 * The steps that one site may take. It counts no time, so that every machine gives the same
 * answers.
 */
final class Budget {
  static final String SPENT = "the retry takes more steps to follow than one site may";

  private static final int STEPS = 400_000;

  private int left = STEPS;

  void spend() {
    if (--left < 0) {
      throw new Jump.Stop(Trace.End.OUT_OF_STEPS);
    }
  }

  int left() {
    return left;
  }

  boolean isSpent() {
    return left < 0;
  }
}
