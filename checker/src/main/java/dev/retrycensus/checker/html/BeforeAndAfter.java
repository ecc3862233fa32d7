package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.report.AdviceText;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.SiteId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of the table that sets what an entry recorded beside what its site is now. */
record BeforeAndAfter(String name, String before, String now, boolean code) {
  private static final String NOT_RECORDED = "not recorded";

  /** {@code id} is the one that the entry has in the registry. */
  static List<BeforeAndAfter> of(SiteId id, Entry entry, Site site, Behaviour now) {
    List<BeforeAndAfter> lines = new ArrayList<>();
    if (!Ref.to(id).equals(Ref.to(site.id()))) {
      lines.add(
          new BeforeAndAfter("Place", Ref.to(id).toString(), Ref.to(site.id()).toString(), true));
    }
    String expression = Objects.requireNonNullElse(entry.expression(), NOT_RECORDED);
    lines.add(new BeforeAndAfter("Code", expression, site.expression(), true));
    Reviewed reviewed = entry.reviewed();
    if (reviewed == null || entry.kind() == Kind.NOT_A_RETRY) {
      return lines;
    }
    now.schedule().ifPresent(schedule -> lines.addAll(figures(reviewed, schedule)));
    now.advice().ifPresent(advice -> lines.addAll(probes(reviewed, advice)));
    if (entry.kind() != Kind.BACKLOG) {
      List<String> kinds = now.cautions().stream().map(one -> one.kind().label()).toList();
      lines.add(new BeforeAndAfter("Cautions", words(reviewed.cautions()), words(kinds), false));
    }
    return lines;
  }

  List<String> beforePieces() {
    return CodeLines.pieces(before);
  }

  List<String> nowPieces() {
    return CodeLines.pieces(now);
  }

  boolean differs() {
    return !before.equals(now) && !before.equals(NOT_RECORDED);
  }

  private static List<BeforeAndAfter> figures(Reviewed reviewed, Schedule now) {
    Map<String, String> recorded = reviewed.figures();
    String jitter = recorded.get("jitter");
    Schedule before =
        new Schedule(
            figure(recorded.get("firstWaitMs")),
            figure(recorded.get("longestWaitMs")),
            figure(recorded.get("attempts")),
            figure(recorded.get("totalWaitMs")),
            jitter == null ? null : Boolean.valueOf(jitter),
            List.of(),
            List.of(),
            List.of());
    List<BeforeAndAfter> lines = new ArrayList<>();
    lines.add(line("First wait", Cell.time(before.firstWaitMs()), Cell.time(now.firstWaitMs())));
    for (Column column : Column.values()) {
      lines.add(line(column.title(), column.of(before), column.of(now)));
    }
    return lines;
  }

  private static List<BeforeAndAfter> probes(Reviewed reviewed, Advice now) {
    return now.rows().stream()
        .map(
            row ->
                new BeforeAndAfter(
                    "Header: " + AdviceText.header(row.probe()),
                    AdviceText.does(row(row.probe(), reviewed.advice().get(row.probe().label()))),
                    AdviceText.does(row),
                    false))
        .toList();
  }

  /** The record has a wait or an outcome. */
  private static Advice.Row row(Probe probe, @Nullable String recorded) {
    if (figure(recorded) instanceof Figure.Known wait) {
      return new Advice.Row(probe, Advice.Outcome.WAITS, wait.value(), true);
    }
    Advice.Outcome outcome =
        Stream.of(Advice.Outcome.values())
            .filter(one -> one.label().equals(recorded))
            .findFirst()
            .orElse(Advice.Outcome.UNKNOWN);
    return new Advice.Row(probe, outcome, null, false);
  }

  private static Figure figure(@Nullable String recorded) {
    if (recorded != null && recorded.matches("\\d{1,300}(\\.\\d+)?")) {
      return Figure.of(Double.parseDouble(recorded));
    }
    return Figure.NO_LIMIT_SEEN.plain().equals(recorded) ? Figure.NO_LIMIT_SEEN : Figure.UNKNOWN;
  }

  private static BeforeAndAfter line(String name, Cell before, Cell now) {
    return new BeforeAndAfter(name, before.text(), now.text(), false);
  }

  private static String words(List<String> cautions) {
    return cautions.isEmpty()
        ? "none seen"
        : String.join(", ", cautions.stream().distinct().toList());
  }
}
