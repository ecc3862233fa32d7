package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import java.util.List;

/** What a step of a policy is given. */
public sealed interface Argument {
  /** An expression in code that runs. */
  record Computed(Point point) implements Argument {}

  /** A constant, as in an annotation; {@code code} is where it is spelled. */
  record Constant(Object value, List<Span> code) implements Argument {}
}
