package shop;

public final class Backoff {
  public static long delayFor(int attempt) {
    return (long) (100 * Math.pow(2, attempt));
  }
}
