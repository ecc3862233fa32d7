package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr.Operator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.cite.normal.Lowering.Destination;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a call: a helper is inlined, a wait is an effect, and of an operation there only remains
 * that it may fail.
 */
final class CallLowering {
  private static final String SEEDED = "draws with a fixed seed";
  private static final String CLEARS_INTERRUPT = "interrupted";
  private static final String OVERRIDES = "overrides ";

  private final Lowering out;
  private final ExpressionLowering expressions;
  private final CallRoles roles;

  CallLowering(Lowering out, ExpressionLowering expressions) {
    this.out = out;
    this.expressions = expressions;
    this.roles = new CallRoles(out);
  }

  /**
   * For an effect that a run does not show in full, its name. A run follows only one of the tasks
   * that an attempt starts.
   */
  static Optional<String> hiddenFromRuns(Step step) {
    String label = step.kind == Step.Kind.EFFECT ? step.shape.label : "";
    boolean isHidden =
        label.equals(SEEDED)
            || label.equals(CLEARS_INTERRUPT)
            || label.startsWith(OVERRIDES)
            || (label.startsWith("does ")
                && BoundWords.startsTask(label.substring("does ".length())));
    return label.startsWith("again")
        ? Optional.of("again")
        : Optional.of(label).filter(any -> isHidden);
  }

  boolean inlines(MethodCallExpr call) {
    return roles.helperOf(call, true) != null;
  }

  /** Returns false, and lowers nothing, unless the call is one of a helper. */
  boolean inlined(MethodCallExpr call, Destination to) {
    CallableDeclaration<?> helper = roles.helperOf(call, !(to instanceof Destination.Nowhere));
    if (helper == null) {
      return false;
    }
    List<Shape> self =
        Pacing.isOnThis(call)
            ? out.scope.self()
            : receiver(call).stream().filter(object -> object.slot != null).toList();
    Map<Variable, Slot> parameters = new HashMap<>();
    for (int i = 0; i < helper.getParameters().size(); i++) {
      Variable parameter = Variable.declaredBy(helper.getParameter(i));
      Slot slot = new Slot(Slot.Kind.LOCAL, parameter, parameter.typeName(), null);
      if (!helper.getParameter(i).isVarArgs()) {
        expressions.deliver(call.getArgument(i), new Destination.Into(slot));
      }
      parameters.put(parameter, slot);
    }
    noteOverrides(helper);
    out.inline(helper, self, parameters, to);
    return true;
  }

  Shape notInlined(MethodCallExpr call, boolean isUsed) {
    String name = call.getNameAsString();
    boolean isMarked = out.focus.marks().contains(call);
    if (Pacing.onlyReports(call) && !(isMarked && Names.formats(name))) {
      effectsIn(call);
      return Shape.of("text");
    }
    Shape known = known(call, isUsed);
    if (known != null) {
      return known;
    }
    boolean takesDelay = Syntax.operands(call).stream().anyMatch(out.focus.carries());
    boolean waits = Operations.waits(call) && (takesDelay || isMarked || out.isInRetry);
    boolean decides =
        Calls.asksPolicy(call)
            || (Calls.mayGiveUp(call)
                && (isUsed || call.getArguments().stream().anyMatch(Counting::isNamed))
                && !BoundWords.isCallback(name));
    int depth = roles.depthOf(call);
    if (waits
        || depth >= 0
        || (!isUsed
            && (takesDelay
                || (Calls.asksPolicy(call) && out.isInRetry)
                || (isMarked && !holdsMarkBelow(call))))) {
      Shape effect =
          Shape.of(depth >= 0 ? "again " + depth : "does " + name, operands(call, false), "");
      Program.callees(call).forEach(this::noteOverrides);
      out.emitFallible(
          new Step(Step.Kind.EFFECT, effect.from(List.of(call)), null),
          type ->
              !waits
                  || BoundWords.isInterrupt(type)
                  || type.equals("Exception")
                  || type.equals("Throwable"));
      return expressions.held(Shape.fresh("", List.of()), call);
    }
    if (isUsed && (takesDelay || isMarked || decides || !CallRoles.isWork(call))) {
      Shape value = Shapes.call(Calls.ownerName(call), name, operands(call, true));
      if (decides || takesDelay || BoundWords.isSetting(name)) {
        Program.callees(call).forEach(this::noteOverrides);
      }
      if (Operations.isOperation(call) || Words.of(name).has("parse")) {
        mayFail();
      }
      // What a policy answers depends on how often it was asked.
      return (decides && Operations.isOperation(call))
          ? expressions.held(Shape.fresh("", List.of(value)), call)
          : value;
    }
    effectsIn(call);
    if (Operations.mayFail(call) || Operations.waits(call)) {
      mayFail();
    }
    return expressions.held(Shape.fresh("", List.of()), call);
  }

