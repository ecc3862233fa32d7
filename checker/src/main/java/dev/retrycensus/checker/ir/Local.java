package dev.retrycensus.checker.ir;

/** A variable of one procedure. There is one object for each. */
public final class Local {
  private final int slot;
  private final String name;
  private final String type;

  Local(int slot, String name, String type) {
    this.slot = slot;
    this.name = name;
    this.type = type;
  }

  public int slot() {
    return slot;
  }

  /** Empty for a temporary. */
  public String name() {
    return name;
  }

  /** As declared, without type arguments; empty where the code does not say. */
  public String type() {
    return type;
  }

  public boolean isNamed() {
    return !name.isEmpty();
  }

  @Override
  public String toString() {
    return isNamed() ? name : "t" + slot;
  }
}
