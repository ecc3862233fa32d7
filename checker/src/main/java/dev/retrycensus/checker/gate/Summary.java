package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.gate.CountedSite.Review;
import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.registry.Registry;
import java.util.List;

/**
 * What a check looked at. A retry counts once, however many parts it has. Each of the {@code sites}
 * is in one of the next four counts, by the kind of its entry, whether or not that has findings.
 *
 * @param unclassified sites with no entry, or with one whose id or kind cannot be read
 */
public record Summary(
    int sites,
    int classified,
    int acceptedRisks,
    int backlog,
    int unclassified,
    Coverage coverage,
    LimitTally limits) {

  static Summary of(Survey survey, Registry registry, List<Finding> findings) {
    List<CountedSite> sites = CountedSite.in(survey, registry, findings);
    return new Summary(
        sites.size(),
        count(sites, Review.CLASSIFIED),
        count(sites, Review.ACCEPTED_RISK),
        count(sites, Review.BACKLOG),
        count(sites, Review.UNCLASSIFIED),
        survey.workspace().tree().coverage(),
        LimitTally.of(sites, !registry.limits().isEmpty()));
  }

  private static int count(List<CountedSite> sites, Review review) {
    return (int) sites.stream().filter(site -> site.review() == review).count();
  }
}
