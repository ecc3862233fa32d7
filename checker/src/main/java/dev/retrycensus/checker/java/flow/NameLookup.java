package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the variable that a name refers to, by Java's rules of scope. */
final class NameLookup {
  private static final Memo<Expression, Optional<Variable>> VARIABLE =
      new Memo<>(NameLookup::resolve);
  private static final Memo<MethodCallExpr, Optional<Variable>> PROPERTY =
      new Memo<>(NameLookup::behindGetter);

  private NameLookup() {}

  static Optional<Variable> variable(Expression reference) {
    return reference.isNameExpr() || reference.isFieldAccessExpr()
        ? VARIABLE.of(reference, Optional.empty())
        : Optional.empty();
  }

  static Optional<Variable> property(MethodCallExpr getter) {
    return getter.getArguments().isEmpty()
        ? PROPERTY.of(getter, Optional.empty())
        : Optional.empty();
  }

  static Optional<Variable> field(TypeName type, String name) {
    for (Member header : type.ancestry()) {
      for (Member field : TypeLookup.declaredIn(header, Member.Kind.FIELD, name)) {
        return Optional.of(Variable.field(name, field));
      }
      if (header.type().kind() == TypeOutline.Kind.RECORD
          && header.syntax().orElse(null) instanceof RecordDeclaration components
          && components.getParameterByName(name).isPresent()) {
        return Optional.of(Variable.field(name, header));
      }
    }
    return Optional.empty();
  }

  /** What a bare name means at this place, if it is declared in sight. */
  static Optional<Variable> named(String name, Node use) {
    for (Node scope = Syntax.parent(use); scope != null; scope = Syntax.parent(scope)) {
      Node declaration = opensScope(scope) ? declaredIn(scope, name, use) : null;
      if (declaration != null) {
        return Optional.of(Variable.declaredBy(declaration));
      }
    }
    for (TypeName type : TypeLookup.inScope(use, name)) {
      Optional<Variable> field = field(type, name);
      if (field.isPresent()) {
        return field;
      }
    }
    return Optional.empty();
  }

  private static Optional<Variable> resolve(Expression reference) {
    String name = Syntax.nameOf(reference);
    if (!(reference instanceof FieldAccessExpr access)) {
      return Optional.of(
          named(name, reference).orElseGet(() -> Variable.foreign(name, Member.of(reference))));
    }
    Expression owner = access.getScope();
    Optional<Variable> found = owner.isThisExpr() ? ofInnerClass(access) : Optional.empty();
    // Finding the owner's type parses its declaration, which a file on its own can mostly spare.
    JavaFile file = Member.of(access).file();
    if (found.isEmpty()
        && (file.workspace().isPresent()
            || !file.declaring(name).isEmpty()
            || owner.isThisExpr())) {
      found = Program.typeOf(owner).flatMap(type -> field(type, name));
    }
    return Optional.of(found.orElseGet(() -> Variable.foreign(name, Member.of(access))));
  }

  private static Optional<Variable> behindGetter(MethodCallExpr getter) {
    List<CallableDeclaration<?>> callees = Program.callees(getter);
    if (callees.isEmpty()) {
      String name = getter.getNameAsString();
      return CallLookup.receivers(getter).stream()
          .flatMap(type -> field(type, Names.property(name)).or(() -> field(type, name)).stream())
          .findFirst();
    }
    return callees
        .get(0)
        .asMethodDeclaration()
        .getBody()
        .filter(body -> body.getStatements().size() == 1)
        .flatMap(body -> body.getStatement(0).toReturnStmt())
        .flatMap(ReturnStmt::getExpression)
        .flatMap(Program::variable)
        .filter(variable -> variable.kind() == Variable.Kind.FIELD);
  }

  private static Optional<Variable> ofInnerClass(FieldAccessExpr access) {
    for (Node scope = access; scope != null; scope = Syntax.parent(scope)) {
      Node found =
          scope instanceof ObjectCreationExpr || scope instanceof TypeDeclaration
              ? declaredIn(scope, access.getNameAsString(), access)
              : null;
      if (found != null) {
        return Optional.of(Variable.declaredBy(found));
      }
    }
    return Optional.empty();
  }

  private static boolean opensScope(Node node) {
    return node instanceof BlockStmt
        || node instanceof SwitchEntry
        || node instanceof ForStmt
        || node instanceof ForEachStmt
        || node instanceof TryStmt
        || node instanceof CatchClause
        || node instanceof NodeWithParameters
        || node instanceof ObjectCreationExpr
        || node instanceof TypeDeclaration;
  }

  private static @Nullable Node declaredIn(Node scope, String name, Node use) {
    for (Node child : scope.getChildNodes()) {
      if (child instanceof Parameter parameter && parameter.getNameAsString().equals(name)) {
        return parameter;
      }
      Node inner = child instanceof ExpressionStmt statement ? statement.getExpression() : child;
      List<VariableDeclarator> declarators = List.of();
      if (inner instanceof FieldDeclaration field) {
        declarators = field.getVariables();
      } else if (inner instanceof VariableDeclarationExpr locals
          && Syntax.begin(locals).isBefore(Syntax.begin(use))) {
        declarators = locals.getVariables();
      }
      for (VariableDeclarator declarator : declarators) {
        if (declarator.getNameAsString().equals(name)) {
          return declarator;
        }
      }
    }
    return null;
  }
}
