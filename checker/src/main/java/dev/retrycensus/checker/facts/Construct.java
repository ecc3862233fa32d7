package dev.retrycensus.checker.facts;

/** Where a site stands and what form it has: all that the analysis needs to find its code again. */
public record Construct(
    String path, String symbol, int line, int column, Form form, boolean likelyRetry) {

  /** Whether it is a block of a config file. */
  public boolean isSetting() {
    return form.isCatalogued() && !path.endsWith(".java");
  }

  /** Whether it is an object, an annotation or a client that Java code sets up. */
  public boolean isPolicyInCode() {
    return form == Form.OWN || (form.isCatalogued() && !isSetting());
  }

  /** No two sites have the same. */
  public String place() {
    return place(path, line, column);
  }

  public static String place(String path, int line, int column) {
    return path + ":" + line + ":" + column;
  }
}
