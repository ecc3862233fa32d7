package dev.retrycensus.checker.discovery;

import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Candidate;
import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.registry.SiteId;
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
            .thenComparingInt(Candidate::line)
            .thenComparingInt(Candidate::column)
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
        setAside.add(setAside(candidate, rule));
      } else {
        int number = numbered.merge(key(candidate), 1, Integer::sum);
        sites.add(site(candidate, twins.getOrDefault(key(candidate), 1) > 1 ? number : 0));
      }
    }
    return new Census(sites, setAside, coverage);
  }

  private static String key(Candidate candidate) {
    return candidate.path() + '#' + candidate.symbol() + ':' + candidate.hash();
  }

  private static Site site(Candidate found, int twin) {
    Candidate.Extent code = found.extent();
    return new Site(
        new SiteId(found.path(), found.symbol(), found.hash(), twin),
        found.line(),
        found.column(),
        new Site.Extent(code.line(), code.column(), code.endLine(), code.endColumn()),
        found.form().family(),
        found.form().label(),
        found.expression(),
        found.likelyRetry());
  }

  private static SetAside setAside(Candidate found, Rule rule) {
    return new SetAside(
        found.path(),
        found.line(),
        found.column(),
        found.symbol(),
        found.form().family(),
        found.form().label(),
        found.expression(),
        rule.label());
  }
}
