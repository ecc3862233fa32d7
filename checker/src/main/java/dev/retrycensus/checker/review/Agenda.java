package dev.retrycensus.checker.review;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Risk;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Gate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.StoredEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Internal: the sites that wait for a reviewer. One that only moved waits for a sync. */
public final class Agenda {
  /** A file's loops lead, since their bounds serve the growth in them. */
  private static final Comparator<Site> BY_PLACE =
      Comparator.comparing(Site::path)
          .thenComparing(site -> site.family() != Family.RETRY_LOOP)
          .thenComparing(Site.IN_SOURCE_ORDER);

  /**
   * One site to review.
   *
   * @param entry what the registry says of it so far
   * @param findings those of a strict check
   */
  public record Task(Site site, Optional<Entry> entry, List<Finding> findings) {}

  private Agenda() {}

  static List<Task> of(Survey survey, Registry registry, Gate.Rules rules, Lineage lineage) {
    Gate.Rules strict = new Gate.Rules(rules.registryPath(), true, rules.today());
    Map<Site, List<Finding>> bySite = new TreeMap<>(BY_PLACE);
    for (Finding finding : Gate.judge(survey, registry, strict).findings()) {
      Site site = finding.site();
      if (site != null
          && finding.type() != Finding.Type.ACCEPTED_RISK
          && finding.type() != Finding.Type.OVER_LIMIT
          && lineage.originOf(site).filter(fate -> fate.type() == Fate.Type.MOVED).isEmpty()) {
        bySite.computeIfAbsent(site, key -> new ArrayList<>()).add(finding);
      }
    }
    List<Task> tasks = new ArrayList<>();
    bySite.forEach(
        (site, findings) ->
            tasks.add(
                new Task(site, registry.find(site.id()).flatMap(StoredEntry::entry), findings)));
    survey.prepareBehaviours(List.copyOf(bySite.keySet()));
    tasks.sort(Comparator.comparing(Task::site, worstFirst(survey, bySite.keySet())));
    return tasks;
  }

  /** Look-alikes have no figures, so those of one file stay together, at the end. */
  private static Comparator<Site> worstFirst(Survey survey, Set<Site> sites) {
    Map<Site, Risk> risks = new HashMap<>();
    sites.forEach(site -> risks.put(site, Risk.of(site, survey.behaviour(site))));
    return Comparator.<Site, Risk>comparing(risks::get, Risk.WORST_FIRST)
        .thenComparing(site -> !site.likelyRetry());
  }

  /** How many sites wait for a review, and what to run for whatever else fails the check. */
  static List<String> remaining(
      Survey survey, Registry registry, Gate.Rules rules, Lineage lineage) {
    Verdict verdict = Gate.judge(survey, registry, rules);
    int unreviewed = verdict.summary().backlog() + verdict.summary().unclassified();
    long failing =
        verdict.findings().stream()
            .filter(
                finding -> finding.site() != null && finding.type() != Finding.Type.UNCLASSIFIED)
            .map(Finding::id)
            .distinct()
            .count();
    long stale = lineage.fates().stream().filter(f -> f.type() != Fate.Type.CHANGED).count();
    List<String> lines = new ArrayList<>();
    if (unreviewed > 0) {
      lines.add(Text.count(unreviewed, "site") + " to go.");
    } else if (failing == 0) {
      lines.add("Every site has had a review.");
    }
    if (failing > 0) {
      lines.add("Entries that fail the check: " + failing + ". To see why:");
      lines.add("  " + survey.commands().onTree("check"));
    }
    if (stale > 0) {
      lines.add("Entries whose site moved or is gone: " + stale + ". To see to them:");
      lines.add("  " + survey.commands().onTree("sync"));
    }
    return lines;
  }
}
