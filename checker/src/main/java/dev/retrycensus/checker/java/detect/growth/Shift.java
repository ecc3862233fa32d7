package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Program;
import java.util.List;
import java.util.Optional;

/** {@code base << n}: a left shift by an amount that is not constant, whatever the names. */
final class Shift implements GrowthForm {
  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atSymbol(
            '<', (code, at) -> code.isLeftShift(at) && !code.hasLiteralOperand(at)));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (node instanceof BinaryExpr shift && shift.getOperator() == BinaryExpr.Operator.LEFT_SHIFT) {
      return Program.isConstant(shift)
          ? Evidence.setAside(Form.SHIFT, shift, Rule.CONSTANT)
          : judge(shift, shift.getLeft(), shift.getRight());
    }
    if (node instanceof AssignExpr shift && shift.getOperator() == AssignExpr.Operator.LEFT_SHIFT) {
      return judge(shift, shift.getTarget(), shift.getValue());
    }
    return Optional.empty();
  }

  private static Optional<Match> judge(Expression shift, Expression value, Expression amount) {
    if (Program.isConstant(amount)) {
      return Optional.empty();
    }
    boolean likelyRetry = Evidence.likelyRetry(shift);
    boolean bits = Bits.isPattern(value) || Bits.isOffset(amount) || Bits.isUsedAsBits(shift);
    return bits && !likelyRetry
        ? Evidence.setAside(Form.SHIFT, shift, Rule.BIT_MANIPULATION)
        : Optional.of(Match.inExpression(Form.SHIFT, shift, likelyRetry));
  }
}
