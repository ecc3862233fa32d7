package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.words.Units;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One figure on the page.
 *
 * @param rank for sorting, the worse the larger; null if it is unknown, which is not the least
 */
record Cell(String text, @Nullable Double rank) {
  static final Cell UNKNOWN = new Cell("unknown", null);
  private static final Cell NO_LIMIT_SEEN = new Cell("no limit seen", Double.POSITIVE_INFINITY);

  static Cell time(Figure millis) {
    return of(millis, value -> value == 0 ? "no wait" : Units.formatMillis(value));
  }

  static Cell count(Figure count) {
    return of(count, value -> String.format(Locale.ROOT, "%,.0f", value));
  }

  static Cell jitter(@Nullable Boolean jitter) {
    if (jitter == null) {
      return UNKNOWN;
    }
    return jitter ? new Cell("yes", 0.0) : new Cell("no", 1.0);
  }

  private static Cell of(Figure figure, DoubleFunction<String> words) {
    if (figure instanceof Figure.Known known) {
      return new Cell(words.apply(known.value()), known.value());
    }
    return figure.isUnknown() ? UNKNOWN : NO_LIMIT_SEEN;
  }

  boolean unknown() {
    return rank == null;
  }

  boolean endless() {
    return equals(NO_LIMIT_SEEN);
  }

  /** As JavaScript's {@code Number} reads it. */
  String sortKey() {
    return Objects.toString(rank, "");
  }
}
