package dev.retrycensus.checker.html;

import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.ListText;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.report.TextReport;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.RetryLimits;
import dev.retrycensus.registry.Scope;
import java.util.List;

/** Internal: what the page says about one root. It keeps nothing of the analysis alive. */
public final class Service {
  final String name;
  final String root;
  final String prefix;
  final List<Listing> rows;
  final List<Card> cards;
  final List<FindingRow> findings;
  final RetryLimits limits;
  final String coverage;
  final String reviews;
  final String searched;
  final List<Scope.Exclusion> exclusions;

  /** Those that are about no site, such as on the scope. */
  final List<Note> notes;

  /**
   * Takes a row for each site. With {@code isOneOfSeveral}, places and links name the root, since
   * two roots may have a site with the same id.
   */
  public Service(
      String name,
      Sight sight,
      boolean isOneOfSeveral,
      List<Listing> rows,
      Survey survey,
      Respelling respelling,
      Verdict verdict) {
    this.name = name;
    this.rows = rows;
    root = sight.root();
    prefix = isOneOfSeveral ? root + "/" : "";
    Cards made = new Cards(survey, respelling, verdict, prefix);
    cards = made.of(rows);
    findings = made.findingsOn(cards);
    notes = made.notesWithoutSite();
    limits = respelling.registry().limits();
    coverage = ListText.whatWasRead(sight);
    reviews = TextReport.sites(verdict.summary());
    Scope scope = respelling.registry().scope();
    searched = String.join(", ", scope.families().stream().map(Labelled::label).toList());
    exclusions = scope.exclude();
  }

  String totals() {
    return ListText.totals(rows);
  }

  String failure() {
    return findings.isEmpty() ? "" : Text.count(findings.size(), "finding");
  }
}
