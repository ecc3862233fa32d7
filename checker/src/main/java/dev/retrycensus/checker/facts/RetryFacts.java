package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Witness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * All that the code shows of one site. It holds no verdict.
 *
 * @param facts in the order of their topics
 * @param ownCode the witness for the site's own code, as not-a-retry and accepted-risk need one
 * @param keptKey the code which shows that a loop sends one idempotency key in all its attempts
 * @param attempt what a loop repeats
 * @param reachesNoWait whether a growing value was followed to its end, and nothing waits for it
 */
public record RetryFacts(
    List<Fact> facts,
    Suggestion lifetime,
    List<CandidateBound> candidates,
    Optional<Witness> ownCode,
    List<Citation> keptKey,
    Optional<Attempt> attempt,
    boolean reachesNoWait,
    Optional<Forecast> forecast,
    Behaviour behaviour) {

  /** {@code isCallersWork} says that the code which it runs was handed in. */
  public record Attempt(Citation call, boolean isCallersWork) {}

  public RetryFacts {
    facts = facts.stream().distinct().sorted(Comparator.comparing(Fact::topic)).toList();
    candidates = List.copyOf(candidates);
    keptKey = List.copyOf(keptKey);
  }

  public RetryFacts with(Behaviour other) {
    return new RetryFacts(
        facts, lifetime, candidates, ownCode, keptKey, attempt, reachesNoWait, forecast, other);
  }
}
