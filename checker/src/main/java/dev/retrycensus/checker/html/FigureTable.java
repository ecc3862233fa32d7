package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.RetryLimits;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The table that the page leads with: a row for each site that may be a retry. */
record FigureTable(List<Heading> headings, String bannedCautions, List<Card> rows) {
  private static final Comparator<Card> LONGEST_WAIT_FIRST =
      Comparator.comparing(
          card -> card.behaviour().schedule().map(Schedule::longestWaitMs).orElse(Figure.UNKNOWN),
          Comparator.reverseOrder());

  /** {@code limit} is empty if the team has none. */
  record Heading(Column column, String limit) {}

  static FigureTable of(List<Card> cards, RetryLimits limits) {
    return new FigureTable(
        Stream.of(Column.values())
            .map(column -> new Heading(column, column.limitIn(limits)))
            .toList(),
        String.join(", ", limits.cautions()),
        cards.stream()
            .filter(card -> card.mayRetry() || Flag.CAUTION.isOn(card))
            .sorted(LONGEST_WAIT_FIRST.thenComparing(card -> !card.site().likelyRetry()))
            .toList());
  }

  int size() {
    return rows.size();
  }
}
