package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.OptionalInt;

/** A field, a record's component or an enum's constant. There is one object for each. */
public interface Field extends Declaration {
  Type owner();

  /** As declared, without type arguments. */
  String type();

  boolean isStatic();

  boolean isFinal();

  /** Its place among an enum's constants; empty for any other field. */
  OptionalInt ordinal();

  /** For a static field, the code that has to run before it is first read, in order. */
  List<Procedure> initializers();
}
