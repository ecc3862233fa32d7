package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.RetryLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Holds the classified retries to the registry's limits. */
record LimitCheck(List<Finding> findings) {
  /**
   * {@code failing} are the ids whose entries have other findings, which a waiver has to wait for.
   */
  static LimitCheck of(
      Survey survey,
      RetryLimits limits,
      List<Drift.Match<Site>> matched,
      Set<String> failing,
      Wording wording) {
    Map<Site, Entry> entries = new LinkedHashMap<>();
    for (Drift.Match<Site> match : matched) {
      match
          .entry()
          .entry()
          .filter(entry -> !limits.isEmpty() && entry.kind().isRetry())
          .ifPresent(entry -> entries.put(match.site(), entry));
    }
    survey.prepareBehaviours(List.copyOf(entries.keySet()));

    List<Finding> findings = new ArrayList<>();
    for (Site site : entries.keySet()) {
      Entry entry = Objects.requireNonNull(entries.get(site));
      List<Breach> open = Breach.unwaived(site, entry, limits, survey);
      for (Breach breach : open) {
        findings.add(
            new Finding(
                Finding.Type.OVER_LIMIT,
                site.id().toString(),
                site.path(),
                site.line(),
                0,
                breach.message(entry),
                failing.contains(site.id().toString())
                    ? List.of(
                        "Bring it within the limit. A waiver has to wait until the entry has no other finding.")
                    : wording.overLimit(
                        site, open, AssumedValues.of(entry.assumes(), site, survey).behaviour()),
                site));
      }
    }
    return new LimitCheck(findings);
  }
}
