package dev.retrycensus.checker.review;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.source.Code;
import dev.retrycensus.checker.witness.Ref;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.Witness;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Fits an existing entry to a site, as the start of that site's own. */
final class Drafts {
  private final Survey survey;

  Drafts(Survey survey) {
    this.survey = survey;
  }

  /** The entry that the site had before it changed or moved. Its old code gives way to the new. */
  Entry kept(Entry old, SiteId oldId, Site site) {
    List<Witness> witnesses =
        old.witnesses().stream()
            .map(witness -> citesOldCode(witness, old) ? Classifier.OWN_CODE : witness)
            .toList();
    return rehomed(old.toBuilder().witnesses(witnesses).build(), oldId, site);
  }

  /** Another site's entry, without what shows that site alone. Pins are made anew. */
  Entry like(Entry model, SiteId modelId, Site site) {
    Entry bare = model.toBuilder().witnesses(List.of()).build();
    return rehomed(bare.mapWitnesses(this::withoutDerivedPins), modelId, site);
  }

  private boolean citesOldCode(Witness witness, Entry old) {
    String code = witness.code();
    String expression = old.expression();
    if (code == null || expression == null || survey.witnesses().holds(witness)) {
      return false;
    }
    List<String> cited = Code.tokens(code);
    List<String> site = Code.tokens(expression);
    return Collections.indexOfSubList(cited, site) >= 0
        || Collections.indexOfSubList(site, cited) >= 0;
  }

  private List<Witness> withoutDerivedPins(List<Witness> witnesses) {
    Set<Witness> derived =
        witnesses.stream()
            .flatMap(witness -> survey.pins().namedBy(witness).stream())
            .collect(Collectors.toSet());
    return witnesses.stream().filter(witness -> !derived.contains(witness)).toList();
  }

  /** What bounded the other site within its own member must stand in this site's member too. */
  private static Entry rehomed(Entry entry, SiteId from, Site site) {
    String home = Ref.to(from).toString();
    return entry.mapWitnesses(
        witnesses ->
            witnesses.stream()
                .map(each -> each.ref().equals(home) ? Ref.to(site.id()).cite(each) : each)
                .toList());
  }
}
