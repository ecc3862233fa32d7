package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Labelled;

/**
 * Something that a retry does and its author hardly meant.
 *
 * @param text the fact, with its figure
 */
public record Caution(Kind kind, String text, String path, int line) {

  /** The manual has a line on each. */
  public enum Kind implements Labelled {
    OVERFLOW,
    LIMIT_OFF,
    NO_WAIT,
    WAIT_THROWS,
    PATH_SKIPS_LIMIT,
    OVERSHOOTS_WINDOW,
    NESTED,
    INTERRUPT,
    ADVICE_UNCAPPED,
    ADVICE_THROWS,
    ADVICE_EARLY,
    DEADLINE_OVERRUN
  }
}
