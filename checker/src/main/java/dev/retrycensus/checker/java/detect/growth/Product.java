package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CharLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Randomness;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Units;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A multiplication in any spelling: {@code a * b * c}, {@code a *= b}, {@code a << 1}, {@code
 * a.multipliedBy(b)}, {@code multiplyExact(a, b)}.
 *
 * @param shifts whether the last operand is an amount to shift by
 */
record Product(Expression node, List<Expression> operands, boolean shifts) {
  /** For both forms that judge a product: {@link Linear} and {@link SelfMultiply}. */
  static final List<TokenCondition> ON_TOKENS =
      List.of(
          TokenCondition.atSymbol('*', Product::mayScale),
          TokenCondition.atSymbol('<', (code, at) -> code.isLeftShift(at) && mayScale(code, at)),
          TokenCondition.atCall(GrowthWords::multiplies, Product::mayGrow));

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
    return node instanceof MethodCallExpr call && GrowthWords.multiplies(call.getNameAsString())
        ? Optional.of(new Product(call, Syntax.operands(call), false))
        : Optional.empty();
  }

  List<Expression> variables() {
    return operands.stream().filter(operand -> !Program.isConstant(operand)).toList();
  }

  /** Whether one value is multiplied by nothing but ratios between units. */
  boolean convertsUnit() {
    List<Expression> constants = operands.stream().filter(Program::isConstant).toList();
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
      OptionalDouble value = Program.number(operand);
      factor *= value.orElse(1);
      unknown += value.isEmpty() ? 1 : 0;
    }
    return !shifts && unknown == 1 && factor <= 1;
  }

  /** {@code n * 10} beside {@code c - '0'} parses a number. */
  boolean shiftsDigits() {
    return operands.stream().anyMatch(factor -> Program.number(factor).orElse(0) == 10)
        && Member.of(node).findAll(CharLiteralExpr.class).stream()
            .anyMatch(digit -> digit.getValue().equals("0"));
  }

  boolean isRandom() {
    return operands.stream().anyMatch(Randomness::isIn);
  }

  private static boolean isUnitRatio(Expression constant) {
    OptionalDouble value = Program.number(constant);
    return value.isPresent()
        ? Units.isRatio(value.getAsDouble())
        : Units.namesRatio(Syntax.nameOf(constant));
  }

  private static boolean mayScale(MemberTokens code, int operator) {
    Tokens tokens = code.tokens();
    // In `x / 2 * 3` and `x + 1 << 1`, the number before the operator only ends its operand.
    String tighter = tokens.first(operator) == '*' ? "/%" : "+-*/%>";
    boolean literals =
        tokens.isNumber(operator + 1)
            && tokens.isNumber(operator - 1)
            && tighter.indexOf(tokens.first(operator - 2)) < 0;
    return (!literals && mayGrow(code, operator))
        || (code.namesCounter()
            && (code.mayBeNumber(operator - 1, Units::isRoundMillis)
                || code.mayBeNumber(operator + 1, Units::isRoundMillis)));
  }

  /** A product that is only some amount of time needs a named counter, or has to come back. */
  private static boolean mayGrow(MemberTokens code, int at) {
    return code.mayBeTime(at)
        && (code.namesCounter() || code.mayBeDelay(at) || code.mayRecur(at, Timing.TIME));
  }
}
