package dev.retrycensus.checker.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A basic block. Only a {@link BodyBuilder} changes it. */
public final class Block {
  /** A catch clause or, with no types, a finally block. {@code statement} is its try statement. */
  public record Handler(List<Type> types, Block block, Span span, Span statement) {
    public boolean isFinally() {
      return types.isEmpty();
    }

    /** Whether it catches more than an interrupt. */
    public boolean takesFailures() {
      return types.size() > 1
          || (types.size() == 1 && !types.get(0).name().equals("InterruptedException"));
    }
  }

  /** Read at every step of a run, where a call through an interface would show. */
  final ArrayList<Instruction> instructions = new ArrayList<>();

  final int number;
  List<Handler> handlers = List.of();
  @Nullable Loop loop;

  Block(int number) {
    this.number = number;
  }

  /** The last is its {@link #end}. */
  public List<Instruction> instructions() {
    return instructions;
  }

  public Instruction.End end() {
    return (Instruction.End) instructions.get(instructions.size() - 1);
  }

  /** Those that take what is thrown here, nearest first. */
  public List<Handler> handlers() {
    return handlers;
  }

  /** The innermost one that it is in. */
  public @Nullable Loop loop() {
    return loop;
  }

  @Override
  public String toString() {
    return "b" + number;
  }
}
