package dev.retrycensus.checker.machine;

/** The place of one value. */
public final class Cell {
  public Value value;

  public Cell(Value value) {
    this.value = value;
  }
}
