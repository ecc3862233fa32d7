package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.words.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code sleep(attempt < 3 ? 100 : 5000)}, and a switch on the attempt that picks a delay. */
final class Step implements GrowthForm {
  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atSymbol('?', Step::mayChoose),
        TokenCondition.atCall("switch"::equals, (code, at) -> code.namesCounter()));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (node instanceof ConditionalExpr choice) {
      List<Expression> amounts = fixedAmounts(List.of(choice.getThenExpr(), choice.getElseExpr()));
      return amounts.size() > 1
              && comparesCounter(choice.getCondition())
              && areDifferentWaits(amounts)
          ? Evidence.site(Form.STEP, choice, Timing.DELAY)
          : Optional.empty();
    }
    if (!(node instanceof SwitchNode choice)) {
      return Optional.empty();
    }
    List<Expression> amounts = fixedAmounts(results(choice));
    if (amounts.size() < 2
        || !Counting.isNamed(choice.getSelector())
        || !areDifferentWaits(amounts)) {
      return Optional.empty();
    }
    if (node instanceof Expression expression) {
      return Evidence.site(Form.STEP, expression, Timing.DELAY);
    }
    Range extent = node.getRange().orElseThrow();
    return Optional.of(
        new Match(Form.STEP, node, extent.begin, extent, Code.text(node), true, null));
  }

  private static boolean comparesCounter(Expression condition) {
    return Syntax.bare(condition) instanceof BinaryExpr comparison
        && (Term.isOrder(comparison)
            || comparison.getOperator() == BinaryExpr.Operator.EQUALS
            || comparison.getOperator() == BinaryExpr.Operator.NOT_EQUALS)
        && !comparison.getRight().isNullLiteralExpr()
        && (Counting.isNamed(comparison.getLeft()) || Counting.isNamed(comparison.getRight()));
  }

  /** Two or more fixed waits. A choice between one wait and none is a fixed delay. */
  private static boolean areDifferentWaits(List<Expression> amounts) {
    return amounts.stream()
            .filter(result -> ValueFlow.of(result).timing().atLeast(Timing.TIME))
            .distinct()
            .count()
        > 1;
  }

  private static List<Expression> fixedAmounts(List<Expression> results) {
    return results.stream()
        .filter(result -> isFixedAmount(result) || isFurtherChoice(result))
        .toList();
  }

  private static boolean isFixedAmount(Expression result) {
    Expression bare = Syntax.bare(result);
    return Program.isConstant(bare)
        && !bare.isUnaryExpr()
        && Program.number(bare).orElse(bare.isLiteralExpr() ? 0 : 1) > 0;
  }

  private static boolean isFurtherChoice(Expression result) {
    return Syntax.bare(result) instanceof ConditionalExpr next && isFixedAmount(next.getThenExpr());
  }

  private static List<Expression> results(SwitchNode choice) {
    List<Expression> results = new ArrayList<>();
    for (SwitchEntry entry : choice.getEntries()) {
      for (Node node : Code.descendants(entry)) {
        if (node instanceof ReturnStmt exit) {
          exit.getExpression().ifPresent(results::add);
        } else if (node instanceof YieldStmt exit) {
          results.add(exit.getExpression());
        } else if (node instanceof ExpressionStmt statement) {
          Expression value = statement.getExpression();
          results.add(value instanceof AssignExpr assignment ? assignment.getValue() : value);
        }
      }
    }
    return results;
  }

  /** A question mark that is no wildcard, follows no test for null, and chooses no text. */
  private static boolean mayChoose(MemberTokens code, int mark) {
    Tokens tokens = code.tokens();
    return "<,".indexOf(tokens.first(mark - 1)) < 0
        && !tokens.is(mark - 1, "null")
        && !tokens.isString(mark + 1)
        && code.namesCounter()
        && code.mayBeTime(mark);
  }
}
