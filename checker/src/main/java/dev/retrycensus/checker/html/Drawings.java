package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The pictures of one card. Each is null where there is nothing true to draw. */
record Drawings(@Nullable TimeLine timeLine, @Nullable Chain chain, @Nullable Chart chart) {
  /** {@code explanation} saves working out the site's facts a second time. */
  static Drawings of(
      Listing row,
      @Nullable Entry entry,
      @Nullable Explanation explanation,
      Survey survey,
      String prefix) {
    Site site = row.site();
    Optional<RetryFacts> growth =
        looksLikeABackoff(site, entry)
            ? Optional.of(explanation == null ? survey.facts(site, Map.of()) : explanation.code())
            : ownGrowth(site, survey).map(part -> survey.facts(part, Map.of()));
    Forecast forecast = growth.flatMap(RetryFacts::forecast).orElse(null);
    return new Drawings(
        row.risk().flatMap(any -> TimeLine.of(row.behaviour(), forecast)).orElse(null),
        Chain.of(row.behaviour().layering(), prefix).orElse(null),
        forecast == null
            ? null
            : growth
                .flatMap(facts -> facts.behaviour().schedule())
                .flatMap(schedule -> Chart.of(forecast, schedule))
                .orElse(null));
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
  private static Optional<Site> ownGrowth(Site retry, Survey survey) {
    return survey.retries().partsOf(retry).stream()
        .filter(part -> part.family() == Family.GROWTH && survey.retries().partOf(part).size() == 1)
        .findFirst();
  }
}
