package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the conditions of one part of a slice after which there is no further attempt. */
final class Guards {
  private final Slice slice;
  private final Node anchor;
  private final @Nullable Loop loop;
  private final List<Guard> found = new ArrayList<>();

  Guards(Slice.Part part, Slice slice) {
    this.slice = slice;
    this.anchor = part.anchor();
    // The loop around a hand-over takes other work, and repeats nothing.
    this.loop = slice.form().reenters() ? null : part.loop().orElse(null);
  }

  List<Guard> all() {
    if (loop != null) {
      loop.condition().ifPresent(condition -> found.add(Guard.around(condition, true, null, loop)));
      Branches.within(loop.body(), IfStmt.class).forEach(choice -> leavingLoop(choice, loop));
      checksIn(loop.body(), anchor);
      return found;
    }
    // A lambda runs only if the code around it gets as far as handing it over.
    Node inner = anchor;
    for (Node function = Branches.function(inner).orElse(null);
        function != null;
        function = Branches.function(inner).orElse(null)) {
      for (IfStmt choice : Branches.within(function, IfStmt.class)) {
        skipping(choice, inner, function);
      }
      checksIn(function, inner);
      inner = function;
    }
    for (Node part = anchor; part != null; part = Syntax.parent(part)) {
      if (Syntax.parent(part) instanceof ConditionalExpr choice
          && !Code.isSame(choice.getCondition(), part)) {
        boolean side = Code.isSame(choice.getThenExpr(), part);
        if (Results.givesUp(side ? choice.getElseExpr() : choice.getThenExpr())) {
          found.add(Guard.around(choice.getCondition(), side, null, null));
        }
      }
    }
    return found;
  }

  private void leavingLoop(IfStmt choice, Loop loop) {
    ControlFlow flow = ControlFlow.around(choice);
    boolean ifTrue = flow.goesRound(choice.getCondition(), true, loop);
    if (ifTrue != flow.goesRound(choice.getCondition(), false, loop) && !isSuccess(choice)) {
      add(choice, ifTrue, stopOf(choice, !ifTrue));
    }
  }

  /** An if with a branch from which neither the anchor nor a wait for the value is reached. */
  private void skipping(IfStmt choice, Node goal, Node function) {
    ControlFlow flow = ControlFlow.of(function);
    Expression condition = choice.getCondition();
    boolean ifTrue = flow.leadsInRound(condition, true, goal);
    List<Expression> results = Branches.results(function).stream().filter(slice::carries).toList();
    Stream<Expression> waits =
        slice.waits().stream()
            .map(ValueFlow.Step::value)
            .filter(wait -> Syntax.contains(function, wait));
    if (ifTrue == flow.leadsInRound(condition, false, goal)) {
      // The value may be worked out first, and be waited for or returned only under a condition.
      Stream.concat(results.stream(), waits)
          .findFirst()
          .filter(
              use ->
                  !Code.isSame(use, goal)
                      && flow.leads(goal, condition, null)
                      && !Syntax.contains(choice, goal))
          .ifPresent(use -> skipping(choice, use, function));
      return;
    }
    Statement stop = stopOf(choice, !ifTrue);
    boolean paces =
        stop != null
            && (Calls.waitsIn(stop)
                || (!results.isEmpty()
                    && Branches.results(stop).stream()
                        .anyMatch(result -> !Results.givesUp(result))));
    if (!paces
        && Stream.concat(results.stream(), waits)
            .noneMatch(use -> flow.leads(condition, !ifTrue, use))) {
      if (Syntax.contains(choice, goal)) {
        found.add(Guard.around(condition, ifTrue, stop, null));
      } else {
        add(choice, ifTrue, stop);
      }
    }
  }

  private void add(IfStmt choice, boolean goesOn, @Nullable Statement stop) {
    found.add(
        new Guard(
            choice.getCondition(),
            goesOn,
            stop == null ? null : choice,
            stop,
            null,
            conditions(choice),
            loop));
  }

