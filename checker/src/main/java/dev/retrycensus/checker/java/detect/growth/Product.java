package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A multiplication in any spelling: {@code a * b * c}, {@code a *= b}, {@code a << 1}, {@code
 * a.multipliedBy(b)}, {@code multiplyExact(a, b)}.
 *
 * @param shifts whether the last operand is an amount to shift by
 */
record Product(Expression node, List<Expression> operands, boolean shifts) {
  private static final Set<String> MULTIPLYING =
      Words.set(
          "multipliedBy multiply multiplyExact saturatedMultiply saturatingMultiply checkedMultiply"
              + " safeMultiply multiplySaturated multiplyCap multiplyAndCap mul shiftLeft");

  /** The ratios between units of time. */
  private static final Set<Double> UNIT_RATIOS =
      Set.of(60.0, 24.0, 1e3, 3600.0, 86400.0, 6e4, 36e5, 864e5, 1e6, 1e9);

  static boolean multiplies(String method) {
    return MULTIPLYING.contains(method);
  }

  static Optional<Product> of(Node node) {
    if (node instanceof BinaryExpr binary) {
      boolean shifts = binary.getOperator() == BinaryExpr.Operator.LEFT_SHIFT;
      return shifts || Syntax.isWholeRun(binary, BinaryExpr.Operator.MULTIPLY)
          ? Optional.of(new Product(binary, Syntax.operands(binary), shifts))
          : Optional.empty();
    }
    if (node instanceof AssignExpr assignment) {
      boolean shifts = assignment.getOperator() == AssignExpr.Operator.LEFT_SHIFT;
      List<Expression> operands = List.of(assignment.getTarget(), assignment.getValue());
      return shifts || assignment.getOperator() == AssignExpr.Operator.MULTIPLY
          ? Optional.of(new Product(assignment, operands, shifts))
          : Optional.empty();
    }
    return node instanceof MethodCallExpr call && multiplies(call.getNameAsString())
        ? Optional.of(new Product(call, Syntax.operands(call), false))
        : Optional.empty();
  }

  List<Expression> variables() {
    return operands.stream().filter(operand -> !Constants.isConstant(operand)).toList();
  }

  /** Whether one value is multiplied by nothing but ratios between units. */
  boolean convertsUnit() {
    List<Expression> constants = operands.stream().filter(Constants::isConstant).toList();
    return !shifts
        && !constants.isEmpty()
        && constants.size() == operands.size() - 1
        && constants.stream().allMatch(Product::isUnitRatio);
  }

  /** Whether one value is multiplied by known constants that do not enlarge it. */
  boolean shrinks() {
    double factor = 1;
    int unknown = 0;
    for (Expression operand : operands) {
      OptionalDouble value = Constants.valueOf(operand);
      factor *= value.orElse(1);
      unknown += value.isEmpty() ? 1 : 0;
    }
    return !shifts && unknown == 1 && factor <= 1;
  }

  boolean isRandom() {
    return operands.stream().anyMatch(Product::isRandom);
  }

  /** Whether the expression draws a random number, or is a local that holds one. */
  static boolean isRandom(Expression expression) {
    return Syntax.mentions(expression, Names::isRandom)
        || Variable.of(expression)
            .filter(variable -> variable.kind() == Variable.Kind.LOCAL)
            .flatMap(Variable::initializer)
            .filter(value -> Syntax.mentions(value, Names::isRandom))
            .isPresent();
  }

  private static boolean isUnitRatio(Expression constant) {
    OptionalDouble value = Constants.valueOf(constant);
    return value.isPresent()
        ? UNIT_RATIOS.contains(value.getAsDouble())
        : Words.of(Syntax.nameOf(constant)).has("per");
  }
}
