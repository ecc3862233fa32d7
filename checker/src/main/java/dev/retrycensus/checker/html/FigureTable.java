package dev.retrycensus.checker.html;

import dev.retrycensus.registry.RetryLimits;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A row for each site that may be a retry, worst first. */
record FigureTable(List<Heading> headings, String bannedCautions, List<Row> rows) {
  /** {@code limit} is empty if the team has none. */
  record Heading(Column column, String limit) {}

  /** {@code rank} is as a {@link Cell} has it: the worse the larger, and empty if unknown. */
  record Row(Card card, String rank) {}

  /** {@code cards} come worst first, and there are limits for each service. */
  static FigureTable of(List<Card> cards, List<RetryLimits> limits) {
    List<Card> shown =
        cards.stream().filter(card -> card.mayRetry() || Flag.CAUTION.isOn(card)).toList();
    return new FigureTable(
        Stream.of(Column.values())
            .map(column -> new Heading(column, shared(limits, column::limitIn)))
            .toList(),
        shared(limits, one -> String.join(", ", one.cautions())),
        IntStream.range(0, shown.size())
            .mapToObj(
                i ->
                    new Row(
                        shown.get(i),
                        shown.get(i).isRanked() ? String.valueOf(shown.size() - i) : ""))
            .toList());
  }

  private static String shared(List<RetryLimits> limits, Function<RetryLimits, String> words) {
    List<String> all = limits.stream().map(words).distinct().toList();
    return all.size() == 1 ? all.get(0) : "by service";
  }

  int size() {
    return rows.size();
  }
}
