package dev.retrycensus.checker.html;

import dev.retrycensus.checker.gate.Finding;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One finding of {@code check}, in the page's list of them all.
 *
 * @param prefix the root with a slash, if the page has several
 * @param card null for an entry that has no site, whose steps are then given in the list
 */
record FindingRow(Finding finding, String prefix, @Nullable Card card) {
  private static final int MOST_UNFOLDED = 5;

  /** Those of one type. */
  record Group(Finding.Type type, List<FindingRow> rows) {
    int count() {
      return rows.size();
    }

    boolean unfolded() {
      return rows.size() <= MOST_UNFOLDED;
    }
  }

  /** In the order in which the last line of {@code check} counts them. */
  static List<Group> byType(List<FindingRow> all) {
    return Stream.of(Finding.Type.values())
        .map(
            type ->
                new Group(type, all.stream().filter(row -> row.finding.type() == type).toList()))
        .filter(group -> group.count() > 0)
        .toList();
  }

  boolean stray() {
    return card == null;
  }

  /** Only a stale entry's key is sure to be a site's id, which an old link may name. */
  String formerAnchor() {
    return stray() && finding.type() == Finding.Type.STALE ? prefix + finding.id() : "";
  }

  List<Step> steps() {
    return Step.in(finding);
  }
}
