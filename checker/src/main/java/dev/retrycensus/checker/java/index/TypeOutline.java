package dev.retrycensus.checker.java.index;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A top-level or member type. Local and anonymous classes belong to their enclosing member.
 *
 * @param supertypes the simple names of what it extends and implements
 */
public record TypeOutline(
    String name, Kind kind, List<String> supertypes, @Nullable TypeOutline outer) {

  /** {@code IMPLICIT} is the class of a compact source file, which is named after the file. */
  public enum Kind {
    CLASS,
    INTERFACE,
    ENUM,
    RECORD,
    ANNOTATION,
    IMPLICIT
  }

  /** {@code Outer.Inner}. */
  public String symbol() {
    return outer == null ? name : outer.symbol() + "." + name;
  }
}
