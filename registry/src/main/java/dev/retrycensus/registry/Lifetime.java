package dev.retrycensus.registry;

/** How long the counter behind a wait lives. */
public enum Lifetime implements Labelled {
  /** It starts afresh with each operation. */
  IN_CYCLE,
  /** It lives until the process ends. */
  PROCESS_LOCAL,
  /** It survives a restart. */
  PERSISTED,
  /** The site is a reusable policy, and its callers decide. */
  CALLER_DEFINED
}
