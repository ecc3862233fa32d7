package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Randomness;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** {@code delay += step}, {@code d = d.plus(step)}, Fibonacci's sum, and {@code base + attempt}. */
final class Additive implements GrowthForm {
  private static final Set<String> ADDING =
      Words.set(
          "plus plusNanos plusMillis plusSeconds plusMinutes addAndGet getAndAdd addExact"
              + " saturatedAdd checkedAdd");

  static boolean adds(String method) {
    return ADDING.contains(method);
  }

  @Override
  public Optional<Match> match(Node node) {
    if (node instanceof BinaryExpr sum && Syntax.isWholeRun(sum, BinaryExpr.Operator.PLUS)) {
      return Syntax.isText(sum) ? Optional.empty() : judge(sum, Syntax.operands(sum));
    }
    if (node instanceof AssignExpr sum && sum.getOperator() == AssignExpr.Operator.PLUS) {
      return Syntax.isText(sum.getValue())
          ? Optional.empty()
          : judge(sum, List.of(sum.getTarget(), sum.getValue()));
    }
    if (node instanceof UnaryExpr step
        && Write.at(step).filter(write -> write.kind() == Write.Kind.UP).isPresent()) {
      boolean time = Names.timing(Syntax.nameOf(step.getExpression())).atLeast(Timing.TIME);
      return time ? judge(step, List.of(step.getExpression())) : Optional.empty();
    }
    return node instanceof MethodCallExpr call && adds(call.getNameAsString())
        ? judge(call, Syntax.operands(call))
        : Optional.empty();
  }

  private static Optional<Match> judge(Expression sum, List<Expression> terms) {
    if (Program.isConstant(sum) || countsByOne(terms) || anyIsString(terms)) {
      return Optional.empty();
    }
    // `now + timeout` is everywhere, and following it would parse half of its file.
    boolean instant = terms.stream().anyMatch(Additive::isClock);
    if (instant && !addsCounterToDelay(terms)) {
      return Optional.empty();
    }
    ValueFlow flow = ValueFlow.of(sum);
    if (!flow.timing().atLeast(Timing.DELAY)) {
      return Optional.empty();
    }
    if (!flow.recurs()) {
      return addsCounterToDelay(terms)
          ? Evidence.site(Form.LINEAR, sum, flow.timing())
          : Optional.empty();
    }
    if (!flow.accrues() || instant) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.FIXED_RATE);
    }
    if (terms.size() == 2
        && terms.stream().anyMatch(Randomness::isIn)
        && !waitsForOwnSum(flow, sum)) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.JITTER);
    }
    return Evidence.site(Form.ADDITIVE, sum, flow.timing());
  }

  /** {@code n + 1} steps a counter; the site is where that counter is made a delay. */
  private static boolean countsByOne(List<Expression> terms) {
    return terms.size() == 2
        && terms.stream().anyMatch(Syntax::isOne)
        && terms.stream().noneMatch(Evidence::isTime);
  }

  private static boolean anyIsString(List<Expression> terms) {
    return terms.stream()
        .flatMap(term -> Program.variable(term).stream())
        .anyMatch(variable -> variable.typeName().equals("String"));
  }

  private static boolean addsCounterToDelay(List<Expression> terms) {
    return terms.stream().anyMatch(term -> Evidence.isTime(term) && !isClock(term))
        && terms.stream().anyMatch(Counting::isNamed);
  }

  /** {@code d += random()} grows all by itself when nothing else in the member scales it. */
  private static boolean waitsForOwnSum(ValueFlow flow, Expression sum) {
    return flow.timing() == Timing.WAIT
        && Member.of(sum).findAll(Expression.class).stream()
            .flatMap(expression -> Product.of(expression).stream())
            .allMatch(product -> Syntax.contains(sum, product.node()));
  }

  private static boolean isClock(Expression term) {
    return Names.isClock(Syntax.nameOf(term));
  }
}
