package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Follows a value outwards through expressions, then through variables, returns and arguments. It
 * must never take a step that {@link TokenFlow} does not, or the index would lose sites.
 */
final class FlowWalk {
  /** How many times a value may pass into another member. */
  private static final int MAX_HOPS = 4;

  /** What has been done with the value on its way. */
  private enum Use {
    AMOUNT,
    /** A clock's reading was added to it, so it is now a point in time. */
    INSTANT,
    /** Another variable was taken from it, as the present is from a schedule's next tick. */
    REMAINDER
  }

  /**
   * An expression that carries the value.
   *
   * @param inCallee it came in as an argument, so a return leads back to that call alone
   */
  private record Step(Expression value, int hops, boolean inCallee, Use use) {
    Step to(Expression next) {
      return new Step(next, hops, inCallee, use);
    }

    Step as(Use other) {
      return new Step(value, hops, inCallee, other);
    }
  }

  private final Expression origin;
  private final Deque<Step> pending = new ArrayDeque<>();
  private final IdentityHashMap<Expression, Step> seen = new IdentityHashMap<>();
  private final List<Expression> waits = new ArrayList<>();
  private Timing timing = Timing.NONE;
  private Timing amountTiming = Timing.NONE;
  private boolean recurs;
  private boolean returned;

  FlowWalk(Expression origin) {
    this.origin = origin;
  }

  Flow run() {
    pending.add(new Step(origin, 0, false, Use.AMOUNT));
    while (!pending.isEmpty()) {
      Step step = pending.remove();
      act(step);
      leave(step);
    }
    return new Flow(timing, recurs, recurs && amountTiming == timing, returned, List.copyOf(waits));
  }

  private void reach(Step step) {
    if (Code.isSame(step.value(), origin)) {
      recurs = true;
    } else if (step.hops() <= MAX_HOPS && seen.putIfAbsent(step.value(), step) == null) {
      pending.add(step);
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
    Expression value = step.value();
    if (value instanceof AssignExpr assignment) {
      storeIn(assignment.getTarget(), step);
    } else if (value instanceof UnaryExpr unary && Updates.steps(unary)) {
      storeIn(unary.getExpression(), step);
    } else if (Code.isSame(value, origin)
        && value instanceof MethodCallExpr call
        && Conduits.stores(call.getNameAsString())) {
      call.getScope().ifPresent(receiver -> storeIn(receiver, step));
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
      } else if (Conduits.passesReceiver(call.getNameAsString())) {
        throughReceiver(call, step);
      }
    } else if (parent instanceof ObjectCreationExpr creation) {
      intoConstructor(creation, step);
    } else if (parent instanceof VariableDeclarator declarator) {
      store(Variable.declaredBy(declarator), step);
    } else if (parent instanceof ForEachStmt loop) {
      store(Variable.declaredBy(loop.getVariableDeclarator()), step);
    } else if (parent instanceof Expression outer) {
      if (Passages.carries(outer, value)) {
        reach(step.to(outer));
      }
    } else if (parent != null && Passages.givesResult(parent)) {
      outOf(parent, step);
    }
  }

