package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A method, a constructor, a lambda or an initializer, as it is written. */
final class JavaProcedure implements Procedure {
  private static final Memo<Node, Procedure> DECLARED =
      new Memo<>(node -> new JavaProcedure(JavaType.around(node), Part.of(node), kindOf(node)));

  private final JavaType owner;
  private final Part part;
  private final Kind kind;
  private @Nullable List<Declaration.Parameter> parameters;
  private @Nullable Body body;
  private @Nullable Node node;
  private @Nullable Boolean isStatic;
  private @Nullable String resultType;
  private @Nullable List<Annotation> annotations;

  private JavaProcedure(JavaType owner, Part part, Kind kind) {
    this.owner = owner;
    this.part = part;
    this.kind = kind;
  }

  /** For a method, a constructor or a lambda. */
  static Procedure of(Node declaration) {
    return DECLARED.of(declaration);
  }

  /** For a field's declaration, an enum's constant or a block. */
  static Procedure initializer(JavaType owner, Part part) {
    return owner.remember(part, () -> new JavaProcedure(owner, part, Kind.INITIALIZER));
  }

  /** The one whose body holds the code; empty in an annotation. */
  static Optional<Procedure> around(Node code) {
    if (Branches.enclosing(code, AnnotationExpr.class::isInstance).isPresent()) {
      return Optional.empty();
    }
    return Branches.enclosing(
            code, outer -> outer instanceof LambdaExpr || outer instanceof BodyDeclaration)
        .filter(outer -> !(outer instanceof TypeDeclaration))
        .map(
            outer ->
                kindOf(outer) == Kind.INITIALIZER
                    ? initializer(JavaType.around(outer), Part.of(outer))
                    : of(outer));
  }

  private static Kind kindOf(Node node) {
    if (node instanceof ConstructorDeclaration || node instanceof CompactConstructorDeclaration) {
      return Kind.CONSTRUCTOR;
    }
    if (node instanceof LambdaExpr) {
      return Kind.LAMBDA;
    }
    return node instanceof MethodDeclaration ? Kind.METHOD : Kind.INITIALIZER;
  }

  @Override
  public String name() {
    return part.names().get(0);
  }

  @Override
  public Span span() {
    return new NodeSpan(part.syntax().or(owner::header).orElseThrow());
  }

  @Override
  public List<Annotation> annotations() {
    if (annotations == null) {
      annotations = Declarations.annotationsOf(part.syntax().orElse(null));
    }
    return annotations;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public JavaType owner() {
    return owner;
  }

  @Override
  public boolean isStatic() {
    if (isStatic == null) {
      isStatic = findStatic();
    }
    return isStatic;
  }

  private boolean findStatic() {
    return switch (kind) {
      case CONSTRUCTOR -> false;
      case INITIALIZER -> part.isStatic();
      case METHOD -> ((MethodDeclaration) node()).isStatic();
      case LAMBDA -> around(node()).filter(Procedure::isStatic).isPresent();
    };
  }

  @Override
  public boolean isPrivate() {
    return kind == Kind.LAMBDA
        || kind == Kind.INITIALIZER
        || (node() instanceof CallableDeclaration<?> callable && callable.isPrivate());
  }

  @Override
  public List<Declaration.Parameter> parameters() {
    if (parameters == null) {
      parameters = written().stream().map(Declarations::of).toList();
    }
    return parameters;
  }

  @Override
  public boolean isVarArgs() {
    return !written().isEmpty() && written().get(written().size() - 1).isVarArgs();
  }

  @Override
  public String resultType() {
    if (resultType == null) {
      resultType =
          kind == Kind.METHOD ? Declarations.typeName(((MethodDeclaration) node()).getType()) : "";
    }
    return resultType;
  }

  @Override
  public boolean hasBody() {
    return kind != Kind.METHOD || ((MethodDeclaration) node()).getBody().isPresent();
  }

  @Override
  public Body body() {
    if (body == null) {
      body = new Lowering(this, part.syntax().orElse(null)).lower();
    }
    return body;
  }

  @Override
  public boolean mayMention(String name) {
    return part.mayMention(name);
  }

  @Override
  public Optional<Point> creation() {
    Node made =
        kind == Kind.LAMBDA ? node() : owner.isLocal() ? owner.header().orElseThrow() : null;
    if (made instanceof TypeDeclaration<?> named) {
      made =
          Member.of(named).findAll(ObjectCreationExpr.class).stream()
              .filter(one -> one.getType().getName().equals(named.getName()))
              .findFirst()
              .orElse(null);
    }
    return Optional.ofNullable(made).flatMap(JavaProgram::pointOf);
  }

  private List<com.github.javaparser.ast.body.Parameter> written() {
    if (kind == Kind.INITIALIZER) {
      return List.of();
    }
    return node() instanceof NodeWithParameters<?> with ? with.getParameters() : owner.components();
  }

  private Node node() {
    if (node == null) {
      node = part.syntax().orElseThrow();
    }
    return node;
  }

  @Override
  public String toString() {
    return owner.name() + "." + (kind == Kind.LAMBDA ? "lambda" : name());
  }

  @Override
  public boolean holdsMonitorAt(Span code) {
    return kind != Kind.INITIALIZER
        && ((node() instanceof MethodDeclaration method && method.isSynchronized())
            || Branches.enclosing(NodeSpan.nodeOf(code), SynchronizedStmt.class::isInstance)
                .filter(locked -> Syntax.contains(node(), locked))
                .isPresent());
  }
}
