package dev.retrycensus.model;

/** What is known about a failed attempt. An error alone does not say whether it took effect. */
public enum Evidence {
  /** It was never dispatched, on evidence that covers the path it would have taken. */
  NOT_DISPATCHED,
  /** No dispatch was seen, but the evidence does not cover the path used. This proves nothing. */
  NOT_OBSERVED,
  /**
   * The receiver got the body and answered with an error, even 404. That says neither that the
   * operation completed nor that it did not.
   */
  RECEIVED,
  /** There was no response, and the receiver has no complete evidence. */
  UNKNOWN
}
