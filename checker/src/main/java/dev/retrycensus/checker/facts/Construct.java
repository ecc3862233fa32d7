package dev.retrycensus.checker.facts;

/** Where a site stands and what form it has: all that the analysis needs to find its code again. */
public record Construct(
    String path, String symbol, int line, int column, Form form, boolean likelyRetry) {

  /** No two sites have the same. */
  public String place() {
    return place(path, line, column);
  }

  public static String place(String path, int line, int column) {
    return path + ":" + line + ":" + column;
  }
}
