package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.registry.Lifetime;
import java.util.List;
import java.util.Optional;

/**
 * A site's facts as a reviewer is shown them.
 *
 * @param context the lines around the site
 * @param facts the first few of each topic
 * @param candidates those of the code and those of the loop around it, in the order of their
 *     numbers
 * @param tests test methods that mention the site's member
 */
public record Explanation(
    Site site,
    List<Line> context,
    RetryFacts code,
    List<Fact> facts,
    List<CandidateBound> candidates,
    List<Citation> tests,
    boolean needsBounds) {

  /** A line of the site's file, as it is written. */
  public record Line(int number, String text) {}

  /** Numbers count from 1, and no assumption changes them. */
  public Optional<CandidateBound> candidate(int number) {
    return number >= 1 && number <= candidates.size()
        ? Optional.of(candidates.get(number - 1))
        : Optional.empty();
  }

  public int numberOf(CandidateBound candidate) {
    return candidates.indexOf(candidate) + 1;
  }

  public Optional<Lifetime> lifetime() {
    return Optional.ofNullable(code.lifetime().lifetime());
  }
}
