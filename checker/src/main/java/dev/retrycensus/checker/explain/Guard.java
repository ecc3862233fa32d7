package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that decides whether there is another attempt.
 *
 * @param goesOn the value that it must have for one
 * @param code what a witness cites for it; none if the deciding term itself will do
 * @param stop the branch that is taken instead, if there is one
 * @param when the conditions under which it is tested at all
 * @param loop whose way out it is
 */
record Guard(
    Expression condition,
    boolean goesOn,
    List<Node> code,
    @Nullable Statement stop,
    List<String> when,
    @Nullable Statement loop) {

  /** The condition of a loop, or of a branch that holds the retry. */
  static Guard around(
      Expression condition, boolean goesOn, @Nullable Statement stop, @Nullable Statement loop) {
    return new Guard(condition, goesOn, List.of(), stop, List.of(), loop);
  }
}
