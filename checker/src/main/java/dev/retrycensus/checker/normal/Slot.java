package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import org.jspecify.annotations.Nullable;

/** A place that holds a value in a {@link Graph}. Its name is no part of the normal form. */
final class Slot {
  /** What clocks and random draws read. Each wait and each attempt changes it. */
  static final Slot TIME = new Slot(Kind.LOCAL, "", null);

  enum Kind {
    /** It takes a value to the one step that uses it. */
    TEMPORARY,
    LOCAL,
    /** A field, or what a getter and a setter with no source stand for. */
    SHARED
  }

  /** Where a value comes from that the graph does not give. */
  sealed interface Origin {}

  record OfField(Field field) implements Origin {}

  /** A parameter, a captured variable, or the result of a call. */
  record OfLocal(Procedure procedure, Local local) implements Origin {}

  /** A property of an object whose class has no source. */
  record Named(String name) implements Origin {}

  final Kind kind;
  final String type;
  final @Nullable Origin origin;

  Slot(Kind kind, String type, @Nullable Origin origin) {
    this.kind = kind;
    this.type = type;
    this.origin = origin;
  }

  static Slot temporary(String type) {
    return new Slot(Kind.TEMPORARY, type, null);
  }

  /** The slot then stands for the value in it. */
  boolean isAtomic() {
    return type.startsWith("Atomic");
  }
}