  private void throughOperator(BinaryExpr binary, Step step) {
    boolean left = Code.isSame(binary.getLeft(), step.value());
    Expression other = Syntax.bare(left ? binary.getRight() : binary.getLeft());
    boolean clock = Names.isClock(Syntax.nameOf(other));
    switch (binary.getOperator()) {
      case PLUS -> {
        if (!Updates.isText(other)) {
          reach(meeting(clock, step).to(binary));
        }
      }
      case MULTIPLY, LEFT_SHIFT -> {
        note(Names.timing(Syntax.nameOf(Syntax.holder(other))), step);
        reach(step.to(binary));
      }
      case MINUS, DIVIDE, SIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT -> {
        // What is taken away, or divided by, makes the result smaller as it grows.
        if (left) {
          boolean measured =
              binary.getOperator() == BinaryExpr.Operator.MINUS
                  && !Constants.isConstant(other)
                  && !Syntax.mentions(other, Names::isRandom);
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
    boolean timed = Conduits.hasUnit(call, index);
    if (Calls.makesText(call) || (!timed && Conduits.looksUp(call, index))) {
      return;
    }
    List<Parameter> parameters = Calls.receiving(call, index);
    noteUnread(Member.of(call).file().declaring(name), step);
    note(timed || Conduits.followsField(call, index) ? Timing.TIME : Timing.NONE, step);
    // A method of this file is judged by what it does with the argument, not by its name.
    if (parameters.isEmpty() || call.getArguments().size() == 1) {
      note(Names.timing(name), step);
      if ((Names.waits(name) || (timed && Conduits.blocks(name))) && !step.value().isLambdaExpr()) {
        note(Timing.WAIT, step);
        waits.add(call);
      }
    }
    parameters.forEach(parameter -> intoParameter(parameter, step));
    if (step.value() instanceof LambdaExpr lambda && Conduits.iterates(name)) {
      lambda.getParameters().forEach(own -> mentions(Variable.declaredBy(own), step));
    }
    if (Conduits.stores(name) && index == call.getArguments().size() - 1) {
      call.getScope().ifPresent(receiver -> storeIn(receiver, step.to(call)));
    }
    if (!Conduits.getterFor(name).isEmpty()) {
      mentions(Variable.foreign(Conduits.getterFor(name), Member.of(call)), step);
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
      }
    }
    reach(step.to(call));
  }

  private void intoConstructor(ObjectCreationExpr creation, Step step) {
    int index = Syntax.argumentIndex(creation, step.value());
    if (index < 0) {
      return;
    }
    String type = Calls.calledName(creation);
    note(Conduits.hasUnit(creation, index) ? Timing.TIME : Timing.NONE, step);
    Calls.receiving(creation, index).forEach(parameter -> intoParameter(parameter, step));
    Member member = Member.of(creation);
    for (Member header : member.file().declaring(Member.Kind.HEADER, type)) {
      if (header.syntax().orElse(null) instanceof RecordDeclaration declaration
          && index < declaration.getParameters().size()) {
        store(Variable.foreign(declaration.getParameter(index).getNameAsString(), member), step);
      }
    }
    if (Conduits.wrapsNumber(type)) {
      note(Names.timing(type).atLeast(Timing.TIME) ? Timing.TIME : Timing.NONE, step);
      reach(step.to(creation));
    }
  }

  private void intoParameter(Parameter parameter, Step step) {
    note(Names.timing(parameter.getNameAsString()), step);
    if (Conduits.mayHoldAmount(parameter.getTypeAsString())) {
      mentions(
          Variable.declaredBy(parameter),
          new Step(step.value(), step.hops() + 1, true, step.use()));
    }
  }

  private void outOf(Node statement, Step step) {
    for (Node outer = statement; outer != null; outer = Syntax.parent(outer)) {
      if (outer instanceof LambdaExpr
          || (outer instanceof SwitchExpr && !(statement instanceof ReturnStmt))) {
        reach(step.to((Expression) outer));
        return;
      }
      if (outer instanceof MethodDeclaration method) {
        if (!step.inCallee()) {
          outOfMethod(method, step);
        }
        return;
      }
    }
  }

  private void outOfMethod(MethodDeclaration method, Step step) {
    returned |= step.hops() == 0;
    note(Names.timing(method.getNameAsString()), step);
    note(method.getTypeAsString().contains("Duration") ? Timing.TIME : Timing.NONE, step);
    // `Backoff.next()` returns a delay, though only its class says so.
    note(Names.isDelayType(Member.of(method).type().name()) ? Timing.DELAY : Timing.NONE, step);
    if (!Conduits.mayHoldAmount(method.getTypeAsString())) {
      return;
    }
    List<Expression> calls = Calls.reaching(method);
    noteUnread(Member.of(method).file().mentioning(method.getNameAsString()), step);
    for (Expression call : calls) {
      reach(new Step(call, step.hops() + 1, false, step.use()));
    }
  }

  private void storeIn(Expression target, Step step) {
    Expression holder = Syntax.holder(target);
    Variable.of(holder).ifPresent(variable -> store(variable, step));
  }

  private void store(Variable variable, Step step) {
    note(Names.timing(variable.name()), step);
    if (!Conduits.mayHoldAmount(variable.typeName())) {
      return;
    }
    List<Expression> mentions = variable.mentions();
    if (variable.kind() == Variable.Kind.FIELD) {
      noteUnread(Member.of(step.value()).file().mentioning(variable.name()), step);
    }
    if (variable.outlivesCall() && step.use() == Use.INSTANT) {
      note(Timing.DELAY, step);
    }
    for (Expression mention : mentions) {
      if (variable.outlivesCall()) {
        int hop = Code.isSame(Member.of(mention), Member.of(step.value())) ? 0 : 1;
        reach(new Step(mention, step.hops() + hop, false, step.use()));
      } else if (!seen.containsKey(mention)
          && Updates.mayReadAfter(mention, step.value(), variable)) {
        reach(step.to(mention));
      }
    }
  }

  private void mentions(Variable variable, Step step) {
    variable.mentions().forEach(mention -> reach(step.to(mention)));
  }
}
