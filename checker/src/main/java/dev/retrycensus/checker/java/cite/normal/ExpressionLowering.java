package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Modifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.comments.Comment;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BinaryExpr.Operator;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.type.Type;
import dev.retrycensus.checker.java.cite.normal.Lowering.Destination;
import dev.retrycensus.checker.java.cite.normal.Lowering.Scope;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers an expression to the steps for its effects, and a {@link Shape} for its value. */
final class ExpressionLowering {
  private final Lowering out;
  private final CallLowering calls;

  /** Parameters, and locals that are declared outside the code that is lowered. */
  private final Map<Variable, Slot> given = new HashMap<>();

  ExpressionLowering(Lowering out) {
    this.out = out;
    this.calls = new CallLowering(out, this);
  }

  void deliver(Expression expression, Destination to) {
    if (expression instanceof EnclosedExpr enclosed) {
      deliver(enclosed.getInner(), to);
    } else if (expression instanceof ConditionalExpr choice) {
      out.either(
          choice.getCondition(),
          () -> deliver(choice.getThenExpr(), to),
          () -> deliver(choice.getElseExpr(), to));
    } else if (expression instanceof SwitchExpr choice) {
      out.select(choice, to);
    } else if (to instanceof Destination.Branch branch
        && expression instanceof UnaryExpr not
        && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      deliver(not.getExpression(), new Destination.Branch(branch.no(), branch.yes()));
    } else if (to instanceof Destination.Branch branch
        && expression instanceof BinaryExpr both
        && isLogical(both)) {
      Step second = Step.label();
      deliver(
          both.getLeft(),
          both.getOperator() == Operator.AND
              ? new Destination.Branch(second, branch.no())
              : new Destination.Branch(branch.yes(), second));
      out.resumeAt(second);
      deliver(both.getRight(), to);
    } else if (!(expression instanceof MethodCallExpr call && calls.inlined(call, to))) {
      Shape value =
          expression instanceof MethodCallExpr call
              ? calls.notInlined(call, !(to instanceof Destination.Nowhere))
              : value(expression);
      if (to instanceof Destination.Into into) {
        set(into.slot(), value, expression);
      } else if (to instanceof Destination.Branch branch) {
        out.jump(Step.test(value.from(List.of(expression)), branch.yes(), branch.no()));
      }
    }
  }

  Shape value(Expression expression) {
    Shape value = compute(expression);
    if (expression.isBinaryExpr() && out.focus.pinned().contains(expression)) {
      out.emit(
          new Step(Step.Kind.EFFECT, Shape.of("compares", value).from(List.of(expression)), null));
    }
    return value;
  }

  Step set(Slot slot, Shape value, Node source) {
    Step store =
        new Step(Step.Kind.SET, Shapes.converted(value, slot.type).from(List.of(source)), slot);
    out.emit(store);
    return store;
  }

  /** The value as it is now, whatever is stored later. */
  Shape held(Shape value, Node source) {
    Slot slot = Slot.temporary(value.type);
    set(slot, value, source);
    return Shape.of(slot);
  }

  /** For a {@link Parameter} or a {@link VariableDeclarator}. */
  Slot declare(Node declaration) {
    Variable variable = Variable.declaredBy(declaration);
    return out.scope
        .locals()
        .computeIfAbsent(
            variable, key -> new Slot(Slot.Kind.LOCAL, variable, variable.typeName(), null));
  }

  Slot shared(Variable field) {
    return field.kind() == Variable.Kind.FOREIGN
        ? property(field.name())
        : out.focus
            .fields()
            .computeIfAbsent(
                field, key -> new Slot(Slot.Kind.SHARED, field, field.typeName(), null));
  }

  Slot property(String name) {
    return out.focus
        .fields()
        .computeIfAbsent(name, key -> new Slot(Slot.Kind.SHARED, null, "", null));
  }

