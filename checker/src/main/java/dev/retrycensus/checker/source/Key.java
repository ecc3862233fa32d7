package dev.retrycensus.checker.source;

/**
 * A setting's name, as code asks for it.
 *
 * @param isBound whether a framework derives it from a field's name, and so takes any spelling
 */
public record Key(String name, boolean isBound) {
  /** As in a placeholder or a lookup. */
  public static Key spelled(String name) {
    return new Key(name, false);
  }

  public static Key bound(String name) {
    return new Key(name, true);
  }
}
