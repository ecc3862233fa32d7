package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.cite.FreshKey;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Internal: fits an existing entry to a site, as the start of that site's own. What the entry cites
 * in its site's member is looked for in the new site's, so that no site borrows another's cap.
 */
public final class Draft {
  private final Survey survey;
  private final Site site;
  private final SiteId oldId;
  private final Entry old;
  private final String oldCode;
  private final Rewording rewording;

  public Draft(Survey survey, StoredEntry source, Site site) {
    this.survey = survey;
    this.site = site;
    this.oldId = source.id().orElseThrow();
    this.old = source.entry().orElseThrow();
    this.oldCode = Objects.requireNonNullElse(old.expression(), "");
    this.rewording = new Rewording(oldCode, site, survey);
  }

  /** For the site that had the entry before it changed or moved. */
  public Entry kept() {
    Set<Witness> outdated = changedLimits();
    Entry fitted =
        old.toBuilder()
            .witnesses(ownWitnesses())
            .build()
            .mapWitnesses(
                all ->
                    all.stream()
                        .map(w -> outdated.contains(w) ? w : repinned(rehomed(w)))
                        .toList());
    return ReplayBasis.recited(fitted, site, survey).toBuilder()
        .bounds(
            fitted.bounds().stream().map(bound -> recited(bound, outdated).orElse(bound)).toList())
        .build();
  }

  /** Why {@link #kept} would be refused as it is, if it would. */
  public Optional<String> obstacle() {
    Entry kept = kept();
    return objectionTo(kept)
        .map(any -> "its limit is another one now, of a size that is not known")
        .or(() -> brokenBoundIn(kept))
        .or(
            () ->
                kept.allWitnesses().stream()
                    .filter(witness -> !holds(witness))
                    .findFirst()
                    .map(any -> "nothing is seen to stand in the place of the code that it cites"))
        .or(() -> EntryRules.problem(kept, site, survey.workspace()))
        .or(() -> FreshKey.problem(kept, Constructs.of(site), survey.workspace()))
        .or(() -> survey.pins().loneIn(kept, site));
  }

  /**
   * A bound that is cited anew is the reviewer's word, and one that is only carried over is not.
   */
  public Optional<String> brokenBoundIn(Entry answer) {
    List<Bound> carried = answer.bounds().stream().filter(kept().bounds()::contains).toList();
    return new Recorder(survey)
        .brokenBound(answer.toBuilder().bounds(carried).build(), old.reviewed(), site);
  }

  /** The constants that the old code named go with it. */
  private List<Witness> ownWitnesses() {
    Optional<Witness> now =
        old.witnesses().stream().anyMatch(this::showedTheOldSite)
            ? survey.ownCode(site)
            : Optional.empty();
    return now.isEmpty()
        ? old.witnesses()
        : Stream.concat(
                now.stream(),
                old.witnesses().stream()
                    .filter(witness -> witness.code() == null || holds(witness)))
            .distinct()
            .toList();
  }

  /** Where the code of a bound has changed, the bound of that carrier which the code shows now. */
  private Optional<Bound> recited(Bound bound, Set<Witness> outdated) {
    List<Witness> lost =
        bound.witnesses().stream()
            .filter(witness -> outdated.contains(witness) || !holds(witness))
            .toList();
    // No code stands in for a test.
    if (lost.isEmpty() || lost.stream().anyMatch(witness -> witness.code() == null)) {
      return Optional.empty();
    }
    Set<String> refs =
        bound.witnesses().stream()
            .map(witness -> rehomed(witness).ref())
            .collect(Collectors.toSet());
    List<Witness> staying =
        bound.witnesses().stream()
            .filter(witness -> !lost.contains(witness) && !isConstant(witness))
            .toList();
    return survey.candidates(site).stream()
        .filter(now -> now.carrier() == bound.carrier() && !now.byNameAlone())
        .filter(now -> now.when() == null || bound.when() != null)
        .filter(now -> hasSize(now) || Collections.disjoint(lost, outdated))
        .map(CandidateBound::toBound)
        .filter(now -> now.witnesses().stream().anyMatch(witness -> refs.contains(witness.ref())))
        .findFirst()
        .map(
            now ->
                new Bound(
                    bound.carrier(),
                    bound.when(),
                    Stream.concat(now.witnesses().stream(), staying.stream()).distinct().toList()));
  }