  /** Stores into what the target names, and returns the value that it then has. */
  Shape write(Write write, Shape value) {
    Shape place = compute(Syntax.holder(write.target()));
    Slot slot = slotIn(place);
    if (slot == null) {
      return value;
    }
    Shape stored =
        Syntax.bare(write.target()) instanceof ArrayAccessExpr element
            ? Shape.of("stored", place, value(element.getIndex()), value)
            : value;
    boolean keepsDelay =
        slot.kind == Slot.Kind.SHARED
            && (out.focus.carries().test(write.code())
                || (write.value() != null && out.focus.carries().test(write.value())))
            && !BoundWords.isByProduct(Syntax.nameOf(write.target()));
    set(slot, stored, write.code()).isPinned =
        keepsDelay || out.focus.pinned().contains(write.code());
    return place;
  }

  /**
   * The code's own operators and calls in normal form, with no helper inlined and no effect
   * lowered.
   */
  Shape spelled(Node code) {
    if (code instanceof EnclosedExpr enclosed) {
      return spelled(enclosed.getInner());
    }
    if (code instanceof BinaryExpr binary) {
      return Syntax.isText(binary)
          ? Shape.of("text")
          : Shapes.binary(
              binary.getOperator(), spelled(binary.getLeft()), spelled(binary.getRight()));
    }
    if (code instanceof UnaryExpr unary && Syntax.steps(unary)) {
      return Shape.of(
          "=",
          spelled(unary.getExpression()),
          Shapes.binary(
              unary.getOperator().asString().equals("++") ? Operator.PLUS : Operator.MINUS,
              spelled(unary.getExpression()),
              Shape.constant(1)));
    }
    if (code instanceof AssignExpr store) {
      Shape target = spelled(store.getTarget());
      Shape value = spelled(store.getValue());
      return Shape.of(
          "=",
          target,
          store
              .getOperator()
              .toBinaryOperator()
              .map(operator -> Shapes.binary(operator, target, value))
              .orElse(value));
    }
    if (code instanceof MethodCallExpr call) {
      boolean isPrivate =
          Pacing.isOnThis(call)
              && Program.callees(call).stream().anyMatch(CallableDeclaration::isPrivate);
      return Shapes.call(
          Calls.ownerName(call),
          isPrivate ? "" : call.getNameAsString(),
          Syntax.operands(call).stream()
              .filter(operand -> !operand.isThisExpr())
              .map(
                  operand ->
                      (Calls.makesText(call) && Syntax.isText(operand))
                          ? Shape.of("text")
                          : spelled(operand))
              .toList());
    }
    return asWritten(code);
  }

  /** For code that is not lowered: all of it but its messages and the names of its variables. */
  Shape asWritten(Node code) {
    if (code instanceof NameExpr
        || code instanceof FieldAccessExpr
        || code instanceof LiteralExpr) {
      return compute((Expression) code);
    }
    if (code instanceof Parameter || code instanceof VariableDeclarator) {
      declare(code);
    }
    List<Shape> parts =
        code.getChildNodes().stream()
            .filter(
                part ->
                    !(part instanceof SimpleName
                        || part instanceof Modifier
                        || part instanceof Comment
                        || part instanceof Type))
            .filter(
                part ->
                    !(part instanceof ExpressionStmt simple
                        && simple.getExpression() instanceof MethodCallExpr call
                        && Pacing.onlyReports(call)))
            .sorted(Comparator.comparing(part -> part.getBegin().orElse(Position.HOME)))
            .map(this::spelled)
            .toList();
    String detail =
        code instanceof UnaryExpr unary
            ? unary.getOperator().name()
            : code instanceof CastExpr cast
                ? Code.typeOf(cast)
                : code instanceof ClassExpr type ? Code.typeOf(type) : Calls.calledName(code);
    return Shape.of(code.getClass().getSimpleName() + " " + detail.replace('.', ' '), parts, "");
  }

