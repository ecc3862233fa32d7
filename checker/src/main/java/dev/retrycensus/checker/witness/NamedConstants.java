package dev.retrycensus.checker.witness;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.TextBlockLiteralExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Declarations;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the declarations whose values a piece of code relies on. */
final class NamedConstants {
  private final Declarations declarations;

  NamedConstants(Workspace workspace) {
    this.declarations = new Declarations(workspace);
  }

  /** Those that the code names itself, in order; they may name others. */
  List<VariableDeclarator> in(Node code) {
    List<VariableDeclarator> found = new ArrayList<>();
    for (Node node : Code.descendants(code)) {
      if (node instanceof Expression name && (name.isNameExpr() || name.isFieldAccessExpr())) {
        Variable.of(name)
            .flatMap(variable -> fixedDeclaration(variable, name))
            .filter(declarator -> !Syntax.contains(code, declarator))
            .filter(NamedConstants::isWorthPinning)
            .ifPresent(found::add);
      }
    }
    return found;
  }

  private Optional<VariableDeclarator> fixedDeclaration(Variable variable, Expression name) {
    boolean fixed =
        variable.kind() == Variable.Kind.LOCAL
            ? variable.mentions().stream().noneMatch(NamedConstants::isWritten)
            : Names.isUpperCase(variable.name()) || Constants.isConstant(name);
    return fixed
        ? declarations
            .variable(name)
            .filter(VariableDeclarator.class::isInstance)
            .map(VariableDeclarator.class::cast)
        : Optional.empty();
  }

  private static boolean isWritten(Expression mention) {
    Node use = Syntax.parent(mention);
    return use instanceof UnaryExpr
        || (use instanceof AssignExpr assignment && Code.isSame(assignment.getTarget(), mention));
  }

  /** Loggers, locks and messages set no limit, and a pin on them would only be noise. */
  private static boolean isWorthPinning(VariableDeclarator declarator) {
    Expression value = declarator.getInitializer().orElse(null);
    if (value == null) {
      return false;
    }
    List<Node> parts = Code.descendants(value);
    return parts.stream().noneMatch(NamedConstants::isProse)
        && (Constants.isConstant(value)
            || (Names.isUpperCase(declarator.getNameAsString())
                && parts.stream().anyMatch(NamedConstants::isNumber)));
  }

  private static boolean isProse(Node node) {
    return node instanceof TextBlockLiteralExpr
        || (node instanceof StringLiteralExpr text && text.getValue().contains(" "));
  }

  private static boolean isNumber(Node node) {
    return node instanceof IntegerLiteralExpr
        || node instanceof LongLiteralExpr
        || node instanceof DoubleLiteralExpr;
  }
}
