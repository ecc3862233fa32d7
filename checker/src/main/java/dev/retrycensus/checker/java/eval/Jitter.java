package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.eval.Value.Gap;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.Optional;

/** Takes what is random, or read from a clock, out of the arithmetic on a delay. */
record Jitter(Attempt attempt, Frame frame) {
  /** A delay that meets a clock or a random number is still the delay. */
  Optional<Value> without(Expression code, BinaryExpr.Operator operator, Value left, Value right) {
    boolean first =
        left.isDelay() && (left.isKnown() || !right.isDelay() || right.lacks(Gap.Kind.RANDOM));
    Value delay = first ? left : right;
    Value other = Code.isSame(delay, left) ? right : left;
    if (!delay.isDelay() || !operator.asString().matches("[-+*]")) {
      return Optional.empty();
    }
    if (!delay.isKnown()) {
      return Optional.of(delay).filter(unknown -> other.lacks(Gap.Kind.RANDOM));
    }
    if (other.lacks(Gap.Kind.CLOCK)) {
      boolean due = operator == BinaryExpr.Operator.PLUS && !isTested(code);
      if (due && frame.depth() == 0) {
        attempt.settle(delay);
      }
      return Optional.empty();
    }
    boolean added = operator == BinaryExpr.Operator.PLUS && !frame.isSite(code);
    if (!other.lacks(Gap.Kind.RANDOM) && !added) {
      return Optional.empty();
    }
    if (code instanceof AssignExpr && !first) {
      return Optional.empty();
    }
    if (code instanceof BinaryExpr binary) {
      attempt.leaveOut(Code.isSame(delay, left) ? binary.getRight() : binary.getLeft(), other);
    } else {
      attempt.leaveOut(code, other);
    }
    return Optional.of(operator == BinaryExpr.Operator.MULTIPLY ? delay.withoutFactor() : delay);
  }

  private static boolean isTested(Expression code) {
    return Syntax.parent(Syntax.dressed(code)) instanceof BinaryExpr use
        && use.getOperator().asString().matches("[<>]=?|[=!]=");
  }
}
