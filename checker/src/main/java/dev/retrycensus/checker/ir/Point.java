package dev.retrycensus.checker.ir;

/** An instruction, and where it stands. */
public record Point(Procedure procedure, Block block, int index) {
  public Instruction instruction() {
    return block.instructions.get(index);
  }

  public Span span() {
    return instruction().span();
  }

  @SuppressWarnings("ReferenceEquality") // An instruction is a place in the code.
  public boolean is(Instruction other) {
    return instruction() == other;
  }
}
