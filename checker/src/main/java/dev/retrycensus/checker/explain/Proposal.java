package dev.retrycensus.checker.explain;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.registry.Entry;
import java.util.List;
import java.util.Set;

/**
 * Internal: an entry that the evidence suggests, for a person to check.
 *
 * @param condition when it is the right one
 * @param entry what the evidence fills in
 * @param candidates the numbers of its bounds
 * @param blanks what only a person can fill in
 */
public record Proposal(String condition, Entry entry, List<Integer> candidates, Set<Blank> blanks) {
  public Proposal {
    candidates = List.copyOf(candidates);
    blanks = Set.copyOf(blanks);
  }

  public enum Blank {
    REASON("a reason"),
    OWN_CODE("a witness"),
    LIFETIME("a lifetime"),
    BOUND("a bound"),
    CANDIDATE("one of the candidates that only a name ties to it"),
    ACCEPTS("the formats that it accepts"),
    REPLAY("the reason why a repeat does no harm");

    private final String words;

    Blank(String words) {
      this.words = words;
    }
  }

  /** What is left to fill in, such as "a lifetime and a bound". */
  public String lacks() {
    return blanks.stream().sorted().map(blank -> blank.words).collect(joining(" and "));
  }
}
