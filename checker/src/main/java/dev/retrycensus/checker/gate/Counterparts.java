package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.witness.RenamedCode;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds what stands in the place of each lost witness of an entry whose site behaves as it was
 * reviewed.
 */
record Counterparts(Survey survey, Site site, Entry entry, SiteId oldId) {

  /** Empty if a witness has no counterpart. */
  Optional<Entry> fitted() {
    if (entry.allWitnesses().stream().anyMatch(this::neverResolved)) {
      return Optional.empty();
    }
    Entry renamed = entry.mapWitnesses(all -> all.stream().map(this::renamed).toList());
    List<Bound> bounds = new ArrayList<>();
    for (int i = 0; i < entry.bounds().size(); i++) {
      Bound bound = renamed.bounds().get(i);
      bounds.add(holds(bound.witnesses()) ? pinned(bound) : shownAnew(bound).orElse(bound));
    }
    List<Witness> own = renamed.witnesses();
    if (!holds(own)
        && own.stream().allMatch(witness -> survey.witnesses().holds(witness) || isInSlice(witness))
        && own.stream().anyMatch(this::citesTheSite)) {
      own =
          Stream.concat(
                  survey.ownCode(site).stream(), own.stream().filter(survey.witnesses()::holds))
              .distinct()
              .toList();
    }
    Entry fitted =
        ReplayBasis.recited(
            renamed.toBuilder().bounds(bounds).witnesses(own).build(), site, survey);
    return Optional.of(fitted).filter(one -> holds(one.allWitnesses()) && one.problems().isEmpty());
  }

  /** Its member has not changed since the review, so the edit was made in the registry. */
  private boolean neverResolved(Witness witness) {
    String recorded = Objects.requireNonNull(entry.reviewed()).slice().get(witness.ref());
    return recorded != null
        && !survey.witnesses().holds(witness)
        && ChangedLines.hasText(Ref.parse(witness.ref()), recorded, survey.workspace());
  }

  /** The same code with other names for locals and private members. */
  private Witness renamed(Witness witness) {
    Ref ref = Ref.parse(witness.ref());
    if (survey.witnesses().holds(witness) || witness.code() == null || ref.symbol() == null) {
      return witness;
    }
    List<Witness> found =
        survey.workspace().tree().find(ref.path()).stream()
            .flatMap(file -> RenamedCode.find(witness, survey.workspace().java(file)).stream())
            .filter(survey.witnesses()::holds)
            .toList();
    return found.size() == 1 ? found.get(0) : witness;
  }

  /**
   * The bound as {@code explain} offers it now. That is only its counterpart if the slice covers
   * what was lost.
   */
  private Optional<Bound> shownAnew(Bound bound) {
    if (!bound.witnesses().stream()
        .allMatch(witness -> survey.witnesses().holds(witness) || isInSlice(witness))) {
      return Optional.empty();
    }
    List<Witness> kept = bound.witnesses().stream().filter(survey.witnesses()::holds).toList();
    return survey.candidates(site).stream()
        .filter(
            candidate ->
                candidate.carrier() == bound.carrier()
                    && (candidate.when() == null || bound.when() != null))
        .map(CandidateBound::toBound)
        .min(Comparator.comparing(offered -> Collections.disjoint(offered.witnesses(), kept)))
        .map(
            offered ->
                new Bound(
                    bound.carrier(),
                    bound.when(),
                    Stream.concat(offered.witnesses().stream(), kept.stream())
                        .distinct()
                        .toList()));
  }

  private Bound pinned(Bound bound) {
    return new Bound(
        bound.carrier(),
        bound.when(),
        Stream.concat(
                bound.witnesses().stream(),
                bound.witnesses().stream()
                    .flatMap(witness -> survey.pins().namedBy(witness).stream()))
            .distinct()
            .toList());
  }

  private boolean isInSlice(Witness witness) {
    return witness.code() != null
        && (Objects.requireNonNull(entry.reviewed()).slice().containsKey(witness.ref())
            || citesTheSite(witness)
            || isNamedByTheSite(witness));
  }

  /** The normal form has the value of each constant that the site's own member gives it. */
  private boolean isNamedByTheSite(Witness pin) {
    return entry.allWitnesses().stream()
        .filter(own -> own.ref().equals(Ref.to(oldId).toString()))
        .flatMap(own -> survey.pins().namedBy(own).stream())
        .anyMatch(named -> named.ref().equals(pin.ref()));
  }

  private boolean citesTheSite(Witness witness) {
    String code = Objects.requireNonNullElse(witness.code(), "");
    String expression = Objects.requireNonNullElse(entry.expression(), "");
    return witness.ref().equals(Ref.to(oldId).toString())
        && !code.isEmpty()
        && (expression.contains(code)
            || code.contains(expression)
            || Ref.to(oldId).symbol() == null);
  }

  private boolean holds(List<Witness> witnesses) {
    return witnesses.stream().allMatch(survey.witnesses()::holds);
  }
}
