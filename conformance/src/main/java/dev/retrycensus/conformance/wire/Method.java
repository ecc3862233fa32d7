package dev.retrycensus.conformance.wire;

/** The method that a client sends, which picks the scenarios. */
public enum Method {
  /** Retry-After, the number of attempts, and time limits. */
  GET,
  /** Replay of a request that the server has read. */
  POST
}
