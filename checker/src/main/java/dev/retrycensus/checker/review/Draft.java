package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.gate.EntryRules;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import dev.retrycensus.registry.Witness;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Fits an existing entry to a site, as the start of that site's own. What the entry cites in its
 * site's member is looked for in the new site's, so that no site borrows another's cap.
 */
final class Draft {
  private final Survey survey;
  private final Site site;
  private final SiteId oldId;
  private final Entry old;
  private final String oldCode;
  private final Rewording rewording;

  Draft(Survey survey, StoredEntry source, Site site, Supplier<Explanation> evidence) {
    this.survey = survey;
    this.site = site;
    this.oldId = source.id().orElseThrow();
    this.old = source.entry().orElseThrow();
    this.oldCode = Objects.requireNonNullElse(old.expression(), "");
    this.rewording = new Rewording(oldCode, site, evidence);
  }

  /** For the site that had the entry before it changed or moved. */
  Entry kept() {
    List<Witness> own =
        old.witnesses().stream()
            .map(witness -> showedTheOldSite(witness) ? Classifier.OWN_CODE : witness)
            .toList();
    Set<Witness> outdated = changedLimits();
    return old.toBuilder()
        .witnesses(own)
        .build()
        .mapWitnesses(
            all -> all.stream().map(w -> outdated.contains(w) ? w : repinned(rehomed(w))).toList());
  }

  /** Why the answer cannot stand, if it still cites a limit that has changed with the site. */
  Optional<String> objectionTo(Entry answer) {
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
  Entry lent() {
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
        && !survey.witnesses().holds(witness);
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
