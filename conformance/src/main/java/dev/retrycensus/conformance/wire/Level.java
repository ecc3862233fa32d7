package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.internal.Labels;

/** Whose rule a scenario checks. */
public enum Level {
  /** RFC 9110's. As a gate: only these count. */
  RFC,
  /** The model's policy. As a gate: every scenario counts. */
  MODEL;

  /** Returns the word that reports use. */
  @Override
  public String toString() {
    return Labels.of(this);
  }
}
