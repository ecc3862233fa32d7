package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.facts.Suggestion;
import java.util.List;
import java.util.Optional;

/** The lifetime that a site's code suggests, and the other facts that only a reviewer reads. */
record Story(
    Suggestion lifetime,
    List<Fact> facts,
    List<Citation> keptKey,
    Optional<RetryFacts.Attempt> attempt,
    boolean reachesNoWait,
    Optional<Forecast> forecast) {

  Story(Suggestion lifetime, List<Fact> facts) {
    this(lifetime, facts, List.of(), Optional.empty(), false, Optional.empty());
  }
}
