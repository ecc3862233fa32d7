package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.TypeOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What a name refers to, as far as its own file can tell without types. */
public final class Variable {
  /** Where it is declared. */
  public enum Kind {
    LOCAL,
    PARAMETER,
    /** A field of a type in this file. */
    FIELD,
    /** Inherited, imported, another object's, or behind a getter. Followed within one member. */
    FOREIGN
  }

  private final String name;
  private final Kind kind;
  private final Member home;
  private final @Nullable Node local;

  private Variable(String name, Kind kind, Member home, @Nullable Node local) {
    this.name = name;
    this.kind = kind;
    this.home = home;
    this.local = local;
  }

  /** The variable that a name or a field access refers to; empty for any other expression. */
  public static Optional<Variable> of(Expression reference) {
    Expression bare = Syntax.bare(reference);
    if (bare instanceof NameExpr name) {
      Node declaration = localDeclaration(name);
      return Optional.of(
          declaration != null
              ? declaredBy(declaration)
              : fieldOrForeign(name.getNameAsString(), Member.of(name), ""));
    }
    if (bare instanceof FieldAccessExpr access) {
      String type = Syntax.isTypeName(access.getScope()) ? Syntax.nameOf(access.getScope()) : "";
      Node inner = access.getScope().isThisExpr() ? innerClassField(access) : null;
      return Optional.of(
          inner != null
              ? declaredBy(inner)
              : fieldOrForeign(access.getNameAsString(), Member.of(access), type));
    }
    return Optional.empty();
  }

  /** The variable of a {@link Parameter} or a {@link VariableDeclarator}. */
  public static Variable declaredBy(Node declaration) {
    Member member = Member.of(declaration);
    if (declaration instanceof Parameter parameter) {
      return new Variable(parameter.getNameAsString(), Kind.PARAMETER, member, declaration);
    }
    String name = ((VariableDeclarator) declaration).getNameAsString();
    if (Syntax.parent(declaration) instanceof FieldDeclaration field) {
      return new Variable(name, Kind.FIELD, member, field.hasParentNode() ? declaration : null);
    }
    return new Variable(name, Kind.LOCAL, member, declaration);
  }

  /** What a getter or a record's accessor of this name gives, in one member. */
  static Variable foreign(String name, Member member) {
    return new Variable(name, Kind.FOREIGN, member, null);
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  /** Whether it keeps its value from one call to the next. */
  public boolean outlivesCall() {
    return kind == Kind.FIELD || kind == Kind.FOREIGN;
  }

  /** Its {@link Parameter} or {@link VariableDeclarator}. */
  public Optional<Node> declaration() {
    if (local != null || kind == Kind.FOREIGN) {
      return Optional.ofNullable(local);
    }
    for (VariableDeclarator declarator : home.findAll(VariableDeclarator.class)) {
      if (declarator.getNameAsString().equals(name) && isSameAs(declaredBy(declarator))) {
        return Optional.of(declarator);
      }
    }
    return Optional.empty();
  }

  public Optional<Expression> initializer() {
    return declaration().orElse(null) instanceof VariableDeclarator declarator
        ? declarator.getInitializer()
        : Optional.empty();
  }

  /** Its type as written; empty where the file does not say. */
  public String typeName() {
    Node declaration = declaration().orElse(null);
    if (declaration instanceof VariableDeclarator declarator) {
      return declarator.getTypeAsString();
    }
    return declaration instanceof Parameter parameter ? parameter.getTypeAsString() : "";
  }

  /** Every mention of it, reading or writing. For a field this parses the members that name it. */
  public List<Expression> mentions() {
    return mentions(token -> true);
  }

  /** Every mention that changes it, and some that do not. Spares the members that only read it. */
  List<Expression> possibleUpdates() {
    Tokens tokens = home.file().tokens();
    return mentions(token -> TokenStatement.mayUpdate(tokens, token));
  }

  private List<Expression> mentions(IntPredicate worthParsing) {
    boolean fileWide = kind == Kind.FIELD && local == null;
    Object key = List.of(name, kind, home, Optional.ofNullable(local).map(Syntax::end));
    List<Expression> mentions = new ArrayList<>();
    for (Member member : fileWide ? home.file().mentioning(name, worthParsing) : List.of(home)) {

      mentions.addAll(
          member.remember(
              key,
              () ->
                  member.findAll(Expression.class).stream().filter(this::isMentionedBy).toList()));
    }
    return mentions;
  }

  private boolean isMentionedBy(Expression expression) {
    if (expression instanceof MethodCallExpr call) {
      return kind == Kind.FOREIGN && call.getNameAsString().equals(name);
    }
    return (expression instanceof NameExpr || expression instanceof FieldAccessExpr)
        && Syntax.nameOf(expression).equals(name)
        && of(expression).filter(this::isSameAs).isPresent();
  }

  public boolean isSameAs(Variable other) {
    return name.equals(other.name)
        && kind == other.kind
        && Code.isSame(home, other.home)
        && Code.isSame(local, other.local);
  }

  private static Variable fieldOrForeign(String name, Member user, String qualifier) {
    Member best = null;
    for (Member field : user.file().declaring(Member.Kind.FIELD, name)) {
      boolean fits = qualifier.isEmpty() || field.type().name().equals(qualifier);
      if (fits && (best == null || distance(user, field) < distance(user, best))) {
        best = field;
      }
    }
    return best == null ? foreign(name, user) : new Variable(name, Kind.FIELD, best, null);
  }

  /** How many types lie between a member and a field; a type elsewhere in the file comes last. */
  private static int distance(Member user, Member field) {
    int steps = 0;
    for (TypeOutline type = user.type(); type != null; type = type.outer()) {
      if (Code.isSame(type, field.type())) {
        return steps;
      }
      steps++;
    }
    return Integer.MAX_VALUE;
  }

  private static @Nullable Node innerClassField(FieldAccessExpr access) {
    for (Node scope = access; scope != null; scope = Syntax.parent(scope)) {
      if (scope instanceof ObjectCreationExpr || scope instanceof TypeDeclaration) {
        Node found = declaredIn(scope, access.getNameAsString(), access);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable Node localDeclaration(NameExpr use) {
    for (Node scope = Syntax.parent(use); scope != null; scope = Syntax.parent(scope)) {
      Node found = opensScope(scope) ? declaredIn(scope, use.getNameAsString(), use) : null;
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static boolean opensScope(Node node) {
    return node instanceof BlockStmt
        || node instanceof SwitchEntry
        || node instanceof ForStmt
        || node instanceof ForEachStmt
        || node instanceof TryStmt
        || node instanceof CatchClause
        || node instanceof LambdaExpr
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
