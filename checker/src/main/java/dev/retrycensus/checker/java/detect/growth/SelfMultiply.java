package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code d *= 2} and {@code d = min(d * 2, cap)}, by whatever path the product comes back. */
final class SelfMultiply implements GrowthForm {
  @Override
  public List<TokenCondition> onTokens() {
    return Product.ON_TOKENS;
  }

  @Override
  public Optional<Match> match(Node node) {
    return Product.of(node).filter(p -> !p.variables().isEmpty()).flatMap(SelfMultiply::judge);
  }

  private static Optional<Match> judge(Product product) {
    Expression node = product.node();
    ValueFlow flow = ValueFlow.of(node);
    Timing timing = Evidence.timing(flow, product.operands());
    Form form = node.isAssignExpr() ? Form.COMPOUND : Form.SELF_MULTIPLY;
    boolean grows =
        flow.recurs()
            || node.isAssignExpr()
            || (timing.atLeast(Timing.DELAY) && isOneStep(product, flow));
    if (!grows) {
      return Optional.empty();
    }
    // What is scaled only once must be a delay, or be called some amount of time itself.
    if (!timing.atLeast(flow.recurs() || scalesTime(product) ? Timing.TIME : Timing.DELAY)) {
      return Evidence.setAside(form, node, Rule.NO_WAIT);
    }
    if (product.shiftsDigits()) {
      return Evidence.setAside(form, node, Rule.UNIT_CONVERSION);
    }
    if (product.shrinks()) {
      return Evidence.setAside(form, node, Rule.SHRINKS);
    }
    // Round a loop, even a factor of 60 or a random one makes a delay grow.
    boolean repeats = flow.recurs() && timing.atLeast(Timing.DELAY);
    if (!repeats && product.convertsUnit()) {
      return Evidence.setAside(form, node, Rule.UNIT_CONVERSION);
    }
    return !repeats && product.isRandom()
        ? Evidence.setAside(form, node, Rule.JITTER)
        : Evidence.site(form, node, timing);
  }

  private static boolean scalesTime(Product product) {
    return product.variables().stream().anyMatch(Evidence::isTime);
  }

  /**
   * One step of a recurrence that may close elsewhere: {@code d = d * 2}, {@code next(d)} returning
   * {@code d * 2}, or {@code context.lastDelay() * factor}.
   */
  private static boolean isOneStep(Product product, ValueFlow flow) {
    List<Expression> values =
        product.variables().stream().filter(v -> !Names.isFactor(Syntax.nameOf(v))).toList();
    if (values.size() != 1 || Counting.of(values.get(0)) != Counting.NONE) {
      return false;
    }
    Expression value = Syntax.holder(values.get(0));
    String name = Syntax.nameOf(value);
    boolean parameter =
        Program.variable(value).filter(v -> v.kind() == Variable.Kind.PARAMETER).isPresent();
    return (parameter && flow.returned())
        || reassigns(product.node(), value)
        || (Names.isPrevious(name)
            && Names.timing(name).atLeast(Timing.TIME)
            && Program.variable(value).flatMap(Variable::initializer).isEmpty());
  }

  private static boolean reassigns(Expression product, Expression operand) {
    return Syntax.largestAround(product) instanceof AssignExpr assignment
        && assignment.getTarget().equals(operand);
  }

  /** A random factor on a value that grows by other means in the same member is only its jitter. */
  static List<Match> withoutJitterOnGrowth(List<Match> matches) {
    boolean growsOtherwise = matches.stream().anyMatch(m -> m.isSite() && !isRandomFactor(m));
    return matches.stream()
        .map(m -> growsOtherwise && m.isSite() && isRandomFactor(m) ? m.setAside(Rule.JITTER) : m)
        .toList();
  }

  private static boolean isRandomFactor(Match match) {
    boolean recurrence = match.form() == Form.SELF_MULTIPLY || match.form() == Form.COMPOUND;
    return recurrence
        && Product.of(match.construct())
            .filter(product -> product.operands().size() == 2 && product.isRandom())
            .filter(product -> product.variables().size() == 2)
            .isPresent();
  }
}