  Shape construct(ObjectCreationExpr creation) {
    String type = Calls.calledName(creation);
    if (type.startsWith("Atomic")) {
      return creation
          .getArguments()
          .getFirst()
          .map(expressions::value)
          .orElse(Shape.constant(type.equals("AtomicBoolean") ? (Object) false : (Object) 0));
    }
    List<Shape> amounts = new ArrayList<>();
    for (Expression argument : creation.getArguments()) {
      if (roles.isAmount(argument)
          && (!TypeNames.isException(type) || out.focus.carries().test(argument))) {
        amounts.add(expressions.value(argument));
      } else {
        effectsOf(argument);
      }
    }
    creation.getAnonymousClassBody().stream()
        .flatMap(List::stream)
        .filter(out.focus.marks()::contains)
        .filter(method -> roles.depthOf(method) < 0)
        .forEach(out::mayRun);
    creation.getAnonymousClassBody().stream()
        .flatMap(List::stream)
        .forEach(member -> noteAnswer(member, type));
    boolean isNextAttempt = out.focus.marks().contains(creation) && !holdsMarkBelow(creation);
    if (isNextAttempt
        || (creation.getArguments().stream().anyMatch(out.focus.carries())
            && !out.focus.carries().test(creation))) {
      out.emit(
          new Step(
              Step.Kind.EFFECT,
              Shape.of("makes " + type, amounts, "").from(List.of(creation)),
              null));
    }
    return expressions.held(Shape.fresh(amounts.isEmpty() ? "" : type, amounts), creation);
  }

  /** A lambda or a method reference. */
  Shape function(Expression code) {
    if (code instanceof MethodReferenceExpr reference) {
      CallableDeclaration<?> callee = Program.callees(reference).stream().findFirst().orElse(null);
      if (callee == null) {
        return Shape.of("::" + reference.getIdentifier());
      }
      if (roles.depthOf(callee) >= 0) {
        out.emit(
            new Step(
                Step.Kind.EFFECT,
                Shape.of("again " + roles.depthOf(callee)).from(List.of(code)),
                null));
      } else if (out.focus.marks().contains(callee)) {
        out.mayRun(callee);
      } else if (callee instanceof MethodDeclaration method
          && TypeNames.holdsSetting(Code.typeOf(method))
          && Operations.isHelper(callee)) {
        return Branches.body(callee)
            .map(expressions::asWritten)
            .orElse(Shape.of("function"))
            .from(List.of(callee.getName()));
      }
      return Shape.of("function");
    }
    if (out.focus.marks().contains(code) || (out.isInRetry && Pacing.isIn(code))) {
      out.mayRun(code);
    }
    boolean computes =
        Operations.in(code).isEmpty()
            || Branches.results(code).stream().anyMatch(out.focus.carries());
    return computes ? expressions.asWritten(code) : Shape.of("function");
  }

  /** Null unless the call reads a clock or a setting, stores a value, or checks a count. */
  private @Nullable Shape known(MethodCallExpr call, boolean isUsed) {
    String name = call.getNameAsString();
    int arity = call.getArguments().size();
    if (Names.readsClock(name, Syntax.receiverName(call), arity) || Names.draws(name)) {
      if (Names.draws(name) && isSeeded(call)) {
        out.emit(new Step(Step.Kind.EFFECT, Shape.of(SEEDED).from(List.of(call)), null));
      }
      List<Shape> operands = new ArrayList<>(List.of(Shape.of(Slot.TIME)));
      call.getArguments().stream()
          .filter(any -> Names.draws(name))
          .map(expressions::value)
          .forEach(operands::add);
      return Shape.of(
          name.equals("random") ? "nextDouble" : name,
          operands,
          Names.draws(name)
              ? Shape.numberType(
                  name.replace("next", "").replace("Int", "int").replace("random", "double"))
              : "");
    }
    if ((name.equals("interrupt") || (name.equals(CLEARS_INTERRUPT) && !isUsed))
        && arity == 0
        && out.isInRetry) {
      out.emit(new Step(Step.Kind.EFFECT, Shape.of(name).from(List.of(call)), null));
      return Shape.of("");
    }
    if (Operations.assertsCount(call)) {
      out.either(
          call.getArgument(0),
          () -> {},
          () -> out.raise(Exceptions.jdkAncestry("IllegalStateException")));
      return Shape.of("");
    }
    if (BoundWords.returnsItsArgument(name) && arity > 0) {
      return expressions.value(call.getArgument(0));
    }
    if (isUsed
        && BoundWords.looksUpSetting(name)
        && !out.focus.marks().contains(call)
        && call.getArguments().stream()
            .limit(2)
            .anyMatch(key -> Program.constant(key).orElse(null) instanceof String)) {
      return Shape.of(
          "lookup",
          Stream.concat(
                  Stream.of(Shape.of(new Slot(Slot.Kind.LOOKUP, null, "", call))),
                  call.getArguments().stream().map(expressions::value))
              .toList(),
          "");
    }
    return Optional.ofNullable(onVariable(call)).orElseGet(() -> accessor(call, isUsed));
  }

