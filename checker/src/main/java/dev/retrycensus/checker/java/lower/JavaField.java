package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Member;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A field, a record's component or an enum's constant. */
final class JavaField implements Field {
  private final JavaType owner;
  private final Part part;
  private final String name;
  private @Nullable Node declaration;
  private @Nullable String type;
  private @Nullable Boolean isStatic;
  private @Nullable Boolean isFinal;
  private @Nullable List<Procedure> initializers;
  private @Nullable List<Annotation> annotations;

  JavaField(JavaType owner, Part part, String name) {
    this.owner = owner;
    this.part = part;
    this.name = name;
  }

  static Optional<Field> of(Variable variable) {
    if (variable.kind() != Variable.Kind.FIELD) {
      return Optional.empty();
    }
    JavaType owner =
        variable.isOfLocalClass()
            ? JavaType.around(variable.declaration().orElseThrow())
            : JavaType.declaring(variable.home());
    return owner.field(variable.name());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Span span() {
    return new NodeSpan(declaration());
  }

  @Override
  public List<Annotation> annotations() {
    if (annotations == null) {
      annotations =
          Declarations.annotationsOf(
              declaration() instanceof VariableDeclarator
                  ? Syntax.parent(declaration())
                  : declaration() instanceof com.github.javaparser.ast.body.Parameter
                      ? declaration()
                      : null);
    }
    return annotations;
  }

  @Override
  public JavaType owner() {
    return owner;
  }

  @Override
  public String type() {
    if (type == null) {
      type =
          declaration() instanceof NodeWithType<?, ?> typed
              ? Declarations.typeName(typed.getType())
              : declaration() instanceof EnumConstantDeclaration ? owner.name() : "";
    }
    return type;
  }

  @Override
  public boolean isStatic() {
    if (isStatic == null) {
      isStatic =
          declaration() instanceof EnumConstantDeclaration
              || owner.isInterface()
              || (Syntax.parent(declaration()) instanceof FieldDeclaration field
                  && field.isStatic());
    }
    return isStatic;
  }

  @Override
  public boolean isFinal() {
    if (isFinal == null) {
      isFinal =
          !(Syntax.parent(declaration()) instanceof FieldDeclaration field)
              || field.isFinal()
              || owner.isInterface();
    }
    return isFinal;
  }

  @Override
  public OptionalInt ordinal() {
    return part.kind() == Member.Kind.ENUM_CONSTANT
        ? OptionalInt.of(owner.parts(Member.Kind.ENUM_CONSTANT).toList().indexOf(part))
        : OptionalInt.empty();
  }

  /**
   * A constant that no block mentions needs only its own value. Any other needs the class's blocks,
   * and the fields that these may change, in the order in which they are written.
   */
  @Override
  public List<Procedure> initializers() {
    if (initializers == null) {
      List<Part> blocks = owner.parts(Member.Kind.INITIALIZER).filter(Part::isStatic).toList();
      Predicate<Part> isSetUp =
          field ->
              blocks.stream()
                  .anyMatch(
                      block ->
                          field.names().stream()
                              .anyMatch(
                                  one ->
                                      block.mayMention(one)
                                          && block
                                              .syntax()
                                              .filter(code -> Syntax.mentions(code, one::equals))
                                              .isPresent()));
      boolean standsAlone =
          blocks.isEmpty()
              || ordinal().isPresent()
              || (isFinal() && initializer().isPresent() && !isSetUp.test(part));
      initializers =
          owner.parts().stream()
              .filter(
                  one ->
                      one.equals(part)
                          || (!standsAlone
                              && (blocks.contains(one)
                                  || (one.kind() == Member.Kind.FIELD
                                      && one.isStatic()
                                      && isSetUp.test(one)))))
              .map(one -> JavaProcedure.initializer(owner, one))
              .toList();
    }
    return initializers;
  }

  Part part() {
    return part;
  }

  Optional<Expression> initializer() {
    return declaration() instanceof VariableDeclarator declarator
        ? declarator.getInitializer()
        : Optional.empty();
  }

  /** Empty for an enum's constant, and for a field that cannot be parsed. */
  Optional<Variable> variable() {
    return declaration() instanceof VariableDeclarator
            || declaration() instanceof com.github.javaparser.ast.body.Parameter
        ? Optional.of(Variable.declaredBy(declaration()))
        : Optional.empty();
  }

  private Node declaration() {
    if (declaration == null) {
      Node whole = part.syntax().or(owner::header).orElseThrow();
      declaration =
          whole.getChildNodes().stream()
              .filter(
                  one ->
                      one instanceof VariableDeclarator
                          || one instanceof com.github.javaparser.ast.body.Parameter)
              .filter(one -> ((NodeWithSimpleName<?>) one).getNameAsString().equals(name))
              .findFirst()
              .orElse(whole);
    }
    return declaration;
  }

  @Override
  public String toString() {
    return owner.name() + "." + name;
  }
}
