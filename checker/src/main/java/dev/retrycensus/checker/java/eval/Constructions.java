package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.GeneratedCode;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Works out the first value of one field: by its initializer, its constructor, a setter or a
 * framework.
 */
final class Constructions {
  private final Run run;

  Constructions(Run run) {
    this.run = run;
  }

  Value field(Instance object, Variable field, int depth) {
    Node declaration = field.declaration().orElseThrow();
    Optional<Value> injected =
        object.isMadeInSight && !isNestedProperties(object, field)
            ? Optional.empty()
            : run.sources.lookups().injected(declaration, field);
    Instance pristine = object.pristine;
    if (pristine == null && isChangedInSetup(field, injected.isPresent())) {
      return Value.UNKNOWN;
    }
    if (injected.isPresent() || pristine != null) {
      return injected.orElseGet(
          () -> run.variables.field(Objects.requireNonNull(pristine), field, depth).get());
    }
    List<Write> later =
        field.isFinalField()
            ? List.of()
            : field.writes().stream()
                .filter(write -> !isInConstructor(write.code()) && !write.code().isMethodCallExpr())
                .toList();
    boolean isState =
        later.stream().anyMatch(write -> !isSetter(write))
            || (field.typeName().startsWith("Atomic") && !field.writes().isEmpty());
    if (!object.isMadeInSight
        && isState
        && !TypeNames.isAmount(field.typeName())
        && field
            .type()
            .flatMap(TypeName::header)
            .filter(header -> header.type().kind() != TypeOutline.Kind.ENUM)
            .isEmpty()) {
      return Value.outcome(null);
    }
    // A count or a delay that the retry itself moves starts with its first value.
    boolean moves =
        field.writes().stream()
                .anyMatch(
                    write -> write.kind() != Write.Kind.SET || run.slice.leadsToSite(write.code()))
            || Names.countsAttempts(field.name());
    List<Optional<Expression>> given = new ArrayList<>();
    if (object.isMadeInSight
        || moves
        || field.initializer().isPresent()
        || field.writes().size() > later.size()) {
      given.add(Optional.empty());
    }
    if (!object.isMadeInSight && !moves) {
      givenLater(field, later).forEach(code -> given.add(Optional.of(code)));
    }
    Expression chosen =
        given.isEmpty()
            ? null
            : run.choices
                .context(
                    declaration,
                    given,
                    one ->
                        one.map(code -> "as set in " + Member.of(code).symbol())
                            .orElse("with the default " + field.name()))
                .orElse(null);
    if (chosen != null) {
      return run.sources.configured(chosen, Frame.around(chosen, depth));
    }
    if (given.isEmpty() && !field.isFinalField() && !(declaration instanceof Parameter)) {
      return Value.UNKNOWN;
    }
    Value value = asConstructed(object, field, depth);
    boolean settable =
        !field.isFinalField()
            && !moves
            && (later.stream().anyMatch(Constructions::isSetter)
                || field.home().file().refersTo("lombok"));
    return settable ? value.byDefault(declaration) : value;
  }

  /** {@code @PostConstruct void init() { retries *= 2; }}: a framework runs it, and no run does. */
  private boolean isChangedInSetup(Variable field, boolean isInjected) {
    return !field.isFinalField()
        && field.writes().stream()
            .anyMatch(
                write ->
                    !isSetter(write)
                        && !run.slice.holds(write.code())
                        && (isInjected
                            || (write.kind() != Write.Kind.SET
                                && Repetitions.memberOf(write.code())
                                    instanceof MethodDeclaration method
                                && method.getAnnotationByName("PostConstruct").isPresent())));
  }

  /** {@code Retry retry = new Retry()} in a class that Spring binds: the binding comes after. */
  private static boolean isNestedProperties(Instance object, Variable field) {
    ObjectCreationExpr creation = object.creation();
    return creation != null
        && Syntax.parent(creation) instanceof VariableDeclarator holder
        && Variable.declaredBy(holder).kind() == Variable.Kind.FIELD
        && Code.isSame(Member.of(creation).type(), field.home().type().outer());
  }

  /** What the calls of its setters pass, and what methods that set the object up assign. */
  private static List<Expression> givenLater(Variable field, List<Write> later) {
    List<Expression> given = new ArrayList<>();
    for (Write write : later) {
      Expression value = Objects.requireNonNull(write.value());
      if (!isSetter(write)
          || !(Repetitions.memberOf(value) instanceof CallableDeclaration<?> method)
          || (Sources.isCalledFromOutside(method)
              && method.getAnnotationByName("Override").isEmpty())
          || Program.callers(method).calls().stream().anyMatch(call -> !call.byNameAlone())) {
        given.add(value);
      }
    }
    if (later.isEmpty() && !field.isFinalField()) {
      GeneratedCode.calls(field, "set", 1).forEach(call -> given.add(call.getArgument(0)));
    }
    return given;
  }

