package dev.retrycensus.checker.java.index;

/**
 * An import declaration.
 *
 * @param name as written, ending in {@code .*} if on demand
 */
public record Import(String name, boolean isStatic) {

  /** The imported simple name, or {@code *}. */
  public String last() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** The package or type that is imported from. */
  public String qualifier() {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }
}
