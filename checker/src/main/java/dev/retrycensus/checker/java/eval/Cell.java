package dev.retrycensus.checker.java.eval;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place of one variable's value. What it starts with is only worked out if it is read. */
final class Cell {
  private Value value;
  private @Nullable Supplier<Value> pending;

  Cell(Value value) {
    this.value = value;
  }

  Cell(Supplier<Value> first) {
    this.value = Value.UNKNOWN;
    this.pending = first;
  }

  /** A value that is defined by itself is unknown. */
  Value get() {
    Supplier<Value> first = pending;
    if (first != null) {
      pending = null;
      value = first.get();
    }
    return value;
  }

  /** Takes the other's value, once that is needed. */
  void defer(Cell other) {
    pending = other::get;
  }

  void set(Value next) {
    pending = null;
    value = next;
  }
}
