package dev.retrycensus.checker.discovery.loop;

import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.flow.Syntax;
import java.util.List;

/** A loop that goes round again from a catch clause, and that would end if the attempt worked. */
final class AfterException {
  private AfterException() {}

  /** The loop's own try statements that guard real work and have a catch that stays in the loop. */
  static List<TryStmt> attempts(Loop loop) {
    return loop.findOwn(TryStmt.class).stream()
        .filter(attempt -> !handlers(loop, attempt).isEmpty())
        .filter(attempt -> !onlyWaits(attempt))
        .toList();
  }

  /** Whether success ends the loop, while failure does not. */
  static boolean endsOnSuccess(Loop loop, TryStmt attempt) {
    BlockStmt work = attempt.getTryBlock();
    if (loop.settlesCondition(work)
        || exitsIn(loop, work).stream().anyMatch(exit -> isLast(exit, work))) {
      return true;
    }
    // try { work } catch (E e) { continue; } ... break;
    return handlers(loop, attempt).stream()
        .anyMatch(
            handler ->
                (loop.settlesCondition(handler) && raisesFlag(loop, handler))
                    || (!Loop.within(handler, ContinueStmt.class).isEmpty()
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
        .anyMatch(handler -> !Loop.within(handler, ThrowStmt.class).isEmpty());
  }

  static boolean exitsFromAttempt(Loop loop, TryStmt attempt) {
    return !exitsIn(loop, attempt.getTryBlock()).isEmpty();
  }

  static List<CatchClause> handlers(Loop loop, TryStmt attempt) {
    return attempt.getCatchClauses().stream()
        .filter(handler -> !loop.alwaysLeaves(handler.getBody()))
        .toList();
  }

  /** A handler that sets the condition mostly stops the loop; one that sets it true renews it. */
  private static boolean raisesFlag(Loop loop, CatchClause handler) {
    return Loop.within(loop.body(), AssignExpr.class).stream()
        .anyMatch(
            assignment ->
                assignment.getValue().isBooleanLiteralExpr()
                    && !Syntax.contains(handler, assignment)
                    && loop.settlesCondition(assignment));
  }

  private static List<Statement> exitsIn(Loop loop, Statement code) {
    return Loop.within(code, Statement.class).stream().filter(loop::isExit).toList();
  }

  /** An exit before the work is a worker's check for shutdown. */
  private static boolean isLast(Statement exit, BlockStmt work) {
    return work.getStatements().getLast().filter(last -> Syntax.contains(last, exit)).isPresent();
  }

  /** An interrupted sleep, or a wait that is taken up again, is no failed operation. */
  private static boolean onlyWaits(TryStmt attempt) {
    return attempt.getCatchClauses().stream()
        .allMatch(
            handler -> handler.getParameter().getTypeAsString().equals("InterruptedException"));
  }
}
