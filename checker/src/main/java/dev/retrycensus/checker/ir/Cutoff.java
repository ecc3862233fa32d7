package dev.retrycensus.checker.ir;

/** Why a search or a budget stopped short, and where. What depends on it is unknown. */
public record Cutoff(String reason, String path, int line) {
  public static Cutoff at(Span place, String reason) {
    return new Cutoff(reason, place.path(), place.line());
  }

  /** {@code send has more than 128 callers (Mailer.java:9)}. */
  public String text() {
    return reason + " (" + path.substring(path.lastIndexOf('/') + 1) + ":" + line + ")";
  }
}
