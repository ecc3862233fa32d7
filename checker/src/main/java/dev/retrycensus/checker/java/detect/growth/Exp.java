package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code sleep(100 * Math.exp(n))}. */
final class Exp implements GrowthForm {

  @Override
  public List<TokenCondition> onTokens() {
    return List.of(TokenCondition.atCall(GrowthWords::isExponential, MemberTokens::mayBeTime));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof MethodCallExpr call)
        || !GrowthWords.isExponential(call.getNameAsString())
        || call.getArguments().size() != 1) {
      return Optional.empty();
    }
    if (Program.isConstant(call.getArgument(0))) {
      return Evidence.setAside(Form.EXP, call, Rule.CONSTANT);
    }
    Timing timing = ValueFlow.of(call).timing();
    boolean counted = Syntax.mentions(call, Names::countsAttempts);
    return timing.atLeast(counted ? Timing.TIME : Timing.DELAY)
        ? Evidence.site(Form.EXP, call, timing)
        : Evidence.setAside(Form.EXP, call, Rule.NO_WAIT);
  }
}
