package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Internal: tells each site's standing from its entry and its findings. */
public final class Standings {
  private Standings() {}

  /** A site with no entry stands as the part that covers it does, and a part as its worst retry. */
  public static Function<Site, Standing> in(
      Survey survey, Registry registry, List<Finding> findings) {
    Set<String> failing =
        findings.stream()
            .filter(finding -> finding.type() != Finding.Type.UNCLASSIFIED)
            .map(Finding::id)
            .collect(Collectors.toSet());
    Map<Site, Drift.Match<Site>> covered = survey.retries().covered(survey.drift(registry));
    Function<Site, Standing> own =
        site -> {
          SiteId id =
              Optional.ofNullable(covered.get(site)).map(Drift.Match::site).orElse(site).id();
          return of(
              registry.find(id).flatMap(StoredEntry::entry).orElse(null),
              failing.contains(id.toString()));
        };
    return site ->
        (registry.find(site.id()).isPresent() ? List.<Site>of() : survey.retries().partOf(site))
            .stream().map(own).min(Comparator.naturalOrder()).orElseGet(() -> own.apply(site));
  }

  /** An entry with a finding proves nothing, whatever it claims. */
  public static Standing of(@Nullable Entry entry, boolean hasFinding) {
    if (hasFinding) {
      return Standing.FAILING;
    }
    if (entry == null) {
      return Standing.UNCLASSIFIED;
    }
    return switch (entry.kind()) {
      case BACKLOG -> Standing.BACKLOG;
      case ACCEPTED_RISK -> Standing.ACCEPTED_RISK;
      case NOT_A_RETRY -> Standing.NOT_A_RETRY;
      case RETRY_GROWTH, RETRY_AFTER, RETRY_LOOP -> by(entry.bounds());
    };
  }

  private static Standing by(List<Bound> bounds) {
    if (bounds.isEmpty()) {
      return Standing.NO_WAIT;
    }
    List<Bound> own = bounds.stream().filter(bound -> bound.carrier() != Carrier.CALLER).toList();
    if (own.isEmpty()) {
      return Standing.CALLERS;
    }
    return own.stream().anyMatch(bound -> bound.when() == null)
        ? Standing.BOUNDED
        : Standing.CONDITIONAL;
  }
}
