package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of one procedure. */
public final class Frame {
  public final Procedure procedure;
  public final @Nullable Value self;
  public final @Nullable Frame caller;
  public final int depth;

  /** The variables of the code around it; null if that code has not been run. */
  public final @Nullable Map<String, Value> captured;

  private final @Nullable Cell[] locals;

  /** For each loop's header, how often the loop has come to it since it was entered. */
  public final Map<Block, Integer> passes = new HashMap<>();

  /** The instruction that its driver is heading for, if there is one. */
  public @Nullable Point goal;

  /** What it gives if its driver ends it. */
  public Value result = Value.NONE;

  /** Whether a future takes whatever it throws. */
  public boolean isTask;

  /** The call that it is making, or made last. */
  public Instruction.@Nullable Call calling;

  Block block;
  Value caught = Value.NONE;

  public Frame(
      Procedure procedure,
      @Nullable Value self,
      @Nullable Map<String, Value> captured,
      @Nullable Frame caller) {
    this.procedure = procedure;
    this.self = self;
    this.captured = captured;
    this.caller = caller;
    depth = caller == null ? 0 : caller.depth + 1;
    locals = new Cell[procedure.body().slots()];
    block = procedure.body().blocks().get(0);
  }

  public Block block() {
    return block;
  }

  public Value get(Local local) {
    Cell cell = locals[local.slot()];
    return cell == null ? Value.NONE : cell.value;
  }

  public Cell set(Local local, Value value) {
    Cell cell = locals[local.slot()];
    if (cell == null) {
      cell = new Cell(value);
      locals[local.slot()] = cell;
    }
    cell.value = value;
    return cell;
  }

  /** For a driver that sends it to a handler. */
  public void catches(Value exception) {
    caught = exception;
  }

  /** What a lambda or an object that is made here sees. */
  public Map<String, Value> capture(List<Local> variables) {
    if (variables.isEmpty() && captured != null) {
      return captured;
    }
    Map<String, Value> seen = new LinkedHashMap<>(captured == null ? Map.of() : captured);
    variables.forEach(local -> seen.put(local.name(), get(local)));
    return seen;
  }
}
