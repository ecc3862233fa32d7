package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Fact;
import java.util.List;
import java.util.stream.Stream;

/** What a search found: leads to bounds, and facts for a reviewer. */
record Evidence(List<Lead> leads, List<Fact> facts) {
  static final Evidence NONE = new Evidence(List.of(), List.of());

  static Evidence of(Lead lead) {
    return new Evidence(List.of(lead), List.of());
  }

  Evidence plus(Evidence other) {
    return new Evidence(
        Stream.concat(leads.stream(), other.leads.stream()).toList(),
        Stream.concat(facts.stream(), other.facts.stream()).toList());
  }
}
