package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.flow.Syntax;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What is of interest in the code that is lowered.
 *
 * @param marks the site, the calls that lead to it, and all that stands around them
 * @param carries whether an expression has the site's value
 * @param pinned stores and comparisons that count for their own sake
 * @param fields one slot for each field and property, in all graphs of a slice
 * @param lowered gets each function that is lowered
 * @param overridable gets each method whose overrides are a part of the slice
 * @param depth how deep helpers are inlined
 */
record Focus(
    Set<Node> marks,
    Predicate<Expression> carries,
    Set<Node> pinned,
    Map<Object, Slot> fields,
    Set<Node> lowered,
    Set<Node> overridable,
    int depth) {
  private static final int RETRY_DEPTH = 8;
  private static final int VALUE_DEPTH = 2;

  /** For the code that repeats a site. */
  static Focus on(Collection<? extends Node> code, Predicate<Expression> carries) {
    Focus focus = of(carries, RETRY_DEPTH);
    code.forEach(focus::mark);
    return focus;
  }

  /** For code that only gives the retry a value. */
  static Focus onValue() {
    return of(any -> false, VALUE_DEPTH);
  }

  private static Focus of(Predicate<Expression> carries, int depth) {
    return new Focus(
        Syntax.identitySet(),
        carries,
        Syntax.identitySet(),
        new HashMap<>(),
        Syntax.identitySet(),
        Syntax.identitySet(),
        depth);
  }

  void mark(Node code) {
    for (Node outer = code; outer != null; outer = Syntax.parent(outer)) {
      marks.add(outer);
    }
  }

  Focus pinning(Node code) {
    pinned.add(code);
    mark(code);
    return this;
  }
}