  /** Whether the reviewer gets to see how large the new limit is. */
  private boolean hasSize(CandidateBound bound) {
    return !bound.constants().isEmpty()
        || bound.limits().stream()
            .flatMap(limit -> Code.tokens(limit).stream())
            .anyMatch(token -> Character.isDigit(token.charAt(0)))
        || survey.behaviour(site).schedule().stream()
            .flatMap(schedule -> schedule.figures().stream())
            .noneMatch(Figure::isUnknown);
  }

  /** The new code pins those that it still names. */
  private boolean isConstant(Witness witness) {
    return Ref.parse(witness.ref()).symbol() != null && survey.pins().current(witness).isPresent();
  }

  private boolean holds(Witness witness) {
    return survey.witnesses().holds(witness);
  }

  /** Why the answer cannot stand, if it still cites a limit that has changed with the site. */
  public Optional<String> objectionTo(Entry answer) {
    return changedLimits().stream()
        .filter(answer.allWitnesses()::contains)
        .findFirst()
        .map(
            was ->
                "the limit itself may have changed, from `"
                    + was.code()
                    + "` to `"
                    + rewording.of(was).code()
                    + "`; if it is still a bound, cite it anew with \"bounds\"");
  }

  private Set<Witness> changedLimits() {
    Set<Witness> changed = new LinkedHashSet<>();
    for (Bound bound : old.bounds()) {
      bound.witnesses().stream()
          .filter(witness -> isAtHome(witness) && !rewording.keepsLimit(witness, bound.carrier()))
          .forEach(changed::add);
    }
    return changed;
  }

  /** For another site: without the witnesses of the entry itself, and with pins to be made anew. */
  public Entry lent() {
    Entry entry =
        old.toBuilder()
            .waivers(List.of())
            .assumes(Map.of())
            .witnesses(List.of())
            .build()
            .mapWitnesses(this::withoutDerivedPins);
    for (Witness witness : entry.allWitnesses()) {
      if (isAtHome(witness)
          && Rewording.overlaps(witness, oldCode)
          && !Rewording.overlaps(rewording.of(witness), site.expression())) {
        throw new NoVerdictException(
            witness.describe() + " is the other site's own code, and this site's is not like it");
      }
    }
    return entry.mapWitnesses(all -> all.stream().map(this::rehomed).toList());
  }

  private boolean showedTheOldSite(Witness witness) {
    String code = witness.code();
    boolean wholeLoop =
        site.family() == Family.RETRY_LOOP && code != null && EntryRules.startsALoop(code);
    return isAtHome(witness)
        && (wholeLoop || Rewording.overlaps(witness, oldCode))
        && !holds(witness);
  }

  private List<Witness> withoutDerivedPins(List<Witness> witnesses) {
    Set<Witness> derived =
        witnesses.stream()
            .flatMap(witness -> survey.pins().namedBy(witness).stream())
            .collect(Collectors.toSet());
    return witnesses.stream().filter(witness -> !derived.contains(witness)).toList();
  }

  /** A review that has figures shows what the new value does, and refuses it if a bound fails. */
  private Witness repinned(Witness witness) {
    return old.reviewed() == null ? witness : survey.pins().revalued(witness).orElse(witness);
  }

  private Witness rehomed(Witness witness) {
    return isAtHome(witness) ? Ref.to(site.id()).cite(rewording.of(witness)) : witness;
  }

  private boolean isAtHome(Witness witness) {
    return witness.ref().equals(Ref.to(oldId).toString());
  }
}
