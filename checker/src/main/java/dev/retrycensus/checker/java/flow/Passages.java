package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.retrycensus.checker.java.index.Code;

/** The kinds of syntax through which a value passes outwards unchanged. */
final class Passages {
  private Passages() {}

  /** Whether the outer expression has the value of the inner one, or grows with it. */
  static boolean carries(Expression outer, Expression inner) {
    if (outer instanceof AssignExpr assignment) {
      return Code.isSame(assignment.getValue(), inner)
          ? Updates.keepsOrder(assignment.getOperator())
          : assignment.getOperator() != AssignExpr.Operator.ASSIGN;
    }
    if (outer instanceof ConditionalExpr choice) {
      return !Code.isSame(choice.getCondition(), inner);
    }
    if (outer instanceof ArrayAccessExpr element) {
      return Code.isSame(element.getName(), inner);
    }
    return outer instanceof EnclosedExpr
        || outer instanceof CastExpr
        || outer instanceof ArrayInitializerExpr
        || outer instanceof ArrayCreationExpr
        || (outer instanceof UnaryExpr unary && Updates.steps(unary));
  }

  /** Whether the statement hands its expression out of a method, lambda or switch. */
  static boolean givesResult(Node statement) {
    Node outer = Syntax.parent(statement);
    return statement instanceof ReturnStmt
        || statement instanceof YieldStmt
        || (statement instanceof ExpressionStmt
            && (outer instanceof LambdaExpr
                || (outer instanceof SwitchEntry entry
                    && entry.getType() == SwitchEntry.Type.EXPRESSION
                    && Syntax.parent(entry) instanceof SwitchExpr)));
  }
}
