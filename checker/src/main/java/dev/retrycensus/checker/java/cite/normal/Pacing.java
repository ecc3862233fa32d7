package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;

/** Tells code that may bear on when a retry goes on from code that is only its operation. */
final class Pacing {
  private static final int MAX_DEPTH = 3;

  private Pacing() {}

  /**
   * Whether the code, or a method of its class that it calls, waits, interrupts, changes an amount
   * or throws by one.
   */
  static boolean isIn(Node code) {
    return isIn(code, MAX_DEPTH);
  }

  /** A call that only logs, counts for a dashboard or traces. */
  static boolean onlyReports(MethodCallExpr call) {
    if (Calls.makesText(call)) {
      return true;
    }
    if (!Branches.isDiscarded(call)
        || Operations.waits(call)
        || Write.variableOf(call)
            .filter(variable -> variable.typeName().startsWith("Atomic"))
            .isPresent()) {
      return false;
    }
    Expression part = call;
    for (;
        part instanceof MethodCallExpr link && link.getScope().isPresent();
        part = link.getScope().get()) {
      if (BoundWords.reports(Syntax.receiverName(link), link.getNameAsString())) {
        return true;
      }
    }
    return false;
  }

  /** The name of a count, a time, a limit or something else about retries. */
  static boolean bearsOnRetry(String name) {
    return BoundWords.isSetting(name)
        || Names.counts(name)
        || Names.countsAttempts(name)
        || BoundWords.runsOut(name);
  }

  static boolean isOnThis(MethodCallExpr call) {
    return call.getScope().filter(scope -> !scope.isThisExpr() && !scope.isSuperExpr()).isEmpty();
  }

  private static boolean isIn(Node code, int depth) {
    for (Node node : Branches.within(code, Node.class)) {
      if (node instanceof MethodCallExpr call
          && (Operations.waits(call)
              || call.getNameAsString().equals("interrupt")
              || Operations.assertsCount(call)
              || BoundWords.resets(call.getNameAsString())
              || (depth > 0
                  && isOnThis(call)
                  && Program.callees(call).stream()
                      .anyMatch(
                          callee -> Operations.isSmall(callee) && isIn(callee, depth - 1))))) {
        return true;
      }
      if (Write.at(node)
              .flatMap(Write::variable)
              .filter(
                  variable ->
                      TypeNames.isAmount(variable.typeName())
                          && (variable.outlivesCall()
                              ? bearsOnRetry(variable.name())
                              : !Branches.isFunction(code)))
              .isPresent()
          || (node instanceof ThrowStmt thrown && Operations.dependsOnAmount(thrown))) {
        return true;
      }
    }
    return false;
  }
}
