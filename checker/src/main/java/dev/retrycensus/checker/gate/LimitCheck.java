package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.RetryLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Holds the sites that have an entry to the registry's limits. */
record LimitCheck(List<Finding> findings, LimitTally tally) {
  /**
   * {@code failing} are the ids whose entries have other findings, which a waiver has to wait for.
   */
  static LimitCheck of(
      Survey survey, RetryLimits limits, List<Drift.Match<Site>> matched, Set<String> failing) {
    Map<Site, Entry> entries = new LinkedHashMap<>();
    for (Drift.Match<Site> match : matched) {
      match
          .entry()
          .entry()
          .filter(
              entry ->
                  !limits.isEmpty() && (entry.kind().isRetry() || entry.kind() == Kind.BACKLOG))
          .ifPresent(entry -> entries.put(match.site(), entry));
    }
    survey.prepareBehaviours(List.copyOf(entries.keySet()));
    Wording wording = new Wording(survey.commands());
    List<Finding> findings = new ArrayList<>();
    int over = 0;
    int waived = 0;
    int unknown = 0;
    int backlogOver = 0;
    for (Site site : entries.keySet()) {
      Entry entry = Objects.requireNonNull(entries.get(site));
      List<Breach> open = Breach.unwaived(site, entry, limits, survey);
      if (entry.kind() == Kind.BACKLOG) {
        backlogOver += open.isEmpty() ? 0 : 1;
        continue;
      }
      waived += Breach.of(site, entry, limits, survey).size() - open.size();
      for (Breach breach : open) {
        unknown += breach.isUnknown() ? 1 : 0;
        over += breach.isUnknown() ? 0 : 1;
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
    return new LimitCheck(
        findings, new LimitTally(!limits.isEmpty(), over, waived, unknown, backlogOver));
  }
}
