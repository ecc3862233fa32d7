package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Modifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** A local, a parameter or a field. Two are equal if they have one declaration. */
public final class Variable {

  /** Where it is declared. */
  public enum Kind {
    LOCAL,
    PARAMETER,
    /** A field or a record component. */
    FIELD,
    /** Declared out of sight, or behind a getter. It is followed by its name, within one member. */
    FOREIGN
  }

  private static final Memo<Node, String> ELEMENT_TYPE =
      new Memo<>(
          declaration -> Code.type(((NodeWithType<?, ?>) declaration).getType().getElementType()));

  private static final Memo<Node, String> TYPE =
      new Memo<>(declaration -> Code.typeOf((NodeWithType<?, ?>) declaration));

  private final String name;
  private final Kind kind;
  private final Member home;

  /** Null where the member is the declaration, which is then not parsed until it is needed. */
  private final @Nullable Node local;

  private @Nullable Node parsed;

  private Variable(String name, Kind kind, Member home, @Nullable Node local) {
    this.name = name;
    this.kind = kind;
    this.home = home;
    this.local = local;
  }

  /** The variable of a {@link Parameter} or a {@link VariableDeclarator}. */
  public static Variable declaredBy(Node declaration) {
    Member member = Member.of(declaration);
    String name = ((NodeWithSimpleName<?>) declaration).getNameAsString();
    Node owner = declaration.getParentNode().orElseThrow();
    if (owner instanceof FieldDeclaration || owner instanceof RecordDeclaration) {
      return new Variable(name, Kind.FIELD, member, owner.hasParentNode() ? declaration : null);
    }
    return new Variable(
        name, declaration instanceof Parameter ? Kind.PARAMETER : Kind.LOCAL, member, declaration);
  }

  static Variable field(String name, Member declaration) {
    return new Variable(name, Kind.FIELD, declaration, null);
  }

