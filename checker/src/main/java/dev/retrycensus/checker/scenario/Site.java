package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What discovery knows of a site, in the terms of the IR.
 *
 * @param code all of it; {@code point} is its value, or else its first instruction
 * @param counter for growth, what discovery takes to count the attempts
 */
public record Site(Kind kind, Span code, Point point, @Nullable Counter counter) {
  public enum Kind {
    LOOP,
    /** The call, or the test, by which a retry with no loop comes back. */
    REENTRY,
    /** A call on a policy, which the retry around it asks what to do. */
    USE,
    /** A delay. */
    GROWTH,
    /** A read of Retry-After. */
    READ
  }

  /**
   * What counts the attempts.
   *
   * @param operand where the site reads it
   * @param feedsBack whether it is the delay itself, which grows from its last value
   * @param sources the variables and getters by which it comes to the site, the nearest first
   */
  public record Counter(Span operand, String name, boolean feedsBack, List<Source> sources) {
    /** {@code field} is the one that it reads, if it reads one. */
    public record Source(String name, String type, Span span, @Nullable Field field) {}
  }

  /** Whether a loop or a cycle in sight leads to it, and has a wait. It runs nothing. */
  public boolean isInRetryThatWaits(Tree tree) {
    return Repetitions.of(tree, this, use -> true).stream()
        .anyMatch(
            one -> one.kind() != Repetition.Kind.UNSEEN && mayWait(tree.effects().of(one.root())));
  }

  /** Whether it stands in a lambda, or in a method that code makes a value of. */
  public boolean isInFunction(Tree tree) {
    Procedure own = point.procedure();
    return own.kind() == Procedure.Kind.LAMBDA
        || tree.program()
            .callers(own)
            .match(
                uses ->
                    uses.stream().anyMatch(use -> use.instruction() instanceof Instruction.Assign),
                cutoff -> false);
  }

  /** Whether it is the repetition itself, and has no value that is waited for. */
  public boolean isRepetition() {
    return kind == Kind.LOOP || kind == Kind.REENTRY || kind == Kind.USE;
  }

  /** Whether it is a statement that picks a delay, such as a switch. */
  public boolean isStatement() {
    return !point.span().equals(code);
  }

  private static boolean mayWait(Effects effects) {
    return effects.waits() || effects.retries() || (effects.callsBack() && effects.isComplete());
  }
}
