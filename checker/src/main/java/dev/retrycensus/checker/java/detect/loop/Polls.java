package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import java.util.List;

/** Loops that wait for something to happen, and attempt nothing. */
final class Polls {
  private final Loop loop;
  private final WayRound round;

  Polls(Loop loop) {
    this.loop = loop;
    this.round = new WayRound(loop);
  }

  /** All that comes again is a look at a state, and no failure of that look is what brings it. */
  boolean watchesState() {
    boolean awaitsProgress = round.terms().stream().anyMatch(term -> tellsProgress(term.atom()));
    return !round.seesFailure()
        && round.calls().stream()
            .allMatch(call -> isIncidental(call) || reads(call, awaitsProgress));
  }

  /**
   * All that comes again is {@code tryLock} or {@code tryAcquire}, and nothing counts the tries.
   */
  boolean awaitsLock() {
    List<MethodCallExpr> calls =
        round.calls().stream().filter(call -> !isIncidental(call)).toList();
    return !round.seesFailure()
        && !calls.isEmpty()
        && Write.in(loop.statement()).stream().noneMatch(Write::isStep)
        && calls.stream()
            .allMatch(call -> LoopWords.triesLock(call.getNameAsString()) && !hidesFailure(call));
  }

  /** The block only waits: for a pool to end, or for a future that an earlier call made. */
  boolean onlyWaits(TryStmt attempt) {
    boolean timesOut =
        AfterException.handlers(loop, attempt).stream()
            .flatMap(handler -> Exceptions.caughtBy(handler).stream())
            .allMatch(type -> type.equals("TimeoutException") || BoundWords.isInterrupt(type));
    List<MethodCallExpr> calls =
        attempt.getTryBlock().findAll(MethodCallExpr.class).stream()
            .filter(call -> !Operations.isInMessage(call) && !isIncidental(call))
            .toList();
    return !calls.isEmpty()
        && attempt.getResources().isEmpty()
        && calls.stream()
            .allMatch(
                call ->
                    isOnSameObject(call)
                        && (call.getNameAsString().equals("awaitTermination")
                            || (timesOut
                                && Calls.hasUnit(call, 0)
                                && LoopWords.awaitsEnd(call.getNameAsString()))))
        && round.calls().stream()
            .allMatch(call -> Syntax.contains(attempt, call) || isIncidental(call));
  }

  private boolean isOnSameObject(MethodCallExpr call) {
    return call.getScope()
        .filter(scope -> !scope.isMethodCallExpr() && !round.isAnswer(scope))
        .isPresent();
  }

  /** It asks a yes or no, takes an answer apart, or gives another call its argument. */
  private boolean isIncidental(MethodCallExpr call) {
    String name = call.getNameAsString();
    Expression scope = call.getScope().map(Syntax::bare).orElse(null);
    boolean isPart = scope != null && (scope.isMethodCallExpr() || round.isAnswer(scope));
    boolean looks =
        BoundWords.onlyLooks(name, call.getArguments().size()) && !name.startsWith("getAs");
    boolean isArgument =
        Syntax.parent(call) instanceof MethodCallExpr user
            && Syntax.argumentIndex(user, call) >= 0
            && Operations.waits(user);
    return (LoopWords.onlyAsks(name) && !name.equals("test") && !hidesFailure(call))
        || (LoopWords.viewsItems(name) && (isPart || call.getArguments().isEmpty()))
        || (looks
            && (isArgument
                || (scope != null && round.isAnswer(scope))
                || (isPart && LoopWords.namesState(name))))
        || (isPart
            && name.equals("get")
            && call.getArguments().stream().allMatch(Expression::isIntegerLiteralExpr));
  }

  private boolean reads(MethodCallExpr call, boolean awaitsProgress) {
    String name = call.getNameAsString();
    boolean isGauge =
        call.getArguments().isEmpty()
            && Syntax.parent(call) instanceof BinaryExpr test
            && Term.isOrder(test)
            && !Program.isConstant(test.getLeft())
            && !Program.isConstant(test.getRight());
    return LoopWords.queries(name)
        && (LoopWords.namesState(name) || isGauge || awaitsProgress)
        && !hidesFailure(call);
  }

  /** {@code state == RUNNING}, {@code job.isDone()}; not the loop's own flag. */
  private boolean tellsProgress(Expression test) {
    return test.findAll(Expression.class).stream()
        .anyMatch(
            part ->
                part instanceof MethodCallExpr call
                    ? LoopWords.saysProgress(call.getNameAsString())
                        && call.getScope().filter(round::isAnswer).isPresent()
                    : part instanceof StringLiteralExpr text
                        ? LoopWords.saysProgress(text.getValue())
                        : Names.isUpperCase(Syntax.nameOf(part))
                            && LoopWords.saysProgress(Syntax.nameOf(part))
                            && Syntax.mentionsVariable(
                                test,
                                variable ->
                                    variable.values().stream()
                                        .anyMatch(
                                            value -> Syntax.contains(loop.statement(), value))));
  }

  /** A body that catches may turn a failed attempt into its answer. */
  private static boolean hidesFailure(MethodCallExpr call) {
    return WayBack.ownCallee(call)
        .flatMap(callee -> callee.findFirst(CatchClause.class))
        .isPresent();
  }
}
