package dev.retrycensus.checker.html;

import static java.util.stream.Collectors.groupingBy;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Scope;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers what the page says about one tree, and renders it. */
public final class HtmlReport {
  private static final Comparator<Card> ORDER =
      Comparator.comparing(Card::standing)
          .thenComparing(card -> !card.persisted())
          .thenComparing(card -> !card.site().likelyRetry())
          .thenComparing(Card::site, Site.IN_SOURCE_ORDER);

  private final Workspace workspace;
  private final List<Site> sites;
  private final Registry registry;
  private final Survey survey;
  private final Map<Witness, Resolution> resolutions;

  /**
   * What the template sees.
   *
   * @param failure how many findings a check has, in words; empty if it passes
   * @param strays findings about entries that have no site, and so no card
   */
  record Page(
      String name,
      LocalDate date,
      String failure,
      Overview overview,
      List<Finding> strays,
      String coverage,
      String searched,
      List<Scope.Exclusion> exclusions,
      Templates.Inline style,
      Templates.Inline script) {}

  public HtmlReport(Survey survey, Registry registry) {
    this.workspace = survey.workspace();
    this.sites = survey.sites();
    this.registry = registry;
    this.survey = survey;
    List<Witness> cited =
        sites.stream()
            .flatMap(site -> entryOf(site, registry).stream())
            .flatMap(entry -> entry.allWitnesses().stream())
            .toList();
    this.resolutions = survey.witnesses().resolveAll(cited);
  }

  /** The whole page, for the verdict on these sites and this registry. */
  public String render(String name, LocalDate today, Verdict verdict) {
    Map<Optional<Site>, List<Finding>> findings =
        verdict.findings().stream()
            .filter(finding -> finding.type() != Finding.Type.UNCLASSIFIED)
            .collect(groupingBy(finding -> Optional.ofNullable(finding.site())));
    Map<String, List<Note>> notes = verdict.notes().stream().collect(groupingBy(Note::id));
    List<Card> cards =
        sites.stream()
            .map(
                site ->
                    card(
                        site,
                        findings.getOrDefault(Optional.of(site), List.of()),
                        notes.getOrDefault(site.id().toString(), List.of())))
            .sorted(ORDER)
            .toList();
    List<Finding> strays = findings.getOrDefault(Optional.<Site>empty(), List.of());
    Scope scope = registry.scope();
    return Templates.render(
        "page",
        new Page(
            name,
            today,
            verdict.passed() ? "" : Text.count(verdict.findings().size(), "finding"),
            new Overview(cards, strays.size()),
            strays,
            Text.coverage(verdict.summary().coverage()),
            String.join(", ", scope.families().stream().map(Labelled::label).toList()),
            scope.exclude(),
            Templates.inline("page.css"),
            Templates.inline("page.js")));
  }

  private Card card(Site site, List<Finding> findings, List<Note> notes) {
    Entry entry = entryOf(site, registry).orElse(null);
    return new Card(
        site,
        entry,
        findings,
        notes,
        resolutions,
        excerpt(site),
        chart(site, entry),
        survey.behaviour(site));
  }

  private static Optional<Entry> entryOf(Site site, Registry registry) {
    return registry.find(site.id()).flatMap(StoredEntry::entry);
  }

  /** None for a config file: the page gets published, and the next line may be a password. */
  private List<CodeLines.Line> excerpt(Site site) {
    SourceFile file = workspace.tree().find(site.path()).orElseThrow();
    return file.language() == Language.JAVA
        ? CodeLines.around(site, workspace.java(file).text())
        : List.of();
  }

  /** None for what may well be a buffer's size: a chart would call its values delays. */
  private @Nullable Chart chart(Site site, @Nullable Entry entry) {
    Kind kind = entry == null ? Kind.BACKLOG : entry.kind();
    boolean retry = kind == Kind.BACKLOG ? site.likelyRetry() : kind != Kind.NOT_A_RETRY;
    return retry && site.family() == Family.GROWTH
        ? survey.facts(site, Map.of()).forecast().flatMap(Chart::of).orElse(null)
        : null;
  }
}
