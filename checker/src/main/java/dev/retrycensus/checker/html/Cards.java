package dev.retrycensus.checker.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explainer;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.gate.Breaches;
import dev.retrycensus.checker.gate.CountedSite;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.ClassifyOffer;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a card for each site that is counted, and for each part with an entry or a finding. */
final class Cards {
  private final Survey survey;
  private final Registry registry;
  private final Verdict verdict;
  private final String prefix;
  private final Map<Site, CountedSite> counted;
  private final Explainer explainer;
  private final Map<Site, String> respelled;
  private final Map<Site, Fate> predecessors;
  private final Map<Optional<Site>, List<Finding>> findings;
  private final Map<String, List<Note>> notes;
  private final Map<Witness, Resolution> resolutions;

  Cards(Survey survey, Respelling respelling, Verdict verdict, String prefix) {
    this.survey = survey;
    this.prefix = prefix;
    this.verdict = verdict;
    registry = respelling.registry();
    counted =
        CountedSite.in(survey, registry, verdict.findings()).stream()
            .collect(Collectors.toMap(CountedSite::site, one -> one));
    respelled = respelling.formerKeys();
    explainer = new Explainer(survey, registry);
    predecessors = Predecessors.in(survey, registry);
    findings =
        verdict.findings().stream()
            .collect(groupingBy(finding -> Optional.ofNullable(finding.site())));
    notes = verdict.notes().stream().collect(groupingBy(Note::id));
    resolutions = survey.witnesses().resolveAll(registry.witnesses());
  }

  List<Card> of(List<Listing> rows) {
    return rows.stream()
        .filter(
            row ->
                counted.containsKey(row.site())
                    || registry.find(row.site().id()).isPresent()
                    || !findingsOf(row.site()).isEmpty())
        .map(this::card)
        .toList();
  }

  /** Each finding with the card that it leads to. A stale entry is on the card of its heir. */
  List<FindingRow> findingsOn(List<Card> cards) {
    Map<Site, Card> bySite = cards.stream().collect(Collectors.toMap(Card::site, card -> card));
    Map<String, Site> heirs = new HashMap<>();
    predecessors.forEach((site, fate) -> heirs.put(fate.entry().key(), site));
    return verdict.findings().stream()
        .map(
            finding ->
                new FindingRow(
                    finding,
                    prefix,
                    bySite.get(finding.site() != null ? finding.site() : heirs.get(finding.id()))))
        .toList();
  }

  List<Note> notesWithoutSite() {
    Set<String> ids = survey.sites().stream().map(site -> site.id().toString()).collect(toSet());
    return verdict.notes().stream().filter(note -> !ids.contains(note.id())).toList();
  }

  private Card card(Listing row) {
    Site site = row.site();
    CountedSite count = counted.get(site);
    Site holder = count == null ? site : count.holder();
    Fate predecessor = predecessors.get(site);
    Optional<StoredEntry> stored =
        predecessor == null ? registry.find(holder.id()) : Optional.of(predecessor.entry());
    Entry entry = stored.flatMap(StoredEntry::entry).orElse(null);
    List<Finding> faults =
        Stream.of(site, holder).distinct().flatMap(one -> findingsOf(one).stream()).toList();
    boolean changed =
        predecessor != null
            || findingsOf(site).stream()
                .anyMatch(fault -> fault.type() == Finding.Type.BEHAVIOUR_CHANGED);
    // The dearest thing on a card, so only one that proposes a review gets it.
    Explanation explanation =
        predecessor == null
                && (row.standing() == Standing.BACKLOG
                    || (row.standing() == Standing.UNCLASSIFIED
                        && faults.stream()
                            .allMatch(fault -> fault.type() == Finding.Type.UNCLASSIFIED)))
            ? explainer.explain(site)
            : null;
    return new Card(
        row,
        prefix,
        count,
        predecessor == null ? respelled.get(site) : predecessor.entry().key(),
        entry,
        faults,
        notes.getOrDefault(site.id().toString(), List.of()),
        count == null ? Breaches.of(site, entry, registry.limits(), survey) : count.breaches(),
        changed && entry != null
            ? BeforeAndAfter.of(
                stored.flatMap(StoredEntry::id).orElse(site.id()), entry, site, row.behaviour())
            : List.of(),
        explanation == null ? repairs(site, faults) : proposal(explanation),
        explanation == null ? claims(entry) : Claim.offeredBy(explanation),
        excerpt(site),
        Drawings.of(row, entry, explanation, survey, prefix));
  }

  private List<Finding> findingsOf(Site site) {
    return findings.getOrDefault(Optional.of(site), List.of());
  }

  private List<Claim> claims(@Nullable Entry entry) {
    return entry == null ? List.of() : Claim.in(entry, resolutions);
  }

  private List<Step> repairs(Site site, List<Finding> faults) {
    List<Step> steps = new ArrayList<>(Step.in(faults));
    if (steps.stream().allMatch(step -> step.command().isEmpty())) {
      steps.add(explain(site));
    }
    return steps;
  }

  private List<Step> proposal(Explanation explanation) {
    List<ClassifyOffer.Offer> offers = ClassifyOffer.of(explanation, survey.commands());
    ClassifyOffer.Offer likeliest = offers.get(offers.size() - 1);
    return List.of(
        explain(explanation.site()), new Step(likeliest.condition() + ":", likeliest.command()));
  }

  private Step explain(Site site) {
    return new Step("To see all the evidence:", survey.commands().onSite("explain", site));
  }

  /** None for a config file: the page gets published, and the next line may be a password. */
  private List<CodeLines.Line> excerpt(Site site) {
    SourceFile file = survey.workspace().tree().find(site.path()).orElseThrow();
    return file.language() == Language.JAVA
        ? CodeLines.around(site, survey.workspace().java(file).text())
        : List.of();
  }
}
