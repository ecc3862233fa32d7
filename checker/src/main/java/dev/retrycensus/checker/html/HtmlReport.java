package dev.retrycensus.checker.html;

import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.report.ListText;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.report.Worst;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Internal: renders the page for one service or several. */
public final class HtmlReport {
  private static final Comparator<Card> WORST_FIRST =
      Comparator.comparing(Card::row, Listing.Order.RISK.worstFirst());

  /**
   * What the template sees.
   *
   * @param failure how many findings the checks have, in words; empty if they pass
   * @param caveat what the worst leave out
   * @param parts cards that no count includes
   */
  record Page(
      String name,
      LocalDate date,
      List<Service> services,
      String totals,
      String failure,
      List<Leader> worst,
      String caveat,
      List<FindingRow.Group> findingGroups,
      String answer,
      FigureTable table,
      Overview overview,
      List<Card> parts,
      Templates.Inline style,
      Templates.Inline script) {
    boolean hasWorst() {
      return !worst.isEmpty();
    }

    boolean several() {
      return services.size() > 1;
    }
  }

  /** One of the worst. */
  record Leader(int rank, Card card) {}

  private HtmlReport() {}

  public static String render(List<Service> services, LocalDate today) {
    List<Listing> rows = all(services, service -> service.rows);
    List<Card> cards =
        all(services, service -> service.cards).stream().sorted(WORST_FIRST).toList();
    List<FindingRow> findings = all(services, service -> service.findings);
    Overview overview =
        new Overview(
            cards.stream().filter(Card::isCounted).toList(),
            (int) findings.stream().filter(FindingRow::stray).count(),
            (int) cards.stream().filter(Card::fails).count());
    Worst worst = Worst.among(rows);
    return Templates.render(
        "page",
        new Page(
            services.size() == 1 ? services.get(0).name : services.size() + " services",
            today,
            services,
            ListText.totals(rows),
            findings.isEmpty() ? "" : Text.count(findings.size(), "finding"),
            worst.first().stream().map(one -> leader(one, cards)).toList(),
            worst.caveat().orElse(""),
            FindingRow.byType(findings),
            Headline.of(overview),
            FigureTable.of(
                overview.cards(), services.stream().map(service -> service.limits).toList()),
            overview,
            cards.stream().filter(card -> !card.isCounted()).toList(),
            Templates.inline("page.css"),
            Templates.inline("page.js")));
  }

  private static Leader leader(Worst.Ranked one, List<Card> cards) {
    return new Leader(
        one.rank(),
        cards.stream().filter(card -> card.row().equals(one.row())).findFirst().orElseThrow());
  }

  private static <T> List<T> all(List<Service> services, Function<Service, List<T>> part) {
    return services.stream().flatMap(service -> part.apply(service).stream()).toList();
  }
}
