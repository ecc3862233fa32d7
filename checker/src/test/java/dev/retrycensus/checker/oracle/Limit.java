package dev.retrycensus.checker.oracle;

/** A condition and its opposite. A round evaluates one of them once, so they may count. */
record Limit(String goesOn, String givesUp) {
  static final Limit NONE = new Limit("true", "false");

  /** What ends the retry. */
  enum Ending {
    COUNT,
    HIGH_COUNT,
    COUNTDOWN,
    PREDICATE,
    DELAY_DEQUE,
    DELAY_ITERATOR,
    DEADLINE,
    COUNT_OR_DEADLINE,
    NOTHING,
    NOTHING_IN_EFFECT;

    boolean isCount() {
      return this == COUNT || this == HIGH_COUNT || this == COUNTDOWN || this == PREDICATE;
    }

    boolean walksDelays() {
      return this == DELAY_DEQUE || this == DELAY_ITERATOR;
    }

    boolean isEndless() {
      return this == NOTHING || this == NOTHING_IN_EFFECT;
    }
  }

  static Ending draw(Choices choices) {
    return choices.pick(
        Ending.COUNT,
        Ending.COUNT,
        Ending.COUNT,
        Ending.HIGH_COUNT,
        Ending.COUNTDOWN,
        Ending.DEADLINE);
  }
}
