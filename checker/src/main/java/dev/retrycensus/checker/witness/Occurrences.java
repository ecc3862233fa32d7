package dev.retrycensus.checker.witness;

import dev.retrycensus.checker.witness.Resolution.Resolved;
import dev.retrycensus.checker.witness.Resolution.Unresolved;
import java.util.List;

/** Holds a witness to its {@code count}, so that one occurrence cannot cover for another's loss. */
final class Occurrences {
  private Occurrences() {}

  /** {@code lines} has the line of each occurrence, and is not empty. */
  static Resolution judge(String path, List<Integer> lines, int count) {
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
