package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.gate.Fate;
import dev.retrycensus.checker.gate.Lineage;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Registry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs each changed or moved site with its stale entry, so that the two make one card. */
final class Predecessors {
  private Predecessors() {}

  /** An entry that several sites may have come from stays on its own. */
  static Map<Site, Fate> in(Survey survey, Registry registry) {
    Drift<Site> drift = survey.drift(registry);
    Lineage lineage = survey.lineage(drift);
    Map<Fate, List<Site>> heirs = new HashMap<>();
    for (Site site : drift.unclassified()) {
      lineage
          .originOf(site)
          .filter(fate -> fate.type() == Fate.Type.CHANGED || fate.type() == Fate.Type.MOVED)
          .ifPresent(fate -> heirs.computeIfAbsent(fate, key -> new ArrayList<>()).add(site));
    }
    Map<Site, Fate> pairs = new HashMap<>();
    heirs.forEach(
        (fate, sites) -> {
          if (sites.size() == 1) {
            pairs.put(sites.get(0), fate);
          }
        });
    return pairs;
  }
}
