package dev.retrycensus.checker;

/**
 * The tool could not look, or could not write what it found. The message names the place and the
 * cause, and is meant for the user as it is.
 */
public final class NoVerdictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoVerdictException(String message) {
    super(message);
  }

  public NoVerdictException(String message, Throwable cause) {
    super(message, cause);
  }
}
