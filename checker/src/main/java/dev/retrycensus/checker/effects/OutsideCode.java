package dev.retrycensus.checker.effects;

import dev.retrycensus.checker.ir.Instruction;

/** What is known of calls that have no source. */
public interface OutsideCode {
  enum Role {
    /** It only works out a value, or tells people something. It never fails. */
    QUIET,
    /** It works on a text, a collection or an atomic in memory. */
    KEEPS,
    WAITS,
    /** It may run a function or an object of the tree. */
    CALLS_BACK,
    /** It throws unless its argument holds. */
    ASSERTS,
    /** It does something that can fail. */
    WORKS;

    public boolean canFail() {
      return this == WORKS || this == CALLS_BACK;
    }
  }

  Role roleOf(Instruction.Call call);

  /** Whether its role would be to wait. That takes no type to be looked up. */
  boolean isNamedAsWait(Instruction.Call call);

  /** Whether it leaves what it is handed, and what it is made on, as that is. */
  boolean onlyReads(Instruction.Call call);

  boolean readsClock(Instruction.Call call);

  boolean endsProcess(Instruction.Call call);

  /** Whether it counts an atomic up or down. */
  boolean steps(Instruction.Call call);
}
