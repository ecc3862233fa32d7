package dev.retrycensus.checker.ir;

/** A constant of which only the name is known, such as one of an enum outside the tree. */
public record Symbol(String name) {
  @Override
  public String toString() {
    return name;
  }
}