  private Shape compute(Expression expression) {
    if (expression instanceof LiteralExpr) {
      return Program.constant(expression)
          .map(Shape::constant)
          .orElseGet(() -> Shape.of(Code.text(expression).replace('.', ' ')));
    }
    if (expression instanceof NameExpr || expression instanceof FieldAccessExpr) {
      return read(expression);
    }
    if (expression instanceof EnclosedExpr enclosed) {
      return value(enclosed.getInner());
    }
    if (expression instanceof CastExpr cast) {
      Shape inner = value(cast.getExpression());
      // Whatever its type is, a cast to int may lose bits of it.
      return Shapes.converted(
          (inner.type.isEmpty() && Code.typeOf(cast).equals("int")) ? inner.typed("long") : inner,
          Code.typeOf(cast));
    }
    if (expression instanceof BinaryExpr binary
        && !(isLogical(binary) && !Write.in(binary.getRight()).isEmpty())) {
      boolean isMessage =
          Syntax.isText(binary)
              && !out.focus.marks().contains(binary)
              && Program.constant(binary).isEmpty();
      return isMessage
          ? Shape.of("text")
          : Shapes.binary(binary.getOperator(), value(binary.getLeft()), value(binary.getRight()));
    }
    if (expression instanceof UnaryExpr unary) {
      return unary(unary);
    }
    if (expression instanceof AssignExpr assignment) {
      return assign(assignment);
    }
    if (expression instanceof VariableDeclarationExpr locals) {
      locals
          .getVariables()
          .forEach(
              local -> {
                Slot slot = declare(local);
                local
                    .getInitializer()
                    .ifPresent(first -> deliver(first, new Destination.Into(slot)));
              });
      return Shape.of("");
    }
    if (expression instanceof ObjectCreationExpr creation) {
      return calls.construct(creation);
    }
    if (expression instanceof ThisExpr || expression instanceof SuperExpr) {
      return out.scope.self().stream().findFirst().orElse(Shape.of("this"));
    }
    if (expression instanceof InstanceOfExpr test) {
      return Shape.of(
          "instanceof " + TypeName.of(test.getType()).simple(), value(test.getExpression()));
    }
    if (expression instanceof ArrayAccessExpr element) {
      return Shape.of("element", value(element.getName()), value(element.getIndex()));
    }
    if (expression instanceof LambdaExpr || expression instanceof MethodReferenceExpr) {
      return calls.function(expression);
    }
    Slot result = Slot.temporary("");
    if (expression instanceof BinaryExpr) {
      out.either(
          expression,
          () -> set(result, Shape.constant(true), expression),
          () -> set(result, Shape.constant(false), expression));
    } else if (expression instanceof MethodCallExpr
        || expression instanceof ConditionalExpr
        || expression instanceof SwitchExpr) {
      return typedResult(expression);
    } else {
      return asWritten(expression);
    }
    return Shape.of(result);
  }

  private Shape typedResult(Expression expression) {
    if (expression instanceof MethodCallExpr call && !calls.inlines(call)) {
      return calls.notInlined(call, true);
    }
    Slot result = Slot.temporary(Program.typeOf(expression).map(TypeName::simple).orElse(""));
    deliver(expression, new Destination.Into(result));
    return Shape.of(result);
  }

