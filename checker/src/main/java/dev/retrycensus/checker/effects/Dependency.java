package dev.retrycensus.checker.effects;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Procedure;
import org.jspecify.annotations.Nullable;

/** Something that a run leaves out until a figure turns out to depend on it. */
public sealed interface Dependency {
  /** What a call of the tree's own gives, or does to what it is handed. */
  record Result(Instruction.Call call) implements Dependency {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Result that && call.target().equals(that.call.target());
    }

    @Override
    public int hashCode() {
      return call.target().hashCode();
    }
  }

  /** What a field holds. */
  record Content(Field field) implements Dependency {}

  /** What the callers pass. For an object, its constructions would do too. */
  record Callers(Procedure procedure, boolean forObject) implements Dependency {}
}
