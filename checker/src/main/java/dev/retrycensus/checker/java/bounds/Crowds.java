package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Memo;

/**
 * Tells a site that shares its retry with too many others. The slice of each would hold them all,
 * so the cost would grow with the square of their number. Only generated code is like that.
 */
final class Crowds {
  private static final int MOST_WAITS = 32;
  static final String WHY = "its retry has more than " + MOST_WAITS + " waits";

  private static final Memo<Node, Boolean> CROWDED =
      new Memo<>(
          code ->
              Branches.within(code, MethodCallExpr.class).stream().filter(Operations::waits).count()
                  > MOST_WAITS);

  private Crowds() {}

  /** By the loop around it or, without one, by its function. */
  static boolean isInOne(Node site) {
    return Branches.enclosing(site, outer -> Syntax.isLoop(outer) || Branches.isFunction(outer))
        .map(around -> Syntax.isLoop(site) ? site : around)
        .filter(CROWDED::of)
        .isPresent();
  }

  /** A normal form is made of the whole function, whatever loops that has. */
  static boolean sharesAFunctionWithOne(Node site) {
    return Branches.function(site).filter(CROWDED::of).isPresent();
  }
}
