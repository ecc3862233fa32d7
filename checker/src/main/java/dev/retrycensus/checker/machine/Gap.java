package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Instruction;

/** Why a value is not known. */
public sealed interface Gap {
  /** A run with this in its slice would know more. */
  record Unfollowed(Dependency dependency) implements Gap {}

  /**
   * The tree gives it no value.
   *
   * @param name as {@code --assume} takes it
   * @param isUnused whether it is a parameter of code that nothing calls
   */
  record Setting(String name, boolean isUnused) implements Gap {}

  /**
   * A call gave it whose code is not run.
   *
   * @param receiver what the call was made on; the call itself if on nothing
   * @param inRound whether the retry makes the call, and not the code that sets it up
   * @param ofOutcome whether it was only asked about a failure or another such answer
   * @param ofCount whether it was handed a count, or an atomic that may hold one
   */
  record Answer(
      Instruction.Call call, Object receiver, boolean inRound, boolean ofOutcome, boolean ofCount)
      implements Gap {}

  record Stopped(Cutoff cutoff) implements Gap {}

  /** Gaps that need no more words. */
  enum Plain implements Gap {
    /** It is a part of what the operation threw. */
    FAILURE,
    /** Other code may have left it in any way. */
    STATE
  }
}