  /** The methods of an atomic, and those that change a collection or start an object afresh. */
  private @Nullable Shape onVariable(MethodCallExpr call) {
    Expression target =
        call.getScope()
            .filter(scope -> !Syntax.isTypeName(scope) && Program.variable(scope).isPresent())
            .orElse(null);
    if (target == null) {
      return null;
    }
    String name = call.getNameAsString();
    String type = Program.variable(target).orElseThrow().typeName();
    boolean isAtomic = type.startsWith("Atomic");
    Write write =
        Write.at(call)
            .filter(any -> isAtomic || TypeNames.isCollection(type) || TypeNames.isAmount(type))
            .orElse(
                BoundWords.resets(name) ? new Write(call, target, Write.Kind.UPDATE, null) : null);
    if (write == null) {
      return (isAtomic && PassThroughCalls.unwraps(name)) ? expressions.value(target) : null;
    }
    if (!isAtomic
        && (Operations.waits(call)
            || call.getArguments().stream().anyMatch(out.focus.carries())
            || out.focus.marks().contains(call))
        && !out.focus.pinned().contains(call)) {
      return null;
    }
    Shape old = expressions.value(target);
    if (isAtomic && write.value() == null) {
      return expressions.step(write, old, name.startsWith("getAnd"));
    }
    List<Shape> given = new ArrayList<>(List.of(old));
    call.getArguments().stream()
        .filter(argument -> isAtomic || roles.isAmount(argument))
        .map(expressions::value)
        .forEach(given::add);
    Shape last = given.get(given.size() - 1);
    Shape before = expressions.held(Shape.of("before " + name, given, old.type), call);
    Shape next =
        expressions.write(
            write,
            !isAtomic
                ? Shape.of("after " + name, given, "")
                : name.equals("set")
                    ? last
                    : Words.of(name).has("add")
                        ? Shapes.binary(Operator.PLUS, old, last)
                        : Shape.of("after " + name, given, old.type));
    if (!isAtomic && Operations.isOperation(call)) {
      mayFail();
    }
    return name.endsWith("AndGet") ? next : before;
  }

  /** A getter or a setter whose body is trivial, generated or out of sight. */
  private @Nullable Shape accessor(MethodCallExpr call, boolean isUsed) {
    String name = call.getNameAsString();
    String property = Names.property(name);
    if (isUsed && call.getArguments().isEmpty() && !JdkMethods.hasMethod(name)) {
      Variable field =
          (Pacing.isOnThis(call) || roles.givesAmount(call))
              ? Program.property(call).orElse(null)
              : null;
      List<Shape> owner =
          (field != null || !property.equals(name))
              ? (Pacing.isOnThis(call) ? out.scope.self() : receiver(call))
              : List.of();
      if (field != null) {
        Program.callees(call).forEach(this::noteOverrides);
        boolean isConstant =
            field.isFinalField() && field.initializer().flatMap(Program::constant).isPresent();
        return isConstant
            ? expressions
                .value(field.initializer().orElseThrow())
                .from(field.declaration().stream().toList())
            : Shape.of(expressions.shared(field), owner).from(List.of(call));
      }
      if (!property.equals(name)) {
        if (BoundWords.isSetting(name)) {
          Program.callees(call).forEach(this::noteOverrides);
        }
        return Shape.of("." + name, Shape.of(expressions.property(property), owner));
      }
    }
    if (Names.getterFor(name).isEmpty() || call.getArguments().size() != 1 || isUsed) {
      return null;
    }
    Expression value = call.getArgument(0);
    Slot slot =
        call.getScope()
            .flatMap(Program::typeOf)
            .filter(any -> roles.isAmount(value))
            .flatMap(type -> Program.field(type, property))
            .map(expressions::shared)
            .orElseGet(() -> expressions.property(property));
    call.getScope().ifPresent(this::effectsOf);
    boolean keepsDelay = out.focus.carries().test(value);
    Shape stored = expressions.value(value);
    expressions.set(slot, keepsDelay ? Shape.of(name, stored) : stored, call).isPinned =
        keepsDelay || out.focus.marks().contains(call);
    return Shape.of("");
  }

