package dev.retrycensus.conformance.wire;

import dev.retrycensus.conformance.internal.Labels;

/** What one scenario showed about a client. */
public enum Verdict {
  /** It did what was expected. */
  PASS,
  /** It did not. */
  FAIL,
  /** It ended cleanly without a second request, which is allowed and shows nothing about timing. */
  NOT_RETRIED,
  /** There is no telling: the machine was overloaded, say, or no request arrived. */
  INCONCLUSIVE,
  /** The scenario does not apply to this client, or needs something that was not declared. */
  SKIPPED;

  /** Returns the word that reports use, such as {@code not-retried}. */
  @Override
  public String toString() {
    return Labels.of(this);
  }
}
