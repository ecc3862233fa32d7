package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object of a class of the tree. */
public final class Instance {
  private final Type type;
  private final Map<Field, Cell> fields = new LinkedHashMap<>();
  private final Map<String, Value> captured;

  /** The object whose code made it, for an inner class. */
  private final @Nullable Value outer;

  /** For an enum's constant, the field that holds it. */
  public @Nullable Field constant;

  /** Whether other code than the run's can get at it. */
  public boolean isShared;

  public boolean isMadeInRound;

  public Instance(Type type, @Nullable Value outer, Map<String, Value> captured) {
    this.type = type;
    this.outer = outer;
    this.captured = captured;
  }

  public Type type() {
    return type;
  }

  /** Those that have been stored to. */
  public Map<Field, Cell> fields() {
    return fields;
  }

  public @Nullable Value outer() {
    return outer;
  }

  public Map<String, Value> captured() {
    return captured;
  }
}
