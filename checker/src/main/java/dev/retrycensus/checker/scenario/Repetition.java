package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a site runs again and again.
 *
 * @param root where a round begins
 * @param loop null unless a loop of that procedure makes the attempts
 * @param marks the site, and the calls and hand-overs by which a run gets to it and comes back
 */
public record Repetition(Kind kind, Procedure root, @Nullable Loop loop, Set<Point> marks) {
  /** What makes the next attempt. */
  public enum Kind {
    LOOP,
    /** The procedure calls itself, or hands itself to an executor or a callback. */
    REENTRY,
    /** Nothing in sight. The procedure is run as if it were called for ever. */
    UNSEEN
  }

  /** Whether a mark stands in it. */
  public boolean passes(Procedure procedure) {
    for (Point mark : marks) {
      if (mark.procedure().equals(procedure)) {
        return true;
      }
    }
    return procedure.equals(root);
  }

  /** Whether a mark stands in the class, or in one below it. */
  public boolean passes(Type type) {
    for (Point mark : marks) {
      if (mark.procedure().owner().isA(type)) {
        return true;
      }
    }
    return root.owner().isA(type);
  }

  public boolean isMarked(Instruction instruction) {
    for (Point mark : marks) {
      if (mark.is(instruction)) {
        return true;
      }
    }
    return false;
  }
}
