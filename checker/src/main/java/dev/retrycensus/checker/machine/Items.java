package dev.retrycensus.checker.machine;

import java.util.ArrayList;
import java.util.List;

/** An array, or a collection in order. */
public final class Items extends Container {
  /** The most items that an array or a collection may have. */
  public static final int MOST = 10_000;

  private final String elementType;
  private final List<Cell> cells = new ArrayList<>();

  /** Whether the retry has added an item or taken one. */
  public boolean changesSize;

  public boolean isSet;

  public Items(String elementType, List<Value> values) {
    this.elementType = elementType;
    values.forEach(value -> cells.add(new Cell(value)));
  }

  public String elementType() {
    return elementType;
  }

  public List<Cell> cells() {
    return cells;
  }

  @Override
  public List<Value> values() {
    return cells.stream().map(cell -> cell.value).toList();
  }
}
