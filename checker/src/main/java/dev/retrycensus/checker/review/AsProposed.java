package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Proposal;
import dev.retrycensus.checker.explain.Proposals;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.registry.Entry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Internal: what becomes of a site whose proposal a reviewer takes without reading it further.
 *
 * @param entry null if the site is skipped
 * @param objection why it is skipped; empty if it is not
 */
public record AsProposed(Site site, Behaviour behaviour, @Nullable Entry entry, String objection) {

  public static AsProposed of(Site site, Classifier classifier) {
    Explanation evidence = classifier.explain(site);
    Behaviour behaviour = evidence.code().behaviour();
    Proposal proposal = Proposals.likeliest(evidence);
    List<String> objections = objections(site, behaviour, proposal, classifier);
    if (!objections.isEmpty()) {
      return new AsProposed(site, behaviour, null, String.join("; ", objections));
    }
    try {
      return new AsProposed(site, behaviour, classifier.complete(proposal.entry(), site), "");
    } catch (NoVerdictException refusal) {
      return new AsProposed(site, behaviour, null, String.valueOf(refusal.getMessage()));
    }
  }

  private static List<String> objections(
      Site site, Behaviour behaviour, Proposal proposal, Classifier classifier) {
    // Taking the proposal would wipe out a review, and with it any change since.
    if (classifier.earlier(site).isPresent()) {
      return List.of("it has had a review, which --keep renews");
    }
    List<String> objections = new ArrayList<>();
    behaviour.cautions().stream()
        .map(caution -> "it has the caution " + caution.kind().label())
        .distinct()
        .forEach(objections::add);
    classifier
        .breaches(site, proposal.entry())
        .forEach(
            breach ->
                objections.add(
                    (breach.isUnknown() ? "its figure is unknown for" : "it is over")
                        + " the limit on "
                        + breach.limit()));
    if (!proposal.blanks().isEmpty()) {
      objections.add(
          "the proposal, " + proposal.entry().kind().label() + ", needs " + proposal.lacks());
    }
    return objections;
  }
}
