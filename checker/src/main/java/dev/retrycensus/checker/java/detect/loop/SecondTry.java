package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import java.util.List;
import java.util.Optional;

/** A call that is written out once more, in the catch clause that takes its failure. */
public final class SecondTry {
  private SecondTry() {}

  /** The catch clause that takes the failure of the first call, if this is the second. */
  public static Optional<CatchClause> handlerOf(MethodCallExpr call) {
    return Branches.enclosing(
            call, outer -> outer instanceof CatchClause || Branches.isFunction(outer))
        .filter(CatchClause.class::isInstance)
        .map(CatchClause.class::cast)
        .filter(
            handler ->
                Syntax.parent(handler) instanceof TryStmt first
                    && !Exceptions.caughtBy(handler).stream().allMatch(BoundWords::isInterrupt)
                    && repeats(call, first));
  }

  /** Both are a statement of their own, with the same variables, and the first opens its block. */
  private static boolean repeats(MethodCallExpr call, TryStmt attempt) {
    Statement first = attempt.getTryBlock().getStatements().getFirst().orElse(null);
    return first != null
        && Branches.statementOf(call) instanceof Statement second
        && callOf(second).filter(own -> Code.isSame(own, call)).isPresent()
        && callOf(first)
            .filter(own -> own.equals(call) && variablesOf(own).equals(variablesOf(call)))
            .isPresent()
        && Operations.isOperation(call)
        && attempt.getCatchClauses().stream()
            .flatMap(handler -> Exceptions.caughtBy(handler).stream())
            .noneMatch(LoopWords::rejectsForm);
  }

  /** The call that a statement makes, returns or assigns. */
  private static Optional<MethodCallExpr> callOf(Statement statement) {
    Optional<Expression> whole =
        statement instanceof ReturnStmt exit
            ? exit.getExpression()
            : statement.toExpressionStmt().map(ExpressionStmt::getExpression);
    return whole
        .map(code -> code instanceof AssignExpr store ? store.getValue() : code)
        .flatMap(code -> Syntax.bare(code).toMethodCallExpr());
  }

  private static List<Optional<Variable>> variablesOf(MethodCallExpr call) {
    return call.findAll(NameExpr.class).stream().map(Program::variable).toList();
  }

  static List<MethodCallExpr> in(Member member) {
    return member.findAll(MethodCallExpr.class).stream()
        .filter(
            call ->
                handlerOf(call).filter(handler -> !isPartOfLargerRetry(call, handler)).isPresent())
        .toList();
  }

  /** A third try belongs to the second, and one in a loop belongs to that loop. */
  private static boolean isPartOfLargerRetry(MethodCallExpr call, CatchClause handler) {
    return Branches.enclosing(
                handler,
                outer ->
                    outer instanceof CatchClause
                        && Syntax.parent(outer) instanceof TryStmt earlier
                        && repeats(call, earlier))
            .isPresent()
        || Branches.enclosing(
                call,
                outer ->
                    outer instanceof Statement loop
                        && Syntax.isLoop(loop)
                        && (Syntax.contains(handler, loop) || LoopDetector.isSite(new Loop(loop))))
            .isPresent();
  }
}
