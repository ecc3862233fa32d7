package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.words.BoundWords;
import java.util.OptionalDouble;

/** Tells a delay from the answer that there is to be none. */
public final class Results {
  private Results() {}

  /** -1, 0, null, false, {@code Optional.empty()}, {@code BackOff.STOP}. */
  public static boolean givesUp(Expression result) {
    Expression value = Syntax.bare(result);
    OptionalDouble number = Program.number(value);
    if (number.isPresent()) {
      return number.getAsDouble() <= 0;
    }
    return value.isNullLiteralExpr()
        || value.isBooleanLiteralExpr()
        || BoundWords.meansNoDelay(Syntax.nameOf(value));
  }
}
