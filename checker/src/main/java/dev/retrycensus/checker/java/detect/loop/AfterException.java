package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.ControlFlow;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.function.Predicate;

/** A loop that goes round again from a catch clause, and that would end if the attempt worked. */
final class AfterException {
  private AfterException() {}

  /** The loop's own try statements that guard real work and have a catch that stays in the loop. */
  static List<TryStmt> attempts(Loop loop) {
    return loop.findOwn(TryStmt.class).stream()
        .filter(attempt -> !handlers(loop, attempt).isEmpty())
        .filter(attempt -> !isOnlyInterrupted(loop, attempt))
        .toList();
  }

  /** Whether success ends the loop, while failure does not. */
  static boolean endsOnSuccess(Loop loop, TryStmt attempt) {
    BlockStmt work = attempt.getTryBlock();
    return loop.settlesCondition(work)
        || exitsIn(loop, work).stream().anyMatch(exit -> isLast(exit, work))
        || exitsWhenDone(loop, work)
        || awaitsItsEffect(loop, work)
        || onlyFailureRenews(loop, attempt);
  }

  /** Whether every success ends the loop. A worker's goes on to the next job. */
  static boolean endsOnEachSuccess(Loop loop, TryStmt attempt) {
    BlockStmt work = attempt.getTryBlock();
    boolean leaves =
        work.getStatements()
            .getLast()
            .filter(last -> loop.alwaysLeaves(last) && !exitsIn(loop, last).isEmpty())
            .isPresent();
    return leaves
        || work.getStatements().stream().anyMatch(step -> endsCondition(loop, step))
        || onlyFailureRenews(loop, attempt);
  }

  /** {@code done = true} under {@code !done}, or {@code c = open()} under {@code c == null}. */
  private static boolean endsCondition(Loop loop, Statement step) {
    return step.isExpressionStmt()
        && loop.tests().stream()
            .anyMatch(
                test ->
                    Loop.valuesFor(test, step).stream()
                        .anyMatch(
                            value ->
                                value.isBooleanLiteralExpr()
                                    || (test.isBinaryExpr() && ResultChecks.denies(test))));
  }

  /** {@code if (send()) break}. */
  private static boolean exitsWhenDone(Loop loop, BlockStmt work) {
    return Branches.within(work, IfStmt.class).stream()
        .filter(choice -> !exitsIn(loop, choice.getThenStmt()).isEmpty())
        .map(IfStmt::getCondition)
        .anyMatch(test -> ResultChecks.attempts(test) || ResultChecks.meansSuccess(test));
  }

  /** {@code socket.connect()} under {@code !socket.isConnected()}. */
  private static boolean awaitsItsEffect(Loop loop, BlockStmt work) {
    return Syntax.mentions(work, LoopWords::saysAttempt)
        && loop.tests().stream()
            .anyMatch(
                test ->
                    ResultChecks.denies(test) && Syntax.mentions(test, LoopWords::saysAchieved));
  }

  /**
   * A handler that says it will try again and pauses, as in a loop that keeps a connection open.
   */
  static boolean pausesToRetry(Loop loop, TryStmt attempt) {
    return handlers(loop, attempt).stream()
        .filter(
            handler ->
                Syntax.says(
                    handler, word -> LoopWords.saysRetry(word) || LoopWords.saysReconnecting(word)))
        .anyMatch(Calls::waitsIn);
  }

  /**
   * A worker whose pause follows its work in the try block, so that a failure repeats that at once.
   */
  static boolean skipsOnlyPause(Loop loop, TryStmt attempt) {
    List<Statement> steps = attempt.getTryBlock().getStatements();
    Predicate<MethodCallExpr> waits = call -> Names.waits(call.getNameAsString());
    return Items.walked(loop).isEmpty()
        && steps.size() > 1
        && steps.get(steps.size() - 1) instanceof ExpressionStmt last
        && last.getExpression() instanceof MethodCallExpr pause
        && LoopWords.saysSleep(pause.getNameAsString())
        && Branches.within(loop.statement(), MethodCallExpr.class).stream().filter(waits).count()
            == 1
        && handlers(loop, attempt).stream()
            .anyMatch(
                handler ->
                    !Exceptions.caughtBy(handler).equals(List.of("InterruptedException"))
                        && new WayRound(loop).follows(handler));
  }

