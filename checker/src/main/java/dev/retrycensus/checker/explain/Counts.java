package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.eval.Driver;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.Set;

/** Tells a comparison of attempts with their limit from any other. */
final class Counts {
  private static final Set<String> LIMITING = Words.set("max maximum limit threshold");

  private final Set<String> counterNames;

  /** The names are those under which the site's own counter reaches it. */
  Counts(Set<String> counterNames) {
    this.counterNames = counterNames;
  }

  boolean countsDown(Term.Order order, Guard guard) {
    if (!Counting.countsDown(order.big()) || !Constants.isConstant(order.small())) {
      return false;
    }
    return Driver.counterIn(order.big())
        .filter(
            left ->
                counterNames.contains(Syntax.nameOf(left))
                    || Names.speaksOfRetry(Syntax.nameOf(left))
                    || changesInLoop(left, guard))
        .isPresent();
  }

  boolean countsUp(Term.Order order, Guard guard) {
    Expression limit = Syntax.bare(order.big());
    Expression count = Driver.counterIn(order.small()).orElse(null);
    if (count == null || !mayBeLimit(limit)) {
      return false;
    }
    String name = Syntax.nameOf(count);
    if (Words.of(name).hasAny(LIMITING) || Names.timing(name) != Timing.NONE) {
      return false;
    }
    return counterNames.contains(name)
        || Counting.of(order.small()) == Counting.NAMED
        || limitsRetries(Syntax.nameOf(Syntax.holder(limit)))
        || (Counting.of(count).atLeast(Counting.STEPPED) && changesInLoop(count, guard));
  }

  boolean mayBeLimit(Expression limit) {
    return !limit.isNullLiteralExpr()
        && !limit.isUnaryExpr()
        && !LimitSources.isEndless(limit)
        && (!limit.isLiteralExpr() || Constants.valueOf(limit).orElse(0) >= 1)
        && !counterNames.contains(Code.text(limit))
        && Variable.of(Syntax.holder(limit))
            .filter(v -> !Updates.increments(v).isEmpty())
            .isEmpty();
  }

  /** {@code maxRetries}, {@code RETRY_LIMIT}, {@code attempts}; not {@code retryCode}. */
  private static boolean limitsRetries(String name) {
    Words words = Words.of(name);
    return Names.speaksOfRetry(name)
        && Names.timing(name) == Timing.NONE
        && (words.hasAny(LIMITING) || words.last().matches("count|times|retries|attempts|tries"));
  }

  /** A count with a neutral name counts attempts only in a loop that can end early, or waits. */
  private static boolean changesInLoop(Expression count, Guard guard) {
    Statement loop = guard.loop();
    return loop != null
        && Variable.of(count).stream()
            .flatMap(variable -> Writes.to(variable).stream())
            .anyMatch(write -> Syntax.contains(loop, write))
        && (Guards.waits(loop)
            || Branches.within(loop, Node.class).stream()
                .anyMatch(
                    node ->
                        node instanceof CatchClause
                            || node instanceof ReturnStmt
                            || node instanceof BreakStmt));
  }
}