  private Value asConstructed(Instance object, Variable field, int depth) {
    Node declaration = field.declaration().orElseThrow();
    Expression first = field.initializer().orElse(null);
    List<Write> assigned =
        first != null && field.isFinalField()
            ? List.of()
            : field.writes().stream()
                .filter(write -> write.code().isAssignExpr() && isInConstructor(write.code()))
                .toList();
    Frame frame = new Frame(declaration.findRootNode(), Frame.Mode.SETUP, object.maker(), depth);
    frame.self = object;
    Cell cell =
        first != null
            ? new Cell(() -> run.expressions.evaluate(first, frame))
            : new Cell(Sources.defaultOf(field.typeName()).at(Value.Origin.at(declaration, "")));
    if (assigned.isEmpty()) {
      return first == null && (declaration instanceof Parameter || field.isFinalField())
          ? generated(object, field, depth)
          : cell.get();
    }
    if (field.isStatic()) {
      Expression value = Objects.requireNonNull(assigned.get(assigned.size() - 1).value());
      return run.expressions.evaluate(value, Frame.around(value, depth));
    }
    Frame constructor = construction(object, field, depth);
    if (constructor == null) {
      return Value.UNKNOWN;
    }
    // The constructor writes into the very cell that is being filled.
    Cell own = object.fields().computeIfAbsent(field, key -> new Cell(Value.UNKNOWN));
    own.defer(cell);
    construct(constructor, field, object);
    return own.get();
  }

  /** Runs a constructor as far as it bears on one field. */
  private void construct(Frame frame, Variable field, Instance object) {
    boolean delegates = false;
    for (Statement statement :
        ((ConstructorDeclaration) frame.function).getBody().getStatements()) {
      if (statement instanceof ExplicitConstructorInvocationStmt delegation) {
        delegates = true;
        Program.callees(delegation).stream()
            .filter(next -> !Code.isSame(next, frame.function) && frame.depth < Sources.MAX_DEPTH)
            .findFirst()
            .ifPresent(
                next ->
                    construct(
                        run.invocations.frameFor(
                            next, delegation.getArguments(), object, frame, Frame.Mode.SETUP),
                        field,
                        object));
      } else if (Write.in(statement).stream()
              .anyMatch(
                  write ->
                      write
                          .variable()
                          .filter(target -> target.equals(field) || !target.outlivesCall())
                          .isPresent())
          || (statement instanceof ExpressionStmt simple
              && simple.getExpression().isVariableDeclarationExpr())) {
        run.statements.run(statement, frame);
      }
    }
    if (!delegates && !Code.isSame(Member.of(frame.function).type(), field.home().type())) {
      constructorsOf(field).stream()
          .filter(above -> above.getParameters().isEmpty())
          .findFirst()
          .ifPresent(
              above ->
                  construct(
                      run.invocations.frameFor(above, List.of(), object, frame, Frame.Mode.SETUP),
                      field,
                      object));
    }
  }

  /**
   * The frame of the constructor that made the object. For any object of a class, one is chosen.
   */
  private @Nullable Frame construction(Instance object, Variable field, int depth) {
    List<ConstructorDeclaration> all = constructorsOf(field);
    if (object.construction == null && !all.isEmpty()) {
      // One that only hands on to another is found among that one's callers.
      List<ConstructorDeclaration> called =
          all.stream()
              .filter(
                  one ->
                      Branches.within(one, ExplicitConstructorInvocationStmt.class).stream()
                              .noneMatch(ExplicitConstructorInvocationStmt::isThis)
                          && !Program.callers(one).calls().isEmpty())
              .toList();
      List<ConstructorDeclaration> likely =
          object.isMadeInSight || called.isEmpty()
              ? all.stream()
                  .sorted(Comparator.comparing(one -> one.getParameters().size()))
                  .limit(1)
                  .toList()
              : called;
      Frame frame =
          Frame.open(
              run.choices.context(
                  all.get(0).getName(), likely, one -> "made at line " + Syntax.begin(one).line),
              Frame.Mode.SETUP,
              depth);
      frame.self = object;
      object.construction = frame;
    }
    return object.construction;
  }

  /**
   * A record's component, or a final field whose constructor Lombok writes: by its place among the
   * arguments.
   */
  private Value generated(Instance object, Variable field, int depth) {
    Member header = TypeName.declaring(field.home()).header().orElseThrow();
    ObjectCreationExpr creation = object.creation();
    Frame maker = object.maker();
    if (creation == null || maker == null) {
      List<ObjectCreationExpr> all = GeneratedCode.constructions(header);
      if (all.isEmpty()) {
        return Value.UNKNOWN;
      }
      creation =
          run.choices.context(
              header.syntax().orElseThrow(), all, made -> "from " + Member.of(made).symbol());
      maker = Frame.around(creation, depth);
    }
    Frame frame = maker;
    return GeneratedCode.argumentFor(field, creation)
        .map(argument -> run.expressions.evaluate(argument, frame))
        .orElse(Value.UNKNOWN);
  }

  private static List<ConstructorDeclaration> constructorsOf(Variable field) {
    Member home = field.home();
    return home.file().declaring(Member.Kind.CONSTRUCTOR, home.type().name()).stream()
        .flatMap(member -> member.syntax().stream())
        .filter(BodyDeclaration::isConstructorDeclaration)
        .map(BodyDeclaration::asConstructorDeclaration)
        .toList();
  }

  /** {@code this.limit = limit}: the value comes from a parameter. */
  private static boolean isSetter(Write write) {
    return write.value() != null
        && Syntax.mentionsVariable(
            write.value(), variable -> variable.kind() == Variable.Kind.PARAMETER);
  }

  private static boolean isInConstructor(Node code) {
    Member.Kind kind = Member.of(code).kind();
    return (kind == Member.Kind.CONSTRUCTOR || kind == Member.Kind.INITIALIZER)
        && !Branches.function(code).orElseThrow().hasParentNode();
  }
}
