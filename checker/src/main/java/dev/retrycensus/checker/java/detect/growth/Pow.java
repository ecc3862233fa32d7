package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.GrowthWords;
import java.util.List;
import java.util.Optional;

/** {@code Math.pow(2, n)}, {@code LongMath.pow(2, n)}, {@code two.pow(n)}, {@code scalb(d, n)}. */
final class Pow implements GrowthForm {

  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atCall(GrowthWords::isPower, (code, at) -> true),
        TokenCondition.atSymbol(
            ':',
            (code, at) ->
                code.tokens().is(at, "::") && GrowthWords.isPower(code.tokens().text(at + 1))));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof MethodCallExpr || node instanceof MethodReferenceExpr)
        || !GrowthWords.isPower(Calls.calledName(node))) {
      return Optional.empty();
    }
    Expression power = (Expression) node;
    if (power instanceof MethodCallExpr call
        && Syntax.operands(call).stream().allMatch(Program::isConstant)) {
      return Evidence.setAside(Form.POW, power, Rule.CONSTANT);
    }
    return Optional.of(Match.inExpression(Form.POW, power, Evidence.likelyRetry(power)));
  }
}
