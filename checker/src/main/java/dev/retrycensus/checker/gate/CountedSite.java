package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Internal: one of what {@code check} and the report count, which is each retry once, and each site
 * that is no part of one.
 *
 * @param holder the site whose entry stands for it: itself, or a part that covers it
 */
public record CountedSite(Site site, Site holder, Review review, Breaches breaches) {
  /** By the kind of the entry, whether or not that entry has findings. */
  public enum Review implements Labelled {
    CLASSIFIED,
    ACCEPTED_RISK,
    BACKLOG,
    /** It has no entry, or one whose id or kind cannot be read. */
    UNCLASSIFIED;

    static Review of(@Nullable Entry entry) {
      if (entry == null) {
        return UNCLASSIFIED;
      }
      return entry.kind() == Kind.BACKLOG
          ? BACKLOG
          : entry.kind() == Kind.ACCEPTED_RISK ? ACCEPTED_RISK : CLASSIFIED;
    }
  }

  /** In source order. */
  public static List<CountedSite> in(Survey survey, Registry registry, List<Finding> findings) {
    Drift<Site> drift = survey.drift(registry);
    Map<Site, Drift.Match<Site>> covered = survey.retries().covered(drift);
    Set<Site> covering =
        covered.values().stream().map(Drift.Match::site).collect(Collectors.toSet());
    Map<Site, StoredEntry> entries = entries(drift, findings);
    if (!registry.limits().isEmpty()) {
      survey.prepareBehaviours(survey.sites());
    }
    List<CountedSite> counted = new ArrayList<>();
    for (Site site : survey.sites()) {
      Drift.Match<Site> cover = covered.get(site);
      StoredEntry stored = cover == null ? entries.get(site) : cover.entry();
      Entry entry = stored == null ? null : stored.entry().orElse(null);
      Review review = Review.of(entry);
      // A debt is always counted, though it is a part's and stands for no retry.
      boolean isOwnDebt =
          (review == Review.BACKLOG || review == Review.ACCEPTED_RISK) && !covering.contains(site);
      if (isOwnDebt || !survey.retries().isPart(site)) {
        counted.add(
            new CountedSite(
                site,
                cover == null ? site : cover.site(),
                review,
                Breaches.of(site, entry, registry.limits(), survey)));
      }
    }
    return counted;
  }

  /** A change that gives a site a new id does not take its entry away. */
  private static Map<Site, StoredEntry> entries(Drift<Site> drift, List<Finding> findings) {
    Map<Site, StoredEntry> entries = new HashMap<>();
    drift.matched().forEach(match -> entries.put(match.site(), match.entry()));
    Map<String, StoredEntry> stale = new HashMap<>();
    drift.stale().forEach(entry -> stale.put(entry.key(), entry));
    for (Finding finding : findings) {
      StoredEntry former = finding.was() == null ? null : stale.get(finding.was());
      if (former != null && finding.site() != null) {
        entries.put(finding.site(), former);
      }
    }
    return entries;
  }

  /** Whether it is among the retries that this count of the limits gives. */
  public boolean isIn(LimitTally.Count count) {
    boolean isOver = !breaches.open().isEmpty();
    return switch (count) {
      case OVER -> isOver && review == Review.CLASSIFIED;
      case WAIVED -> !breaches.waived().isEmpty();
      case UNKNOWN -> !breaches.unknown().isEmpty();
      case BACKLOG_OVER -> isOver && review == Review.BACKLOG;
      case UNCLASSIFIED_OVER -> isOver && review == Review.UNCLASSIFIED;
    };
  }
}
