package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.TypeNames;
import org.jspecify.annotations.Nullable;

/** A place that holds a value in a {@link Graph}. Its name is no part of the normal form. */
final class Slot {
  /** What clocks and random draws read. Each wait and each attempt changes it. */
  static final Slot TIME = new Slot(Kind.TIME, null, "", null);

  enum Kind {
    /** The graph gives it all its values. */
    LOCAL,
    /** A parameter, or a local that is declared outside the graph. */
    GIVEN,
    /** A field, or what a getter and a setter out of sight stand for. */
    SHARED,
    /** What a call such as {@code config.getInt(KEY)} finds. */
    LOOKUP,
    TIME
  }

  final Kind kind;
  final @Nullable Variable variable;
  final String type;

  /** The call of a lookup. */
  final @Nullable MethodCallExpr lookup;

  Slot(Kind kind, @Nullable Variable variable, String type, @Nullable MethodCallExpr lookup) {
    this.kind = kind;
    this.variable = variable;
    this.type = type;
    this.lookup = lookup;
  }

  static Slot temporary(String type) {
    return new Slot(Kind.LOCAL, null, type, null);
  }

  /** Whether it may count attempts, or hold a time or a limit. */
  boolean isAmount() {
    return kind == Kind.TIME
        || kind == Kind.LOOKUP
        || (TypeNames.isAmount(type) && (variable == null || !BoundWords.isStatus(variable.name())))
        || (variable != null && BoundWords.isSetting(variable.name()));
  }
}