  /** The same item comes again: a handler takes the loop's step back, or only success makes it. */
  static boolean repeatsItem(Loop loop) {
    return attempts(loop).stream()
        .anyMatch(
            attempt ->
                handlers(loop, attempt).stream()
                        .anyMatch(handler -> Rounds.stepsBack(loop, handler))
                    || Rounds.stepOnlyAfter(loop, attempt));
  }

  /** A handler, in a lambda too, sets the flag on which the loop goes round. */
  static boolean raisesLoopsFlag(Loop loop) {
    return loop
        .condition()
        .map(Syntax::holder)
        .flatMap(Program::variable)
        .filter(flag -> flag.kind() == Variable.Kind.LOCAL)
        .stream()
        .flatMap(flag -> flag.writes().stream())
        .filter(write -> new BooleanLiteralExpr(true).equals(write.value()))
        .anyMatch(
            write ->
                Branches.enclosing(
                        write.code(),
                        outer ->
                            outer instanceof CatchClause && Syntax.contains(loop.body(), outer))
                    .filter(
                        handler ->
                            !Exceptions.caughtBy((CatchClause) handler)
                                .equals(List.of("InterruptedException")))
                    .isPresent());
  }

  /** The handler renews the condition, or skips the exit at the end of the body. */
  private static boolean onlyFailureRenews(Loop loop, TryStmt attempt) {
    return handlers(loop, attempt).stream()
        .anyMatch(
            handler ->
                (loop.settlesCondition(handler) && bodyResetsFlag(loop, handler))
                    || (!Branches.within(handler, ContinueStmt.class).isEmpty()
                        && loop.body() instanceof BlockStmt body
                        && body.getStatements().getLast().filter(loop::isExit).isPresent()));
  }

  /** Whether the loop can end, one way or another, on what the attempt did. */
  static boolean mayEnd(Loop loop, TryStmt attempt) {
    return !exitsIn(loop, loop.body()).isEmpty()
        || loop.settlesCondition(loop.body())
        || givesUpSometimes(loop, attempt);
  }

  /** A handler that throws on some paths and goes round again on others. */
  static boolean givesUpSometimes(Loop loop, TryStmt attempt) {
    return handlers(loop, attempt).stream()
        .anyMatch(handler -> !Branches.within(handler, ThrowStmt.class).isEmpty());
  }

  static boolean exitsFromAttempt(Loop loop, TryStmt attempt) {
    return !exitsIn(loop, attempt.getTryBlock()).isEmpty();
  }

  /** It goes by the handler alone: {@link ControlFlow} does not enter a switch expression. */
  static List<CatchClause> handlers(Loop loop, TryStmt attempt) {
    return attempt.getCatchClauses().stream()
        .filter(handler -> !loop.alwaysLeaves(handler.getBody()))
        .toList();
  }

  /** A handler that sets the loop's flag mostly stops it, unless the body resets that flag. */
  private static boolean bodyResetsFlag(Loop loop, CatchClause handler) {
    return Branches.within(loop.body(), AssignExpr.class).stream()
        .anyMatch(
            assignment ->
                (assignment.getValue().isBooleanLiteralExpr()
                        || assignment.getValue().isNullLiteralExpr())
                    && !Syntax.contains(handler, assignment)
                    && loop.settlesCondition(assignment));
  }

  private static List<Statement> exitsIn(Loop loop, Statement code) {
    return Branches.within(code, Statement.class).stream().filter(loop::isExit).toList();
  }

  /** An exit before the work is a worker's check for shutdown. */
  private static boolean isLast(Statement exit, BlockStmt work) {
    return work.getStatements().getLast().filter(last -> Syntax.contains(last, exit)).isPresent();
  }

  /** An interrupted sleep, or a wait that is taken up again, is no failed operation. */
  private static boolean isOnlyInterrupted(Loop loop, TryStmt attempt) {
    return handlers(loop, attempt).stream()
        .allMatch(handler -> Exceptions.caughtBy(handler).equals(List.of("InterruptedException")));
  }

  /** A handler speaks of retries, or the round counts attempts. */
  static boolean saysRetry(Loop loop, TryStmt attempt) {
    return handlers(loop, attempt).stream()
            .anyMatch(handler -> Syntax.says(handler, LoopWords::saysRetry))
        || Write.in(loop.body()).stream()
            .anyMatch(
                write -> write.isStep() && Syntax.mentions(write.target(), Names::countsAttempts));
  }
}
