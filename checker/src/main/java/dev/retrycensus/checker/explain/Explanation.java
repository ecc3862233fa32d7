package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The evidence on one site. It is plain data, and holds no verdict.
 *
 * @param context the lines around the site
 * @param facts in the order of their topics
 * @param lifetime what the counter suggests, if it suggests anything
 * @param lifetimeReason why, or why not
 * @param ownCode the witness for the site's own code, as not-a-retry and accepted-risk need one
 * @param keptKey the code which shows that a loop sends one idempotency key in all its attempts
 * @param tests test methods that mention the site's member
 */
public record Explanation(
    Site site,
    List<Line> context,
    List<Fact> facts,
    Optional<Lifetime> lifetime,
    String lifetimeReason,
    List<CandidateBound> candidates,
    Optional<Witness> ownCode,
    List<Citation> keptKey,
    Optional<Forecast> forecast,
    List<Citation> tests) {

  /** A line of the site's file, as it is written. */
  public record Line(int number, String text) {}

  public Explanation {
    context = List.copyOf(context);
    facts = facts.stream().distinct().sorted(Comparator.comparing(Fact::topic)).toList();
    candidates = List.copyOf(candidates);
    keptKey = List.copyOf(keptKey);
    tests = List.copyOf(tests);
  }

  public Optional<CandidateBound> candidate(int number) {
    return candidates.stream().filter(candidate -> candidate.number() == number).findFirst();
  }
}
