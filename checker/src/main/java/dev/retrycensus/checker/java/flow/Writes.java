package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The expressions that give a variable a value: assignments, steps, and stores in an atomic. */
public final class Writes {
  private Writes() {}

  /** In source order. Its initializer is none of them. */
  public static List<Expression> to(Variable variable) {
    List<Expression> writes = new ArrayList<>();
    for (Expression mention : variable.mentions()) {
      if (Syntax.parent(mention) instanceof Expression write
          && target(write).filter(target -> Code.isSame(target, mention)).isPresent()) {
        writes.add(write);
      }
    }
    return writes;
  }

  /** What the node writes to, if it is a write. */
  public static Optional<Expression> target(Node node) {
    if (node instanceof AssignExpr assignment) {
      return Optional.of(assignment.getTarget());
    }
    if (node instanceof UnaryExpr unary && Updates.steps(unary)) {
      return Optional.of(unary.getExpression());
    }
    return node instanceof MethodCallExpr call
            && (Conduits.stores(call.getNameAsString())
                || call.getNameAsString().matches("(in|de)crementAndGet|getAnd(In|De)crement"))
        ? call.getScope()
        : Optional.empty();
  }

  /** The name of what a write or a declarator gives a value; empty for any other node. */
  public static String targetName(Node node) {
    return node instanceof VariableDeclarator declarator
        ? declarator.getNameAsString()
        : target(node).map(Syntax::nameOf).orElse("");
  }
}
