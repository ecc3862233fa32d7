package dev.retrycensus.checker.facts;

import dev.retrycensus.checker.facts.Resolution.Resolved;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import java.util.List;

/** Holds a witness to its {@code count}, so that one occurrence cannot cover for another's loss. */
public final class WitnessCount {
  private WitnessCount() {}

  /** {@code lines} has the line of each occurrence, and is not empty. */
  public static Resolution judge(String path, List<Integer> lines, int count) {
    int found = lines.size();
    String occurs = "the code occurs " + (found == 1 ? "once" : found + " times");
    if (found < count) {
      return new Unresolved(occurs + ", and \"count\" says " + count);
    }
    String advice = "set \"count\": " + found + ", so that none can go unnoticed";
    if (count == 0 && found > 1) {
      return new Unresolved(occurs + "; " + advice);
    }
    boolean understated = count > 0 && found > count;
    return new Resolved(path, lines.get(0), understated ? occurs + "; " + advice : null);
  }
}
