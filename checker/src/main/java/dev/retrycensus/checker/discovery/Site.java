package dev.retrycensus.checker.discovery;

import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.SiteId;
import java.util.Comparator;

/**
 * A place that a reviewer has to classify. It accuses nothing.
 *
 * @param line of the construct itself: the operator, the call's name, the loop's keyword
 * @param extent of the code that {@code expression} shows
 * @param likelyRetry whether the code around it speaks of waiting or retrying; it only orders lists
 */
public record Site(
    SiteId id,
    int line,
    int column,
    Extent extent,
    Family family,
    String form,
    String expression,
    boolean likelyRetry) {

  /** By path and position. */
  public static final Comparator<Site> IN_SOURCE_ORDER =
      Comparator.comparing(Site::path)
          .thenComparingInt(Site::line)
          .thenComparingInt(Site::column)
          .thenComparing(Site::id);

  /** Lines and columns count from 1, and the end is the last character. */
  public record Extent(int line, int column, int endLine, int endColumn) {}

  public String path() {
    return id.path();
  }

  public String symbol() {
    return id.symbol();
  }
}
