package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code sleep(window / attemptsLeft--)}: the share grows as the divisor runs out. */
final class Countdown implements GrowthForm {
  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atSymbol(
            '/', (code, at) -> !code.hasLiteralOperand(at) && code.mayBeDelay(at)));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof BinaryExpr quotient)
        || quotient.getOperator() != BinaryExpr.Operator.DIVIDE
        || Program.isConstant(quotient.getRight())) {
      return Optional.empty();
    }
    Timing timing = ValueFlow.of(quotient).timing();
    return timing.atLeast(Timing.DELAY) && Counting.countsDown(quotient.getRight())
        ? Evidence.site(Form.COUNTDOWN, quotient, timing)
        : Optional.empty();
  }
}