  private Shape read(Expression reference) {
    Variable variable = Program.variable(reference).orElse(null);
    if (variable == null || Syntax.isTypeName(reference)) {
      return Shape.of(Syntax.nameOf(reference));
    }
    if (!variable.outlivesCall()) {
      for (Scope scope = out.scope; scope != null; scope = scope.outer()) {
        Slot local = scope.locals().get(variable);
        if (local != null) {
          return Shape.of(local);
        }
      }
      boolean isOfCallback =
          Branches.function(variable.declaration().orElseThrow())
                  .filter(function -> function instanceof LambdaExpr)
                  .isPresent()
              && variable.kind() == Variable.Kind.PARAMETER;
      return Shape.of(
          given.computeIfAbsent(
              variable,
              key ->
                  new Slot(
                      isOfCallback ? Slot.Kind.LOCAL : Slot.Kind.GIVEN,
                      variable,
                      variable.typeName(),
                      null)));
    }
    Optional<Object> constant =
        (variable.kind() == Variable.Kind.FOREIGN || TypeNames.holdsSetting(variable.typeName()))
            ? Program.constant(reference)
            : Optional.empty();
    if (constant.isPresent()) {
      return Shape.constant(constant.get()).from(declarationsIn(reference, Syntax.identitySet()));
    }
    if (variable.kind() == Variable.Kind.FOREIGN && Names.isUpperCase(variable.name())) {
      return Shape.of(variable.name());
    }
    List<Shape> owner =
        reference instanceof FieldAccessExpr access && !access.getScope().isThisExpr()
            ? List.of(value(access.getScope()))
            : out.scope.self();
    Shape field = Shape.of(shared(variable), variable.isStatic() ? List.of() : owner);
    return variable.kind() == Variable.Kind.FOREIGN
        ? Shape.of("." + variable.name(), field)
        : field;
  }

  /** Those of the constants that the code names, and of those that these name. */
  private static List<Node> declarationsIn(Node code, Set<Node> found) {
    for (Node part : Code.descendants(code)) {
      Variable constant =
          part instanceof Expression name ? Program.variable(name).orElse(null) : null;
      if (constant != null && constant.declaration().filter(found::add).isPresent()) {
        constant.initializer().ifPresent(value -> declarationsIn(value, found));
      }
    }
    return List.copyOf(found);
  }

  private Shape unary(UnaryExpr unary) {
    Shape operand = value(unary.getExpression());
    Write step = Write.at(unary).orElse(null);
    if (step != null) {
      return step(step, operand, unary.getOperator().isPostfix());
    }
    return switch (unary.getOperator()) {
      case LOGICAL_COMPLEMENT -> Shapes.not(operand);
      case MINUS -> Shapes.binary(Operator.MINUS, Shape.constant(0), operand);
      case PLUS -> operand;
      default -> Shape.of("~", operand);
    };
  }

  Shape step(Write step, Shape operand, boolean givesOldValue) {
    Shape old = givesOldValue ? held(operand, step.code()) : null;
    Shape next =
        write(
            step,
            Shapes.binary(
                step.kind() == Write.Kind.UP ? Operator.PLUS : Operator.MINUS,
                operand,
                Shape.constant(1)));
    return old == null ? next : old;
  }

  private Shape assign(AssignExpr assignment) {
    Write write = Write.at(assignment).orElseThrow();
    Operator operator = assignment.getOperator().toBinaryOperator().orElse(null);
    if (operator != null) {
      return write(
          write,
          Shapes.binary(operator, value(assignment.getTarget()), value(assignment.getValue())));
    }
    if (Syntax.bare(assignment.getValue()) instanceof ConditionalExpr choice
        && !assignment.getValue().isCastExpr()) {
      out.either(
          choice.getCondition(),
          () -> write(write, value(choice.getThenExpr())),
          () -> write(write, value(choice.getElseExpr())));
      return compute(assignment.getTarget());
    }
    Slot local = assignment.getTarget().isNameExpr() ? read(assignment.getTarget()).slot : null;
    if (local == null || local.kind == Slot.Kind.SHARED) {
      return write(write, value(assignment.getValue()));
    }
    deliver(assignment.getValue(), new Destination.Into(local));
    return Shape.of(local);
  }

  private static @Nullable Slot slotIn(Shape place) {
    return (place.slot != null || place.operands.isEmpty())
        ? place.slot
        : place.operands.get(0).slot;
  }

  private static boolean isLogical(BinaryExpr binary) {
    return binary.getOperator() == Operator.AND || binary.getOperator() == Operator.OR;
  }
}
