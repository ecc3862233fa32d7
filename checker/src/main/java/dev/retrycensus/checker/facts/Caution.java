package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Labelled;

/**
 * Something that a retry does and its author hardly meant.
 *
 * @param text two sentences: the fact with its figure and its consequence, and the usual repair
 */
public record Caution(Kind kind, String text, String path, int line) {

  /** The first sentence. It may start with a name from the code, which keeps its spelling. */
  public String fact() {
    return text.substring(0, text.lastIndexOf(". ") + 1);
  }

  public String repair() {
    return text.substring(fact().length()).strip();
  }

  /** The manual has a section on each. */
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
    DEADLINE_OVERRUN,
    BUSY,
    NEVER_RETRIES,
    RETRIES_PERMANENT,
    IGNORES_ADVICE,
    UNSAFE_REPLAY,
    SWALLOWS_FAILURE,
    BLOCKS
  }
}
