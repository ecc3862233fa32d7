package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what the code does not: which calls are entered, and where an open test goes. */
public interface Driver {
  /** The block to run in the place of this one; null to end the frame with its result. */
  @Nullable Block arrive(Frame frame, Block block);

  /** Null to end the frame with its result. */
  @Nullable Block branch(Frame frame, Instruction.Branch branch, Value condition);

  Value call(Invocation invocation);

  /** Runs a function, or the method by which an object serves as one. */
  Value apply(Value function, List<Value> arguments, Invocation by);

  /** {@code object} is null where the code names none. */
  Value load(Frame frame, Instruction.LoadField load, @Nullable Value object);

  void store(Frame frame, Instruction.StoreField store, @Nullable Value object, Value value);

  /** Sees each value as it is worked out, and gives the one to keep. */
  Value computed(Frame frame, Instruction instruction, Value value);

  /** Sees each value that a variable takes, and gives the one to keep. */
  Value bound(Frame frame, Local variable, Value value);

  /** What follows cannot be right without this value. */
  void need(Value value);

  void caught(Frame frame, Block.Handler handler, Thrown thrown);
}
