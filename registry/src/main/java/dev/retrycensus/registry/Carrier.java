package dev.retrycensus.registry;

/** What keeps a retry within limits. */
public enum Carrier implements Labelled {
  MAX_DELAY,
  MAX_ATTEMPTS,
  MAX_WINDOW,
  TERMINAL_STATE,
  /** Only for the lifetime {@link Lifetime#CALLER_DEFINED}. */
  CALLER
}
