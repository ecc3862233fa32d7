package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Optional;

/** Cites code, with as much around it as it takes to show a guard or a clamp. */
public final class Citations {
  /**
   * A longer guard is cited in two parts, so that a reworded message does not break the witness.
   */
  public static final int LONGEST_WHOLE = 160;

  private static final int LONGEST_BRANCH = 400;

  private Citations() {}

  /** An if that is short, whole; of a long one, the condition and what the branch ends with. */
  public static List<Node> ofGuard(IfStmt choice, Statement branch) {
    Statement last = Branches.last(branch);
    if (Code.text(choice).length() <= LONGEST_WHOLE) {
      return Syntax.contains(choice, branch) ? List.of(choice) : List.of(choice, last);
    }
    if (isAmbiguousExit(last) && Code.text(branch).length() <= LONGEST_BRANCH) {
      return List.of(choice.getCondition(), branch);
    }
    return Code.text(last).length() <= LONGEST_WHOLE && !last.isBlockStmt()
        ? List.of(choice.getCondition(), last)
        : List.of(choice.getCondition());
  }

  /** A clamp does nothing by itself, so it is cited with what takes its result. */
  public static Node ofClamp(Expression clamp) {
    Expression whole = Syntax.largestAround(clamp);
    Node use = Syntax.parent(whole);
    return use instanceof VariableDeclarator || use instanceof ReturnStmt ? use : whole;
  }

  /**
   * A bare {@code return;} or {@code break;} that the member has several of identifies no guard.
   */
  private static boolean isAmbiguousExit(Statement last) {
    return last.getChildNodes().isEmpty()
        && CodeWitness.citing(last).filter(exit -> exit.count() > 1).isPresent();
  }

  /** Cites the node, or else the smallest piece around it that can be cited. */
  public static Optional<Citation> of(Node node) {
    for (Node outer = node; outer != null; outer = Syntax.parent(outer)) {
      Optional<Witness> witness = CodeWitness.citing(outer);
      if (witness.isPresent()) {
        return Optional.of(
            new Citation(witness.get(), Member.of(node).file().path(), Syntax.begin(outer).line));
      }
    }
    return Optional.empty();
  }

  /** Cites a call without the bodies of the functions that it is handed. */
  public static Optional<Citation> ofOutline(Node call) {
    return CodeWitness.outlining(call)
        .map(
            witness ->
                new Citation(witness, Member.of(call).file().path(), Syntax.begin(call).line))
        .or(() -> of(call));
  }
}
