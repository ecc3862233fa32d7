package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fact;
import java.util.List;
import java.util.stream.Stream;

/** What a search found: leads to bounds, facts for a reviewer, and cautions. */
record Evidence(List<Lead> leads, List<Fact> facts, List<Caution> cautions) {
  static final Evidence NONE = new Evidence(List.of(), List.of(), List.of());

  Evidence plus(Evidence other) {
    return new Evidence(
        concat(leads, other.leads), concat(facts, other.facts), concat(cautions, other.cautions));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