  /** {@code new Backoff(8) { boolean canRetry() { return true; } }}. */
  private void noteAnswer(Node member, String type) {
    if (member instanceof MethodDeclaration method
        && !out.focus.marks().contains(method)
        && (Names.speaksOfRetry(type) || Names.speaksOfRetry(method.getNameAsString()))
        && (TypeNames.isAmount(Code.typeOf(method)) || TypeNames.isBoolean(Code.typeOf(method)))
        && Operations.in(method).isEmpty()) {
      method
          .getBody()
          .ifPresent(
              body ->
                  out.emit(
                      new Step(
                          Step.Kind.EFFECT,
                          Shape.of(
                                  OVERRIDES + method.getNameAsString(), expressions.asWritten(body))
                              .from(List.of(method.getName())),
                          null)));
    }
  }

  /** With {@code new Random(42)}, all clients draw the same waits. */
  private static boolean isSeeded(MethodCallExpr draw) {
    return draw.getScope()
        .filter(scope -> !Syntax.isTypeName(scope))
        .map(scope -> Program.variable(scope).flatMap(Variable::initializer).orElse(scope))
        .filter(
            source ->
                source instanceof ObjectCreationExpr creation
                    && creation.getArguments().size() == 1
                    && Program.isConstant(creation.getArgument(0)))
        .isPresent();
  }

  private void noteOverrides(CallableDeclaration<?> callee) {
    boolean isOpen =
        callee instanceof MethodDeclaration method
            && !method.isPrivate()
            && !method.isStatic()
            && !method.isFinal();
    if (isOpen
        && (out.focus.marks().contains(callee) || BoundWords.isSetting(callee.getNameAsString()))) {
      out.focus.overridable().add(callee);
    }
  }

  /** The receiver, and the arguments that may be amounts or, for a value, all of them. */
  private List<Shape> operands(MethodCallExpr call, boolean all) {
    List<Shape> operands = new ArrayList<>(receiver(call));
    boolean isUnit =
        call.getScope()
            .filter(
                scope ->
                    Words.of(Syntax.nameOf(scope)).has("unit")
                        || Program.typeOf(scope)
                            .filter(type -> type.simple().endsWith("Unit"))
                            .isPresent())
            .isPresent();
    operands.removeIf(
        object ->
            !all
                && !isUnit
                && object.constant == null
                && call.getScope().filter(out.focus.carries()).isEmpty()
                && !Calls.asksPolicy(call));
    for (Expression argument : call.getArguments()) {
      if (all || roles.isAmount(argument)) {
        operands.add(expressions.value(argument));
      } else {
        effectsOf(argument);
      }
    }
    return operands;
  }

  private List<Shape> receiver(MethodCallExpr call) {
    return call
        .getScope()
        .filter(scope -> !Syntax.isTypeName(scope) && !Pacing.isOnThis(call))
        .map(expressions::value)
        .stream()
        .toList();
  }

  private void mayFail() {
    out.emitFallible(new Step(Step.Kind.WORK, Shape.of(""), null), type -> true);
  }

  private boolean holdsMarkBelow(Node code) {
    return code.getChildNodes().stream()
        .anyMatch(
            part ->
                out.focus.marks().contains(part)
                    && !(part instanceof Expression name
                        && (name.isThisExpr()
                            || name.isLiteralExpr()
                            || Program.variable(name).isPresent())));
  }

  private void effectsIn(MethodCallExpr call) {
    Syntax.operands(call).forEach(this::effectsOf);
  }

  /** An operand whose value is no matter may still count, or lead to the site. */
  private void effectsOf(Expression operand) {
    boolean mayPace = operand.isLambdaExpr() && out.isInRetry && Pacing.isIn(operand);
    if (mayPace
        || out.focus.marks().contains(operand)
        || (!operand.isLambdaExpr()
            && Write.in(operand).stream()
                .anyMatch(
                    write ->
                        write
                            .variable()
                            .filter(variable -> TypeNames.isAmount(variable.typeName()))
                            .isPresent()))) {
      expressions.deliver(operand, new Destination.Nowhere());
    }
  }
}
