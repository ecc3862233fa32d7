package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says when a guard is tested at all, on the way from {@code anchor} to its next run. */
record Reach(Node anchor) {
  /** What must be true for the guard to be reached by an attempt that is retried. */
  List<String> conditions(Node guard, @Nullable Loop loop) {
    List<String> when = new ArrayList<>();
    Node inner = guard;
    for (Node outer = Syntax.parent(inner);
        outer != null && !Syntax.contains(inner, anchor);
        outer = Syntax.parent(inner)) {
      if (outer instanceof IfStmt choice && inner instanceof Statement branch && !retries(branch)) {
        boolean side = Code.isSame(choice.getThenStmt(), inner);
        Optional<Statement> other = side ? choice.getElseStmt() : Optional.of(choice.getThenStmt());
        if (other.filter(Branches::leaves).isEmpty()) {
          when.add(0, Term.spell(choice.getCondition(), side));
        }
      } else if (loop != null
          && inner instanceof CatchClause clause
          && outer instanceof TryStmt guarded
          && guarded.getCatchClauses().stream()
              .anyMatch(other -> !Code.isSame(other, clause) && escapes(other, loop))) {
        when.add(0, "the failure is " + String.join(" or ", Catches.caughtBy(clause)));
      }
      inner = outer;
    }
    return when;
  }

  /** Whether a clause goes round again with no exit of its own. */
  private static boolean escapes(CatchClause clause, Loop loop) {
    return !loop.alwaysLeaves(clause.getBody()) && Branches.within(clause, IfStmt.class).isEmpty();
  }

  private boolean retries(Statement branch) {
    return Syntax.isLoop(anchor)
        && (Guards.waits(branch) || !Branches.within(branch, ContinueStmt.class).isEmpty());
  }
}
