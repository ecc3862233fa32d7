package dev.retrycensus.checker.html;

import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Scope;
import java.time.LocalDate;
import java.util.List;

/** Gathers what the page says about one tree, and renders it. */
public final class HtmlReport {
  private final Survey survey;
  private final Respelling respelling;

  /**
   * What the template sees.
   *
   * @param failure how many findings a check has, in words; empty if it passes
   * @param notes those that are about no site, such as on the scope
   */
  record Page(
      String name,
      LocalDate date,
      String failure,
      String answer,
      FigureTable table,
      Overview overview,
      List<Stray> strays,
      List<Note> notes,
      String coverage,
      String searched,
      List<Scope.Exclusion> exclusions,
      Templates.Inline style,
      Templates.Inline script) {}

  /** A finding about an entry that has no site, and so no card. */
  record Stray(Finding finding, List<Step> steps) {
    /** Only a stale entry's key is sure to be a site's id, which an old link may name. */
    String anchor() {
      return finding.type() == Finding.Type.STALE ? finding.id() : "";
    }
  }

  public HtmlReport(Survey survey, Respelling respelling) {
    this.survey = survey;
    this.respelling = respelling;
  }

  /** The whole page, for the verdict on these sites and this registry. */
  public String render(String name, LocalDate today, Verdict verdict) {
    Cards cards = new Cards(survey, respelling, verdict);
    List<Finding> strays = cards.findingsWithoutSite();
    Overview overview = new Overview(cards.all(), strays.size());
    Registry registry = respelling.registry();
    Scope scope = registry.scope();
    return Templates.render(
        "page",
        new Page(
            name,
            today,
            verdict.passed() ? "" : Text.count(verdict.findings().size(), "finding"),
            Headline.of(overview),
            FigureTable.of(overview.cards(), registry.limits()),
            overview,
            strays.stream().map(finding -> new Stray(finding, Step.in(finding))).toList(),
            cards.notesWithoutSite(),
            Text.coverage(verdict.summary().coverage()),
            String.join(", ", scope.families().stream().map(Labelled::label).toList()),
            scope.exclude(),
            Templates.inline("page.css"),
            Templates.inline("page.js")));
  }
}
