package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.flow.ValueFlow.Step;
import dev.retrycensus.checker.java.flow.ValueFlow.Use;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows a value outwards through expressions, then through variables, returns and arguments.
 * Within a file it must never take a step that {@link TokenFlow} does not, or the index would lose
 * sites.
 */
final class ValueWalk {
  /** How many times a value may pass into another member. */
  private static final int MAX_HOPS = 4;

  /** Where the walk ends once it has left its file. */
  private static final int MOST_STEPS_ABROAD = 400;

  private final Expression origin;
  private final boolean isText;
  private final List<Step> steps = new ArrayList<>();
  private final Set<Expression> seen = Syntax.identitySet();
  private final List<Step> waits = new ArrayList<>();
  private Timing timing = Timing.NONE;
  private Timing amountTiming = Timing.NONE;
  private boolean recurs;
  private boolean returned;
  private boolean leavesSight;

  ValueWalk(Expression origin, boolean isText) {
    this.origin = origin;
    this.isText = isText;
  }

  ValueFlow run() {
    JavaFile file = Member.of(origin).file();
    steps.add(new Step(origin, Route.HERE, 0, null, Use.AMOUNT));
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (i < MOST_STEPS_ABROAD || Code.isSame(Member.of(step.value()).file(), file)) {
        act(step);
        leave(step);
      } else {
        leavesSight = true;
      }
    }
    return new ValueFlow(
        timing,
        recurs,
        recurs && amountTiming == timing,
        returned,
        leavesSight,
        List.copyOf(steps),
        List.copyOf(waits));
  }

  private void reach(Step step) {
    if (Code.isSame(step.value(), origin)) {
      recurs = true;
    } else if (step.hops() > MAX_HOPS) {
      leavesSight = true;
    } else if (seen.add(step.value())) {
      steps.add(step);
    }
  }

  private void note(Timing evidence, Step step) {
    timing = timing.or(evidence);
    amountTiming = step.use() == Use.REMAINDER ? amountTiming : amountTiming.or(evidence);
  }

  /** A member that cannot be parsed may wait for the value, and must not hide where it grows. */
  private void noteUnread(List<Member> reached, Step step) {
    note(reached.stream().anyMatch(Member::failedToParse) ? Timing.DELAY : Timing.NONE, step);
  }

  /** What the expression itself does with the value: {@code d *= 2}, {@code d.addAndGet(5)}. */
  private void act(Step step) {
    if (!step.value().isMethodCallExpr() || Code.isSame(step.value(), origin)) {
      Write.at(step.value()).flatMap(Write::variable).ifPresent(variable -> store(variable, step));
    }
  }

  private void leave(Step step) {
    Expression value = step.value();
    Node parent = Syntax.parent(value);
    if (parent instanceof BinaryExpr binary) {
      throughOperator(binary, step);
    } else if (parent instanceof MethodCallExpr call) {
      int index = Syntax.argumentIndex(call, value);
      if (index >= 0) {
        intoMethod(call, index, step);
      } else if (PassThroughCalls.passesReceiver(call.getNameAsString(), isText)) {
        throughReceiver(call, step);
      } else {
        leavesSight |= !HeaderWords.testsText(call.getNameAsString());
      }
    } else if (parent instanceof InstanceOfExpr test) {
      test.getName()
          .ifPresent(name -> mentions(Variable.foreign(name.asString(), Member.of(test)), step));
    } else if (parent instanceof ObjectCreationExpr creation) {
      intoConstructor(creation, step);
    } else if (parent instanceof VariableDeclarator declarator) {
      store(Variable.declaredBy(declarator), step);
    } else if (parent instanceof ForEachStmt loop) {
      store(Variable.declaredBy(loop.getVariableDeclarator()), step);
    } else if (parent instanceof Expression outer) {
      if (Syntax.hasValueOf(outer, value)) {
        reach(step.to(outer));
      } else if (isText
          && outer instanceof ArrayAccessExpr element
          && Code.isSame(element.getName(), value)) {
        reach(step.to(outer));
      }
    } else if (parent != null && Branches.givesResult(parent)) {
      outOf(parent, step);
    }
  }

  private void throughOperator(BinaryExpr binary, Step step) {
    boolean left = Code.isSame(binary.getLeft(), step.value());
    Expression other = Syntax.bare(left ? binary.getRight() : binary.getLeft());
    switch (binary.getOperator()) {
      case PLUS -> {
        if (!Syntax.isText(other)) {
          reach(meeting(Names.isClock(Syntax.nameOf(other)), step).to(binary));
        }
      }
      case MULTIPLY, LEFT_SHIFT -> {
        note(Names.timing(Syntax.nameOf(Syntax.holder(other))), step);
        reach(step.to(binary));
      }
      case MINUS, DIVIDE, SIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT -> {
        // What is taken away, or divided by, makes the result smaller as it grows.
        if (left) {
          boolean measured = binary.getOperator() == BinaryExpr.Operator.MINUS && isMeasure(other);
          reach((measured ? step.as(Use.REMAINDER) : step).to(binary));
        }
      }
      default -> {}
    }
  }

  private Step meeting(boolean clock, Step step) {
    note(clock ? Timing.TIME : Timing.NONE, step);
    return clock && step.use() == Use.AMOUNT ? step.as(Use.INSTANT) : step;
  }

  private void intoMethod(MethodCallExpr call, int index, Step step) {
    String name = call.getNameAsString();
    boolean timed = Calls.hasUnit(call, index);
    if (Calls.makesText(call) || (!timed && index == 0 && PassThroughCalls.looksUp(name))) {
      return;
    }
    boolean followed =
        intoParameters(call, index, step) || (isText && intoCallbacks(call, index, step));
    leavesSight |=
        !followed
            && !JdkMethods.mayCall(name)
            && !PassThroughCalls.passesReceiver(name, isText)
            && !(isText && HeaderWords.setsHeader(name));
    noteUnread(Member.of(call).file().declaring(name), step);
    note(timed || Calls.hasUnit(call, index - 2) ? Timing.TIME : Timing.NONE, step);
    // A method in sight is judged by what it does with the argument, not by its name.
    if (!followed || call.getArguments().size() == 1) {
      note(Names.timing(name), step);
      if (Calls.waitsFor(call, index) && !step.value().isLambdaExpr()) {
        note(Timing.WAIT, step);
        waits.add(step.to(call));
      }
    }
    if (step.value() instanceof LambdaExpr lambda && PassThroughCalls.iterates(name)) {
      lambda.getParameters().forEach(own -> mentions(Variable.declaredBy(own), step));
    }
    if (index == call.getArguments().size() - 1) {
      Write.at(call).flatMap(Write::variable).ifPresent(variable -> store(variable, step.to(call)));
    }
    if (!Names.getterFor(name).isEmpty()) {
      mentions(Variable.foreign(Names.getterFor(name), Member.of(call)), step);
    } else {
      boolean clock = name.startsWith("plus") && Names.isClock(Syntax.receiverName(call));
      reach(meeting(clock, step).to(call));
    }
  }

  private void throughReceiver(MethodCallExpr call, Step step) {
    note(Names.timing(call.getNameAsString()), step);
    for (Expression argument : call.getArguments()) {
      if (argument instanceof LambdaExpr lambda && lambda.getParameters().isNonEmpty()) {
        mentions(Variable.declaredBy(lambda.getParameter(0)), step);
      } else if (argument instanceof MethodReferenceExpr reference) {
        String name = reference.getIdentifier();
        note(Names.waits(name) ? Timing.WAIT : Names.timing(name), step);
        if (isText) {
          leavesSight |=
              !intoParameters(reference, 0, step)
                  && !JdkMethods.mayCall(name)
                  && !PassThroughCalls.passesReceiver(name, true);
        }
      }
    }
    boolean measured =
        call.getNameAsString().equals("minus")
            && call.getArguments().stream()
                .anyMatch(other -> Program.variable(other).isPresent() && isMeasure(other));
    reach((measured ? step.as(Use.REMAINDER) : step).to(call));
  }

  /** Whether taking it away leaves what remains until some point, and no mere jitter. */
  private static boolean isMeasure(Expression taken) {
    return !Program.isConstant(taken) && !Syntax.mentions(taken, Names::isRandom);
  }

  private void intoConstructor(ObjectCreationExpr creation, Step step) {
    int index = Syntax.argumentIndex(creation, step.value());
    if (index < 0) {
      return;
    }
    String type = Calls.calledName(creation);
    note(Calls.hasUnit(creation, index) ? Timing.TIME : Timing.NONE, step);
    leavesSight |= !intoParameters(creation, index, step) && !TypeNames.wrapsNumber(type);
    if (TypeName.of(creation.getType()).header().flatMap(Member::syntax).orElse(null)
            instanceof RecordDeclaration declaration
        && index < declaration.getParameters().size()) {
      store(Variable.declaredBy(declaration.getParameter(index)), step);
    }
    if (TypeNames.wrapsNumber(type)) {
      note(Names.timing(type).atLeast(Timing.TIME) ? Timing.TIME : Timing.NONE, step);
      reach(step.to(creation));
    }
  }

  /** Returns whether a callee with a body, or one of the same file, was found. */
  private boolean intoParameters(Expression call, int index, Step step) {
    boolean found = false;
    for (CallableDeclaration<?> callee : Program.possibleCallees(call)) {
      if (index < callee.getParameters().size()) {
        found |=
            Branches.body(callee).isPresent()
                || Code.isSame(Member.of(callee).file(), Member.of(call).file());
        Parameter parameter = callee.getParameter(index);
        note(Names.timing(parameter.getNameAsString()), step);
        leavesSight |= !mayHold(Code.typeOf(parameter));
        if (mayHold(Code.typeOf(parameter))) {
          mentions(
              Variable.declaredBy(parameter),
              new Step(call, step.route(), step.hops() + 1, step.to(call), step.use()));
        }
      }
    }
    return found;
  }

  /** {@code listener.accept(value)}, where the tree makes the listener from a lambda. */
  private boolean intoCallbacks(MethodCallExpr call, int index, Step step) {
    List<LambdaExpr> lambdas =
        call.getScope()
            .filter(
                scope ->
                    Program.typeOf(scope)
                        .filter(type -> TypeNames.isCallback(type.simple()))
                        .isPresent())
            .map(scope -> lambdasIn(scope, MAX_HOPS))
            .orElse(List.of());
    lambdas.stream()
        .filter(lambda -> index < lambda.getParameters().size())
        .forEach(
            lambda ->
                mentions(
                    Variable.declaredBy(lambda.getParameter(index)),
                    new Step(call, step.route(), step.hops(), step.to(call), step.use())));
    return !lambdas.isEmpty();
  }

  private static List<LambdaExpr> lambdasIn(Expression code, int hopsLeft) {
    if (Syntax.bare(code) instanceof LambdaExpr lambda) {
      return List.of(lambda);
    }
    Variable holder = Program.variable(code).orElse(null);
    if (holder == null || hopsLeft == 0) {
      return List.of();
    }
    Stream<Expression> passed =
        holder.declaration().orElse(null) instanceof Parameter parameter
            ? holder.callers().calls().stream()
                .flatMap(call -> call.argumentFor(parameter).stream())
            : Stream.empty();
    return Stream.concat(holder.values().stream(), passed)
        .flatMap(value -> lambdasIn(value, hopsLeft - 1).stream())
        .toList();
  }

  private void outOf(Node statement, Step step) {
    for (Node outer = statement; outer != null; outer = Syntax.parent(outer)) {
      if (outer instanceof LambdaExpr
          || (outer instanceof SwitchExpr && !(statement instanceof ReturnStmt))) {
        reach(step.to((Expression) outer));
        return;
      }
      if (outer instanceof MethodDeclaration method) {
        // What came in as an argument goes back to that call alone, which has been reached.
        if (step.entry() == null) {
          outOfMethod(method, step);
        }
        return;
      }
    }
  }

  private void outOfMethod(MethodDeclaration method, Step step) {
    Member member = Member.of(method);
    returned |= step.hops() == 0;
    note(Names.timing(method.getNameAsString()), step);
    note(Code.typeOf(method).contains("Duration") ? Timing.TIME : Timing.NONE, step);
    // `Backoff.next()` returns a delay, though only its class says so.
    note(Names.isDelayType(member.type().name()) ? Timing.DELAY : Timing.NONE, step);
    if (!mayHold(Code.typeOf(method))) {
      leavesSight = true;
      return;
    }
    Callers callers = Program.callers(method);
    leavesSight |=
        callers.calls().isEmpty()
            || !callers.complete()
            || !step.route().goesOn()
            || method.isPublic()
            || method.isAnnotationPresent("Override");
    noteUnread(member.file().mentioning(method.getNameAsString()), step);
    for (Callers.Call call : callers.calls()) {
      boolean isNear =
          step.route().goesOn() || Code.isSame(Member.of(call.node()).file(), member.file());
      if (isNear && !Calls.delegates(call.node(), method)) {
        reach(
            new Step(
                (Expression) call.node(),
                step.route().through(call, callers),
                step.hops() + 1,
                null,
                step.use()));
      }
    }
  }

  private void store(Variable variable, Step step) {
    note(Names.timing(variable.name()), step);
    leavesSight |= variable.outlivesCall() || !mayHold(variable.typeName());
    if (!mayHold(variable.typeName())) {
      return;
    }
    List<Expression> mentions = new ArrayList<>(variable.mentions());
    if (isText) {
      mentions.addAll(GeneratedCode.calls(variable, "get", 0));
    }
    if (variable.kind() == Variable.Kind.FIELD) {
      noteUnread(Member.of(step.value()).file().mentioning(variable.name()), step);
    }
    if (variable.outlivesCall() && step.use() == Use.INSTANT) {
      note(Timing.DELAY, step);
    }
    for (Expression mention : mentions) {
      if (variable.outlivesCall()) {
        int hop = Code.isSame(Member.of(mention), Member.of(step.value())) ? 0 : 1;
        reach(new Step(mention, step.route(), step.hops() + hop, null, step.use()));
      } else if (!seen.contains(mention)
          && (Syntax.parent(step.value()) instanceof ForEachStmt
              || variable.isReadAfter(step.value(), mention))) {
        reach(step.to(mention));
      }
    }
  }

  private boolean mayHold(String type) {
    return TypeNames.mayHoldAmount(type) || (isText && TypeNames.mayHoldHeader(type));
  }

  private void mentions(Variable variable, Step step) {
    variable.mentions().forEach(mention -> reach(step.to(mention)));
  }
}
