package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.facts.Role;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.facts.Use;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A site's facts as a reviewer is shown them.
 *
 * @param context the lines around the site
 * @param facts the first few of each topic
 * @param candidates those of the site whose entry is to be written, in the order of their numbers
 * @param tests test methods that mention the site's member
 * @param shownReplay the basis that follows from the request which it sends
 * @param overLimits those that a new review of it as a retry would fail on
 * @param retry for a part whose one retry takes the entry, the explanation of that
 */
public record Explanation(
    Site site,
    List<Line> context,
    RetryFacts code,
    List<Fact> facts,
    List<CandidateBound> candidates,
    Suggestion suggestion,
    List<Citation> tests,
    boolean needsBounds,
    Optional<Replay> shownReplay,
    List<Breach> overLimits,
    Involved involved,
    @Nullable Explanation retry) {

  /** The role of the site, the retries that it serves, and its own parts and uses. */
  public record Involved(Role role, List<Site> partOf, List<Site> parts, List<Use> uses) {}

  /** That of the site whose entry is to be written. */
  public Explanation forReview() {
    return retry == null ? this : retry;
  }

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
    return Optional.ofNullable(suggestion.lifetime());
  }
}
