package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that decides whether there is another attempt.
 *
 * @param goesOn the value that it must have for one
 * @param exit the if whose branch {@code stop} leaves; null where the condition holds the retry
 * @param stop the branch that is taken instead, if there is one
 * @param call the call that tests it, if it stands in another method or is an argument
 * @param when the conditions under which it is tested at all
 * @param loop whose way out it is
 */
public record Guard(
    Expression condition,
    boolean goesOn,
    @Nullable IfStmt exit,
    @Nullable Statement stop,
    @Nullable MethodCallExpr call,
    List<String> when,
    @Nullable Loop loop) {

  /** The condition of a loop, or of a branch that holds the retry. */
  public static Guard around(
      Expression condition, boolean goesOn, @Nullable Statement stop, @Nullable Loop loop) {
    return new Guard(condition, goesOn, null, stop, null, List.of(), loop);
  }
}
