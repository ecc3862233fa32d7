package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.Optional;

/** {@code sleep(base * attempt)}, and with two counters, {@code n * n * base}. */
final class Linear implements GrowthForm {

  @Override
  public List<TokenCondition> onTokens() {
    return Product.ON_TOKENS;
  }

  @Override
  public Optional<Match> match(Node node) {
    return Product.of(node).filter(p -> !p.variables().isEmpty()).flatMap(Linear::judge);
  }

  private static Optional<Match> judge(Product product) {
    Expression node = product.node();
    Timing timing =
        Evidence.timing(ValueFlow.of(node), product.operands())
            .or(looksLikeMillis(product) ? Timing.TIME : Timing.NONE);
    if (timing == Timing.NONE) {
      return Optional.empty();
    }
    List<Counting> counters =
        product.variables().stream()
            .map(Counting::of)
            .filter(counting -> Evidence.suffices(counting, timing))
            .toList();
    if (counters.isEmpty()) {
      return Optional.empty();
    }
    if (Evidence.isInMessage(node)) {
      return Evidence.setAside(Form.LINEAR, node, Rule.NO_WAIT);
    }
    if (!counters.contains(Counting.NAMED)
        && product.variables().stream().anyMatch(Linear::numbersItems)) {
      return Evidence.setAside(Form.LINEAR, node, Rule.STAGGER);
    }
    if (counters.size() > 1) {
      return Evidence.site(Form.POLYNOMIAL, node, timing);
    }
    // `sleep(n * 1000)`, where nothing shows what n is, more often turns seconds into millis.
    boolean converts =
        counters.get(0) == Counting.MAYBE
            && product.convertsUnit()
            && Syntax.nameOf(product.variables().get(0)).length() == 1
            && !Names.speaksOfRetry(Member.of(node).symbol());
    return converts || scalesFixedElement(product)
        ? Evidence.setAside(Form.LINEAR, node, Rule.UNIT_CONVERSION)
        : Evidence.site(Form.LINEAR, node, timing);
  }

  /** It goes up with each item of a loop, and not with a failure. */
  private static boolean numbersItems(Expression factor) {
    List<Write> writes =
        Program.variable(
                Syntax.bare(factor) instanceof UnaryExpr step ? step.getExpression() : factor)
            .filter(count -> count.kind() == Variable.Kind.LOCAL)
            .map(Variable::writes)
            .orElse(List.of());
    return !writes.isEmpty()
        && writes.stream().allMatch(write -> Evidence.runsForEachItem(write.code()));
  }

  /** {@code delays[0] * 1000}: an element that nothing steps is an amount, and no count. */
  private static boolean scalesFixedElement(Product product) {
    return product.variables().size() == 1
        && Syntax.bare(product.variables().get(0)) instanceof ArrayAccessExpr element
        && Counting.of(element) == Counting.MAYBE;
  }

  /** Wherever {@code retryCount * 5000} goes, it is hardly anything but a time. */
  private static boolean looksLikeMillis(Product product) {
    boolean divided =
        Syntax.parent(Syntax.dressed(product.node())) instanceof BinaryExpr outer
            && outer.getOperator() == BinaryExpr.Operator.DIVIDE;
    return !divided
        && !product.shifts()
        && product.operands().stream()
            .filter(factor -> factor.isIntegerLiteralExpr() || factor.isLongLiteralExpr())
            .anyMatch(factor -> Units.isRoundMillis(Program.number(factor).orElse(0)));
  }
}
