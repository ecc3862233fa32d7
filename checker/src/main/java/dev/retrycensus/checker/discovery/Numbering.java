package dev.retrycensus.checker.discovery;

import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.source.Coverage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sorts candidates, and gives each site its id. */
final class Numbering {
  private Numbering() {}

  /** Identical constructs in one symbol are all numbered, so that a new twin inherits no entry. */
  static Census census(List<Candidate> candidates, Coverage coverage) {
    List<Candidate> ordered = new ArrayList<>(candidates);
    ordered.sort(
        Comparator.comparing(Candidate::path)
            .thenComparing(Candidate::at)
            .thenComparing(Candidate::form));
    Map<String, Integer> twins = new HashMap<>();
    for (Candidate candidate : ordered) {
      twins.merge(key(candidate), 1, Integer::sum);
    }
    Map<String, Integer> numbered = new HashMap<>();
    List<Site> sites = new ArrayList<>();
    List<SetAside> setAside = new ArrayList<>();
    for (Candidate candidate : ordered) {
      Rule rule = candidate.setAsideBy();
      if (rule != null) {
        setAside.add(candidate.toSetAside(rule));
      } else {
        int number = numbered.merge(key(candidate), 1, Integer::sum);
        sites.add(candidate.toSite(twins.getOrDefault(key(candidate), 1) > 1 ? number : 0));
      }
    }
    return new Census(sites, setAside, coverage);
  }

  private static String key(Candidate candidate) {
    return candidate.path() + '#' + candidate.symbol() + ':' + candidate.hash();
  }
}