  /** The branch for this value or, after a branch that jumps, what its block ends with. */
  private static @Nullable Statement stopOf(IfStmt choice, boolean value) {
    if (value || choice.hasElseBranch()) {
      return Branches.taken(choice, value).orElseThrow();
    }
    return Syntax.parent(choice) instanceof BlockStmt block
            && !Code.isSame(Branches.last(block), choice)
            && Branches.leaves(block)
        ? Branches.last(block)
        : null;
  }

  /** An exit in a try block, whose catch retries, is not reached by an attempt that fails. */
  private static boolean isSuccess(IfStmt choice) {
    return Syntax.parent(choice) instanceof BlockStmt block
        && Syntax.parent(block) instanceof TryStmt guarded
        && Code.isSame(guarded.getTryBlock(), block)
        && Branches.last(choice.getThenStmt()) instanceof ReturnStmt exit
        && exit.getExpression().filter(result -> !result.isLiteralExpr()).isPresent();
  }

  /** {@code checkState(attempt < max)}, {@code policy.continueOrThrow(e, attempt)}. */
  private void checksIn(Node code, Node goal) {
    for (ExpressionStmt statement : Branches.within(code, ExpressionStmt.class)) {
      if (statement.getExpression() instanceof MethodCallExpr call
          && !Syntax.contains(call, goal)
          && (BoundWords.asserts(call.getNameAsString()) || Calls.mayGiveUp(call))
          && (loop != null || ControlFlow.around(call).leads(call, goal, null))) {
        if (BoundWords.asserts(call.getNameAsString()) && call.getArguments().isNonEmpty()) {
          found.add(new Guard(call.getArgument(0), true, null, null, call, conditions(call), loop));
        } else if (Calls.mayGiveUp(call)) {
          inCallee(call);
        }
      }
    }
  }

  private void inCallee(MethodCallExpr call) {
    List<CallableDeclaration<?>> callees = Program.callees(call);
    if (loop != null
        && Calls.asksPolicy(call)
        && callees.stream().allMatch(callee -> Branches.body(callee).isEmpty())) {
      found.add(Guard.around(call, true, null, loop));
    }
    for (CallableDeclaration<?> callee : callees) {
      for (IfStmt choice :
          Syntax.contains(callee, anchor)
              ? List.<IfStmt>of()
              : Branches.within(callee, IfStmt.class)) {
        for (boolean side : List.of(true, false)) {
          Statement branch = side ? choice.getThenStmt() : choice.getElseStmt().orElse(null);
          if (branch != null && Branches.last(branch).isThrowStmt()) {
            found.add(
                new Guard(
                    choice.getCondition(), !side, choice, branch, call, conditions(call), loop));
          }
        }
      }
    }
  }

  /** What must be true for an attempt that is retried to come by this code. */
  private List<String> conditions(Node guard) {
    List<String> when = new ArrayList<>();
    Node inner = guard;
    for (Node outer = Syntax.parent(inner);
        outer != null && !Syntax.contains(inner, anchor);
        outer = Syntax.parent(inner)) {
      if (outer instanceof IfStmt choice
          && inner instanceof Statement branch
          && !isTheRetry(branch)) {
        boolean side = Code.isSame(choice.getThenStmt(), inner);
        ControlFlow flow = ControlFlow.around(choice);
        if (loop == null
            ? flow.leads(choice.getCondition(), !side, anchor)
            : flow.goesRound(choice.getCondition(), !side, loop)) {
          when.add(0, Term.spell(choice.getCondition(), side));
        }
      } else if (inner instanceof CatchClause clause
          && outer instanceof TryStmt guarded
          && guarded.getCatchClauses().stream()
              .anyMatch(other -> !Code.isSame(other, clause) && escapes(other))) {
        when.add(0, "the failure is " + String.join(" or ", Exceptions.caughtBy(clause)));
      }
      inner = outer;
    }
    return when;
  }

  /** Whether a clause goes round again with no exit of its own. */
  private boolean escapes(CatchClause clause) {
    return loop != null
        && loop.goesRound(clause)
        && Branches.within(clause, IfStmt.class).isEmpty();
  }

  private boolean isTheRetry(Statement branch) {
    return Syntax.isLoop(anchor)
        && (Calls.waitsIn(branch) || !Branches.within(branch, ContinueStmt.class).isEmpty());
  }
}
