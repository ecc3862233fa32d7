package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.scenario.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A procedure that a graph starts in.
 *
 * @param loop null unless a loop of it makes the attempts
 * @param answers whether its caller acts on how it ends, and on what it returns
 * @param holdsEveryCall whether its caller may act on whatever it does beside the attempt
 */
record Root(Procedure procedure, @Nullable Loop loop, boolean answers, boolean holdsEveryCall) {
  static Root of(Repetition repetition, boolean holdsEveryCall) {
    return new Root(
        repetition.root(),
        repetition.loop(),
        repetition.kind() == Repetition.Kind.UNSEEN,
        holdsEveryCall);
  }

  /** For code that has a hand in a retry, and does not repeat it. */
  static Root beside(Procedure procedure) {
    return new Root(procedure, null, true, false);
  }
}
