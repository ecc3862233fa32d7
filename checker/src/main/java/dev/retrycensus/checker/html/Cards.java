package dev.retrycensus.checker.html;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explainer;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Respelling;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.checker.gate.Standings;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.ClassifyOffer;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a card for each site that has an entry or needs one, and keeps what of a verdict belongs on
 * none.
 */
final class Cards {
  private static final Comparator<Card> ORDER =
      Comparator.comparing(Card::standing)
          .thenComparing(card -> !card.persisted())
          .thenComparing(card -> !Flag.OVER_LIMIT.isOn(card))
          .thenComparing(card -> !Flag.CAUTION.isOn(card))
          .thenComparing(card -> !card.site().likelyRetry())
          .thenComparing(Card::site, Site.IN_SOURCE_ORDER);

  private final Survey survey;
  private final Registry registry;
  private final Verdict verdict;
  private final Explainer explainer;
  private final Map<Site, String> respelled;
  private final Map<Site, Fate> predecessors;
  private final Map<Optional<Site>, List<Finding>> findings;
  private final Map<String, List<Note>> notes;
  private final Map<Witness, Resolution> resolutions;

  Cards(Survey survey, Respelling respelling, Verdict verdict) {
    this.survey = survey;
    this.verdict = verdict;
    registry = respelling.registry();
    respelled = respelling.formerKeys();
    explainer = new Explainer(survey, registry);
    predecessors = Predecessors.in(survey, registry);
    findings =
        verdict.findings().stream()
            .collect(groupingBy(finding -> Optional.ofNullable(finding.site())));
    notes = verdict.notes().stream().collect(groupingBy(Note::id));
    resolutions = survey.witnesses().resolveAll(registry.witnesses());
  }

  /** Open questions first. */
  List<Card> all() {
    Set<Site> covered = survey.retries().covered(survey.drift(registry)).keySet();
    return survey.sites().stream()
        .filter(
            site ->
                registry.find(site.id()).isPresent()
                    || findings.containsKey(Optional.of(site))
                    || !(covered.contains(site) || survey.retries().isPart(site)))
        .map(this::card)
        .sorted(ORDER)
        .toList();
  }

  List<Finding> findingsWithoutSite() {
    Set<String> onCards =
        predecessors.values().stream().map(fate -> fate.entry().key()).collect(toSet());
    return findings.getOrDefault(Optional.<Site>empty(), List.of()).stream()
        .filter(finding -> !onCards.contains(finding.id()))
        .toList();
  }

  List<Note> notesWithoutSite() {
    Set<String> ids = survey.sites().stream().map(site -> site.id().toString()).collect(toSet());
    return verdict.notes().stream().filter(note -> !ids.contains(note.id())).toList();
  }

  private Card card(Site site) {
    Fate predecessor = predecessors.get(site);
    Optional<StoredEntry> stored =
        predecessor == null ? registry.find(site.id()) : Optional.of(predecessor.entry());
    Entry entry = stored.flatMap(StoredEntry::entry).orElse(null);
    // That a site has no entry is its standing, and no fault of an entry.
    List<Finding> faults =
        findings.getOrDefault(Optional.of(site), List.of()).stream()
            .filter(finding -> predecessor != null || finding.type() != Finding.Type.UNCLASSIFIED)
            .toList();
    Standing standing = Standings.of(entry, !faults.isEmpty());
    Behaviour behaviour = survey.behaviour(site);
    boolean changed =
        predecessor != null
            || faults.stream().anyMatch(fault -> fault.type() == Finding.Type.BEHAVIOUR_CHANGED);
    // The dearest thing on a card, so only one that proposes a review gets it.
    Explanation explanation =
        standing == Standing.UNCLASSIFIED || standing == Standing.BACKLOG
            ? explainer.explain(site)
            : null;
    return new Card(
        site,
        predecessor == null ? respelled.get(site) : predecessor.entry().key(),
        standing,
        entry,
        faults,
        notes.getOrDefault(site.id().toString(), List.of()),
        behaviour,
        Breaches.of(site, entry, registry.limits(), survey),
        changed && entry != null
            ? BeforeAndAfter.of(
                stored.flatMap(StoredEntry::id).orElse(site.id()), entry, site, behaviour)
            : List.of(),
        explanation == null ? repairs(site, faults) : proposal(explanation),
        explanation == null ? claims(entry) : Claim.offeredBy(explanation),
        excerpt(site),
        looksLikeABackoff(site, entry)
            ? chart(explanation == null ? survey.facts(site, Map.of()) : explanation.code())
            : chartOfPart(site));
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

  /** Not what may well be a buffer's size: a chart would call its values delays. */
  private static boolean looksLikeABackoff(Site site, @Nullable Entry entry) {
    Kind kind = entry == null ? Kind.BACKLOG : entry.kind();
    return site.family() == Family.GROWTH
        && (kind == Kind.BACKLOG ? site.likelyRetry() : kind != Kind.NOT_A_RETRY);
  }

  /**
   * Arithmetic that several retries share has the delays of the worst, which need not be this one.
   */
  private @Nullable Chart chartOfPart(Site retry) {
    return survey.retries().partsOf(retry).stream()
        .filter(part -> part.family() == Family.GROWTH && survey.retries().partOf(part).size() == 1)
        .findFirst()
        .map(part -> chart(survey.facts(part, Map.of())))
        .orElse(null);
  }

  private static @Nullable Chart chart(RetryFacts facts) {
    return facts
        .behaviour()
        .schedule()
        .flatMap(schedule -> facts.forecast().flatMap(forecast -> Chart.of(forecast, schedule)))
        .orElse(null);
  }
}
