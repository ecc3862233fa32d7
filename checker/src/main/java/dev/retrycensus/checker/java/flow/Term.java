package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A part of a condition with no {@code &&}, {@code ||} or {@code !} in it.
 *
 * @param holds the value that it needs for the whole to have the value that was asked for
 * @param when what must be true besides for it to be needed: {@code !more} in {@code a || more}
 */
public record Term(Expression atom, boolean holds, List<String> when) {

  private static final Map<String, String> OPPOSITES =
      Map.of("<", ">=", "<=", ">", ">", "<=", ">=", "<", "==", "!=", "!=", "==");

  /** {@code small < big} or {@code small <= big}. */
  public record Order(Expression small, Expression big) {}

  /** The terms that each can keep the condition from having this value. */
  public static List<Term> of(Expression condition, boolean value) {
    List<Term> terms = new ArrayList<>();
    collect(condition, value, List.of(), terms);
    return terms;
  }

  private static void collect(
      Expression condition, boolean value, List<String> when, List<Term> terms) {
    Expression bare = Syntax.bare(condition);
    if (bare instanceof UnaryExpr not
        && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      collect(not.getExpression(), !value, when, terms);
    } else if (bare instanceof BinaryExpr run
        && (run.getOperator() == BinaryExpr.Operator.AND
            || run.getOperator() == BinaryExpr.Operator.OR)) {
      boolean eachNeeded = (run.getOperator() == BinaryExpr.Operator.AND) == value;
      List<Expression> operands = Syntax.operands(run);
      for (Expression operand : operands) {
        List<String> also = new ArrayList<>(when);
        operands.stream()
            .filter(other -> !eachNeeded && !Code.isSame(operand, other))
            .forEach(other -> also.add(spell(other, !value)));
        collect(operand, value, also, terms);
      }
    } else {
      terms.add(new Term(bare, value, when));
    }
  }

  /** The code that says that the condition has this value. */
  public static String spell(Expression condition, boolean value) {
    Expression bare = Syntax.bare(condition);
    if (value) {
      boolean loose = bare instanceof BinaryExpr run && run.getOperator() == BinaryExpr.Operator.OR;
      return loose ? "(" + Code.text(bare) + ")" : Code.text(bare);
    }
    if (bare instanceof UnaryExpr not
        && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      return Code.text(not.getExpression());
    }
    if (bare instanceof BinaryExpr test && OPPOSITES.containsKey(test.getOperator().asString())) {
      return Code.text(test.getLeft())
          + " "
          + OPPOSITES.get(test.getOperator().asString())
          + " "
          + Code.text(test.getRight());
    }
    return Syntax.nameOf(bare).isEmpty() ? "!(" + Code.text(bare) + ")" : "!" + Code.text(bare);
  }

  /** What it says, if it compares two amounts: by an operator, compareTo, isBefore or isAfter. */
  public Optional<Order> order() {
    if (atom instanceof BinaryExpr binary && isOrder(binary)) {
      boolean less = binary.getOperator().asString().startsWith("<");
      if (Syntax.bare(binary.getLeft()) instanceof MethodCallExpr call
          && Words.of(call.getNameAsString()).first().equals("compare")
          && Syntax.operands(call).size() == 2) {
        return order(Syntax.operands(call).get(0), Syntax.operands(call).get(1), less);
      }
      return order(binary.getLeft(), binary.getRight(), less);
    }
    if (atom instanceof MethodCallExpr call
        && call.getScope().isPresent()
        && call.getArguments().size() == 1) {
      int order = BoundWords.order(call.getNameAsString());
      if (order != 0) {
        return order(call.getScope().get(), call.getArgument(0), order < 0);
      }
    }
    return Optional.empty();
  }

  private Optional<Order> order(Expression left, Expression right, boolean less) {
    return Optional.of(less == holds ? new Order(left, right) : new Order(right, left));
  }

  /** Both readings of {@code a != b}, since a counter may approach its limit from either side. */
  public List<Order> inequality() {
    if (atom instanceof BinaryExpr binary
        && binary.getOperator().asString().equals(holds ? "!=" : "==")) {
      return List.of(
          new Order(binary.getLeft(), binary.getRight()),
          new Order(binary.getRight(), binary.getLeft()));
    }
    return List.of();
  }

  /** Whether the operator is one of the four that say which side is larger. */
  public static boolean isOrder(BinaryExpr binary) {
    return switch (binary.getOperator()) {
      case LESS, LESS_EQUALS, GREATER, GREATER_EQUALS -> true;
      default -> false;
    };
  }
}
