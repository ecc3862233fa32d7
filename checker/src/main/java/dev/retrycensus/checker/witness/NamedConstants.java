package dev.retrycensus.checker.witness;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.TextBlockLiteralExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.flow.Constants;
import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.flow.Variable;
import dev.retrycensus.checker.source.Code;
import dev.retrycensus.checker.source.Import;
import dev.retrycensus.checker.source.JavaFile;
import dev.retrycensus.checker.source.Member;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.TypeOutline;
import dev.retrycensus.checker.source.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the declarations whose values a piece of code relies on. */
final class NamedConstants {
  private final Workspace workspace;

  NamedConstants(Workspace workspace) {
    this.workspace = workspace;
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
    if (variable.kind() == Variable.Kind.FOREIGN) {
      return Names.isUpperCase(variable.name())
          ? elsewhere(variable.name(), name)
          : Optional.empty();
    }
    boolean fixed =
        variable.kind() == Variable.Kind.LOCAL
            ? variable.mentions().stream().noneMatch(NamedConstants::isWritten)
            : Names.isUpperCase(variable.name()) || Constants.isConstant(name);
    return variable
        .declaration()
        .filter(declaration -> fixed && declaration instanceof VariableDeclarator)
        .map(VariableDeclarator.class::cast);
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

  /** There is no class path, so the imports and the package have to single one out. */
  private Optional<VariableDeclarator> elsewhere(String name, Expression use) {
    Member user = Member.of(use);
    List<Member> fields =
        workspace.mentioning(SourceFile.Role.PRODUCTION, name::equals).stream()
            .flatMap(file -> workspace.java(file).declaring(Member.Kind.FIELD, name).stream())
            .filter(field -> isMeant(field, use, user))
            .toList();
    return fields.size() == 1 ? Pins.declarator(fields.get(0), name) : Optional.empty();
  }

  private static boolean isMeant(Member field, Expression use, Member user) {
    String owner = field.type().name();
    if (use instanceof FieldAccessExpr access) {
      return Syntax.nameOf(access.getScope()).equals(owner) && isVisible(field, user.file());
    }
    for (TypeOutline type = user.type(); type != null; type = type.outer()) {
      if (type.supertypes().contains(owner) && isVisible(field, user.file())) {
        return true;
      }
    }
    return user.file().imports().stream()
        .filter(Import::isStatic)
        .filter(imported -> imported.last().equals("*") || field.names().contains(imported.last()))
        .anyMatch(imported -> imported.qualifier().equals(qualifiedOwner(field)));
  }

  private static boolean isVisible(Member field, JavaFile from) {
    String home = field.file().packageName();
    String outermost = field.type().symbol().split("\\.", -1)[0];
    return from.imports().stream()
        .filter(imported -> imported.last().equals(outermost))
        .findFirst()
        .map(imported -> imported.qualifier().equals(home))
        .orElseGet(() -> from.packageName().equals(home) || from.refersTo(home));
  }

  private static String qualifiedOwner(Member field) {
    return field.file().packageName() + "." + field.type().symbol();
  }
}
