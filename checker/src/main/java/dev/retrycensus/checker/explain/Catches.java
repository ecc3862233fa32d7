package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.List;
import java.util.stream.Stream;

/** What the catch clauses in a loop take. */
final class Catches {
  private Catches() {}

  /** Whether a catch clause within the loop surely takes the exception, and stays in the loop. */
  static boolean isCaught(ThrowStmt thrown, Loop loop) {
    String type = Calls.calledName(Syntax.bare(thrown.getExpression()));
    for (Node outer = thrown;
        outer != null && !Code.isSame(outer, loop.statement());
        outer = Syntax.parent(outer)) {
      if (outer instanceof TryStmt guarded && Syntax.contains(guarded.getTryBlock(), thrown)) {
        for (CatchClause clause : guarded.getCatchClauses()) {
          if (caughtBy(clause).stream()
              .anyMatch(name -> name.equals(type) || name.matches("Exception|Throwable"))) {
            return Branches.within(clause, ThrowStmt.class).isEmpty()
                && !loop.alwaysLeaves(clause.getBody());
          }
        }
      }
    }
    return false;
  }

  /** The simple names of the types that a clause catches. */
  static List<String> caughtBy(CatchClause clause) {
    return Stream.of(clause.getParameter().getTypeAsString().split("\\|", -1))
        .map(type -> type.strip().replaceFirst(".*\\.", ""))
        .distinct()
        .toList();
  }
}
