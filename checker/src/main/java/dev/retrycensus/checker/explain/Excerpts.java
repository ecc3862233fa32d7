package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.cite.CodeWitness;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.List;

/** How much of the code around a guard or a clamp a candidate cites. */
final class Excerpts {
  /**
   * A longer guard is cited in two parts, so that a reworded message does not break the witness.
   */
  static final int LONGEST_WHOLE = 160;

  private static final int LONGEST_BRANCH = 400;

  private Excerpts() {}

  /** An if that is short, whole; of a long one, the condition and what the branch ends with. */
  static List<Node> ofGuard(IfStmt choice, Statement branch) {
    Statement last = Branches.last(branch);
    if (Code.text(choice).length() <= LONGEST_WHOLE) {
      return Syntax.contains(choice, branch) ? List.of(choice) : List.of(choice, last);
    }
    if (isAnyExit(last) && Code.text(branch).length() <= LONGEST_BRANCH) {
      return List.of(choice.getCondition(), branch);
    }
    return Code.text(last).length() <= LONGEST_WHOLE && !last.isBlockStmt()
        ? List.of(choice.getCondition(), last)
        : List.of(choice.getCondition());
  }

  /** A clamp does nothing by itself, so it is cited with what takes its result. */
  static Node ofClamp(Expression clamp) {
    Expression whole = Syntax.largestAround(clamp);
    Node use = Syntax.parent(whole);
    return use instanceof VariableDeclarator || use instanceof ReturnStmt ? use : whole;
  }

  /** One {@code return;} among several says nothing of this guard. */
  private static boolean isAnyExit(Statement last) {
    return Code.tokens(last).size() == 2
        && CodeWitness.citing(last).filter(exit -> exit.count() > 1).isPresent();
  }
}