  static Variable foreign(String name, Member user) {
    return new Variable(name, Kind.FOREIGN, user, null);
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  /** The member that declares it. */
  public Member home() {
    return home;
  }

  /** Whether it keeps its value from one call to the next. */
  public boolean outlivesCall() {
    return kind == Kind.FIELD || kind == Kind.FOREIGN;
  }

  /** Its {@link Parameter} or {@link VariableDeclarator}. */
  public Optional<Node> declaration() {
    if (local != null || kind == Kind.FOREIGN || parsed != null) {
      return Optional.ofNullable(local == null ? parsed : local);
    }
    for (Node part : home.syntax().map(Node::getChildNodes).orElse(List.of())) {
      if ((part instanceof VariableDeclarator || part instanceof Parameter)
          && ((NodeWithSimpleName<?>) part).getNameAsString().equals(name)) {
        parsed = part;
        return Optional.of(part);
      }
    }
    return Optional.empty();
  }

  public Optional<Expression> initializer() {
    return declaration().orElse(null) instanceof VariableDeclarator declarator
        ? declarator.getInitializer()
        : Optional.empty();
  }

  /** Its type as written; empty where the code does not say. */
  public String typeName() {
    return declaration().map(TYPE::of).orElse("");
  }

  /** The type of its value or, for an array, of each element. */
  public String elementType() {
    return declaration().map(ELEMENT_TYPE::of).orElse("");
  }

  /** The unit that its name states. */
  public @Nullable TimeUnit unit() {
    return Names.unit(name);
  }

  public Optional<TypeName> type() {
    if (!(declaration().orElse(null) instanceof NodeWithType<?, ?> typed)
        || typed.getType().isUnknownType()) {
      return Optional.empty();
    }
    return Code.typeOf(typed).equals("var")
        ? initializer().flatMap(Program::typeOf)
        : Optional.of(TypeName.of(typed.getType()));
  }

  public boolean isFinalField() {
    return has(Modifier.Keyword.FINAL) || isInInterface();
  }

  public boolean isStatic() {
    return has(Modifier.Keyword.STATIC) || isInInterface();
  }

  /** The calls that pass it; none unless it is a parameter of a method or a constructor. */
  public Callers callers() {
    return local != null && Syntax.parent(local) instanceof CallableDeclaration<?> callee
        ? Program.callers(callee)
        : new Callers(List.of(), true);
  }

  /** Its reads and writes in sight. For a field this parses the members that name it. */
  public List<Expression> mentions() {
    return mentions((tokens, at) -> true);
  }

  /** In source order. Its initializer is none of them. */
  public List<Write> writes() {
    return home.remember(
        List.of(this, Write.class),
        () ->
            mentions(TokenStatement::mayUpdate).stream()
                .flatMap(mention -> Write.to(mention).stream())
                .toList());
  }

  public List<Write> writes(Write.Kind wanted) {
    return writes().stream().filter(write -> write.kind() == wanted).toList();
  }

  /** Every value that it is given, by its initializer or by a plain assignment. */
  public List<Expression> values() {
    List<Expression> values = new ArrayList<>(initializer().stream().toList());
    for (Write write : writes()) {
      if (write.code() instanceof AssignExpr assignment
          && assignment.getOperator() == AssignExpr.Operator.ASSIGN
          && !write.target().isArrayAccessExpr()) {
        values.add(assignment.getValue());
      }
    }
    return values;
  }

  /**
   * Whether a mention of this local can see what a store put there: later on, or next time round.
   */
  public boolean isReadAfter(Expression store, Expression mention) {
    Node declaration = declaration().orElseThrow();
    Node function = Branches.function(declaration).orElse(null);
    // What stands in a lambda may run at any time.
    return function == null
        || !Code.isSame(Branches.function(store).orElse(null), function)
        || ControlFlow.of(function).leads(store, mention, declaration);
  }

  /** The files that are searched for its mentions. */
  public JavaFile.InSight users() {
    return kind != Kind.FIELD || local != null || has(Modifier.Keyword.PRIVATE)
        ? JavaFile.InSight.only(home.file())
        : home.file().inSight(name, List.of(home));
  }

  private List<Expression> mentions(BiPredicate<Tokens, Integer> worthParsing) {
    List<Member> users = new ArrayList<>();
    if (kind != Kind.FIELD || local != null) {
      users.add(home);
    } else {
      for (JavaFile file : users().files()) {
        users.addAll(file.mentioning(name, at -> worthParsing.test(file.tokens(), at)));
      }
    }
    List<Expression> mentions = new ArrayList<>();
    for (Member user : users) {
      mentions.addAll(
          user.remember(
              this,
              () -> user.findAll(Expression.class).stream().filter(this::isMentionedBy).toList()));
    }
    return mentions;
  }

  private boolean isMentionedBy(Expression expression) {
    if (expression instanceof MethodCallExpr call) {
      return call.getNameAsString().equals(name)
          && (kind == Kind.FOREIGN
              || (home.kind() == Member.Kind.HEADER && call.getArguments().isEmpty()));
    }
    return (expression instanceof NameExpr || expression instanceof FieldAccessExpr)
        && Syntax.nameOf(expression).equals(name)
        && Program.variable(expression).filter(this::equals).isPresent();
  }

  private boolean has(Modifier.Keyword modifier) {
    return declaration().map(Syntax::parent).orElse(null) instanceof FieldDeclaration field
        && field.hasModifier(modifier);
  }

  private boolean isInInterface() {
    return kind == Kind.FIELD && local == null && home.type().kind() == TypeOutline.Kind.INTERFACE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Variable that
        && name.equals(that.name)
        && kind == that.kind
        && Code.isSame(home, that.home)
        && Code.isSame(local, that.local);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + home.hashCode();
  }

  /** Whether it is a field of a local or an anonymous class. */
  public boolean isOfLocalClass() {
    return kind == Kind.FIELD && local != null;
  }
}
