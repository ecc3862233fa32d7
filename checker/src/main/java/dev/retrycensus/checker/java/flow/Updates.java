package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.stmt.ForEachStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How variables change. */
public final class Updates {
  private Updates() {}

  /** The expressions that step a variable up: {@code n++}, {@code n += 1}, {@code n = n + 1}. */
  public static List<Expression> increments(Variable variable) {
    List<Expression> found = new ArrayList<>();
    for (Expression mention : variable.possibleUpdates()) {
      stepAt(mention, variable, true).ifPresent(found::add);
    }
    return found;
  }

  public static boolean isDecremented(Variable variable) {
    return variable.possibleUpdates().stream()
        .anyMatch(m -> stepAt(m, variable, false).isPresent());
  }

  /** Every value that the variable is given, by its initializer or by a plain assignment. */
  public static List<Expression> assignedValues(Variable variable) {
    List<Expression> values = new ArrayList<>();
    variable.initializer().ifPresent(values::add);
    for (Expression mention : variable.possibleUpdates()) {
      if (Syntax.parent(mention) instanceof AssignExpr assignment
          && assignment.getOperator() == AssignExpr.Operator.ASSIGN
          && Code.isSame(assignment.getTarget(), mention)) {
        values.add(assignment.getValue());
      }
    }
    return values;
  }

  /** Whether the expression is a string, or is joined to one. */
  public static boolean isText(Expression expression) {
    Expression bare = Syntax.bare(expression);
    if (bare instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS) {
      return Syntax.operands(sum).stream().anyMatch(Updates::isText);
    }
    return bare.isStringLiteralExpr() || bare.isTextBlockLiteralExpr();
  }

  /** {@code ++} or {@code --}, on either side. */
  public static boolean steps(UnaryExpr unary) {
    return unary.getOperator().asString().length() == 2;
  }

  public static boolean stepsUp(UnaryExpr unary) {
    return unary.getOperator().asString().equals("++");
  }

  /** Whether a larger right side makes for a larger result. */
  static boolean keepsOrder(AssignExpr.Operator operator) {
    return switch (operator) {
      case ASSIGN, PLUS, MULTIPLY, LEFT_SHIFT -> true;
      default -> false;
    };
  }

  /** Whether a mention of a local can see what a store put there: later on, or next time round. */
  public static boolean mayReadAfter(Expression mention, Expression store, Variable local) {
    if (Syntax.begin(mention).isAfter(Syntax.end(store))) {
      return true;
    }
    Node declaration = local.declaration().orElseThrow();
    for (Node outer = Syntax.parent(store); outer != null; outer = Syntax.parent(outer)) {
      boolean runsAgain = outer instanceof LambdaExpr || outer instanceof MethodDeclaration;
      if (runsAgain && !Syntax.contains(outer, declaration)) {
        return true;
      }
      if (Syntax.isLoop(outer) && Syntax.contains(outer, mention)) {
        Node fresh = outer instanceof ForEachStmt ? outer : ((NodeWithBody<?>) outer).getBody();
        if (!Syntax.contains(fresh, declaration)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Optional<Expression> stepAt(Expression mention, Variable variable, boolean up) {
    Node parent = Syntax.parent(mention);
    if (parent instanceof Expression element && element.isArrayAccessExpr()) {
      boolean holder = Code.isSame(element.asArrayAccessExpr().getName(), mention);
      return holder ? stepAt(element, variable, up) : Optional.empty();
    }
    boolean steps = false;
    if (parent instanceof UnaryExpr unary) {
      steps = steps(unary) && stepsUp(unary) == up;
    } else if (parent instanceof MethodCallExpr call && Syntax.argumentIndex(call, mention) < 0) {
      steps = Words.of(call.getNameAsString()).has(up ? "increment" : "decrement");
    } else if (parent instanceof AssignExpr assignment
        && Code.isSame(assignment.getTarget(), mention)) {
      steps =
          assignment.getOperator() == AssignExpr.Operator.ASSIGN
              ? addsOne(assignment.getValue(), variable, up)
              : assignment.getOperator().asString().equals(up ? "+=" : "-=")
                  && isOne(assignment.getValue());
    }
    return steps && parent instanceof Expression step ? Optional.of(step) : Optional.empty();
  }

  /** Looks anywhere in the value, so that {@code n = min(n + 1, 50)} counts too. */
  private static boolean addsOne(Expression value, Variable variable, boolean up) {
    for (Node node : Code.descendants(value)) {
      if (node instanceof BinaryExpr sum
          && sum.getOperator().asString().equals(up ? "+" : "-")
          && isOne(sum.getRight())
          && Variable.of(sum.getLeft()).filter(variable::isSameAs).isPresent()) {
        return true;
      }
    }
    return false;
  }

  public static boolean isOne(Expression expression) {
    return expression.isLiteralExpr() && Constants.valueOf(expression).orElse(0) == 1;
  }
}
