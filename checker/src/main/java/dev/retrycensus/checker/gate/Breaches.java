package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.RetryLimits;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Internal: how one site stands to the team's limits.
 *
 * @param open known to be over, and not excused
 * @param unknown its figure is unknown, and it has no waiver
 */
public record Breaches(List<Breach> open, List<Breach> waived, List<Breach> unknown) {
  public static Breaches of(Site site, @Nullable Entry entry, RetryLimits limits, Survey survey) {
    if (limits.isEmpty()) {
      return new Breaches(List.of(), List.of(), List.of());
    }
    List<Breach> open =
        Breach.unwaived(site, entry, limits, survey).stream()
            .filter(one -> !one.isUnknown())
            .toList();
    if (entry == null || !entry.kind().isRetry()) {
      return new Breaches(open, List.of(), List.of());
    }
    List<Breach> all = Breach.of(site, entry, limits, survey);
    return new Breaches(
        open,
        all.stream().filter(breach -> breach.isWaivedIn(entry)).toList(),
        all.stream().filter(breach -> breach.isUnknown() && !breach.isWaivedIn(entry)).toList());
  }

  /** {@code over}, {@code waived} or nothing, for a limit as the registry names it. */
  public String mark(String limit) {
    if (open.stream().anyMatch(breach -> breach.limit().equals(limit))) {
      return "over";
    }
    return waived.stream().anyMatch(breach -> breach.limit().equals(limit)) ? "waived" : "";
  }
}
