package dev.retrycensus.proof;

/** How an attempt fails. It is thrown very often, so it has no stack trace. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  Failure() {
    super("failed", null, false, false);
  }
}
