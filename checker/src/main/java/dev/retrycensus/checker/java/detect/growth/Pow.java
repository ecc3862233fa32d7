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
import dev.retrycensus.checker.words.Words;
import java.util.Optional;
import java.util.Set;

/** {@code Math.pow(2, n)}, {@code LongMath.pow(2, n)}, {@code two.pow(n)}, {@code scalb(d, n)}. */
final class Pow implements GrowthForm {
  private static final Set<String> POWERS =
      Words.set("pow scalb checkedPow saturatedPow powExact unsignedPowExact");

  static boolean isPower(String method) {
    return POWERS.contains(method);
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof MethodCallExpr || node instanceof MethodReferenceExpr)
        || !isPower(Calls.calledName(node))) {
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
