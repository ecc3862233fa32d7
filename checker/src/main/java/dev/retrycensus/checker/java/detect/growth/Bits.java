package dev.retrycensus.checker.java.detect.growth;

import static com.github.javaparser.ast.expr.BinaryExpr.Operator.BINARY_AND;
import static com.github.javaparser.ast.expr.BinaryExpr.Operator.BINARY_OR;
import static com.github.javaparser.ast.expr.BinaryExpr.Operator.SIGNED_RIGHT_SHIFT;
import static com.github.javaparser.ast.expr.BinaryExpr.Operator.UNSIGNED_RIGHT_SHIFT;
import static com.github.javaparser.ast.expr.BinaryExpr.Operator.XOR;

import com.github.javaparser.ast.ArrayCreationLevel;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LiteralStringValueExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.TypeNames;
import java.util.EnumSet;
import java.util.Set;

/** The structures that show bit manipulation. Names play no part. */
final class Bits {
  private static final Set<BinaryExpr.Operator> BITWISE =
      EnumSet.of(BINARY_AND, BINARY_OR, XOR, SIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT);

  private static final Set<Double> WIDTHS = Set.of(8.0, 16.0, 32.0, 64.0);

  private Bits() {}

  /** What is shifted is a mask or a field of bits: {@code (b & 0xFF)}, {@code -1}, {@code 0xFF}. */
  static boolean isPattern(Expression value) {
    Expression bare = Syntax.bare(value);
    if (isHexOrBinary(bare)) {
      return Program.number(bare).orElse(0) > 2;
    }
    if (bare instanceof UnaryExpr unary) {
      return !Syntax.steps(unary);
    }
    return bare instanceof BinaryExpr binary && BITWISE.contains(binary.getOperator());
  }

  static boolean isHexOrBinary(Expression number) {
    String digits = number instanceof LiteralStringValueExpr literal ? literal.getValue() : "";
    return digits.regionMatches(true, 0, "0x", 0, 2) || digits.regionMatches(true, 0, "0b", 0, 2);
  }

  /** The amount is a position in a word: {@code 8 * i}, {@code i & 63}, {@code 64 - n}. */
  static boolean isOffset(Expression amount) {
    for (Node node : Code.descendants(amount)) {
      if (GrowthWords.countsBits(Calls.calledName(node))
          || (node instanceof BinaryExpr binary && isOffsetArithmetic(binary))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOffsetArithmetic(BinaryExpr binary) {
    return switch (binary.getOperator()) {
      case BINARY_AND, LEFT_SHIFT -> true;
      case MULTIPLY -> isWidth(binary.getLeft()) || isWidth(binary.getRight());
      case REMAINDER -> isWidth(binary.getRight());
      case MINUS -> isWidth(binary.getLeft());
      default -> false;
    };
  }

  private static boolean isWidth(Expression expression) {
    return WIDTHS.contains(Program.number(expression).orElse(0))
        || (Syntax.nameOf(expression).equals("SIZE")
            && TypeNames.isNumber(Calls.ownerName(expression)));
  }

  /** The result meets a bitwise operator or sizes an array, at once or through its variable. */
  static boolean isUsedAsBits(Expression result) {
    if (isBitOperand(result)) {
      return true;
    }
    Expression value = maskAround(result);
    return Write.variableOf(value.isAssignExpr() ? value : value.getParentNode().orElseThrow())
        .filter(variable -> variable.mentions().stream().anyMatch(Bits::isBitOperand))
        .isPresent();
  }

  private static boolean isBitOperand(Expression operand) {
    Expression value = maskAround(operand);
    if (value instanceof CastExpr cast && GrowthWords.isNarrow(Code.typeOf(cast))) {
      return true;
    }
    Node parent = Syntax.parent(value);
    if (parent instanceof BinaryExpr binary) {
      return BITWISE.contains(binary.getOperator());
    }
    if (parent instanceof AssignExpr assignment) {
      return switch (assignment.getOperator()) {
        case BINARY_AND, BINARY_OR, XOR -> true;
        default -> false;
      };
    }
    return parent instanceof ArrayCreationLevel
        || (parent instanceof ArrayAccessExpr element && Code.isSame(element.getIndex(), value))
        || (parent instanceof UnaryExpr unary
            && unary.getOperator() == UnaryExpr.Operator.BITWISE_COMPLEMENT);
  }

  /** The whole of {@code (1 << n) - 1} or {@code on ? 1 << n : 0}, given the shift. */
  private static Expression maskAround(Expression expression) {
    Expression value = Syntax.dressed(expression);
    Node parent = Syntax.parent(value);
    if (parent instanceof BinaryExpr binary
        && binary.getOperator() == BinaryExpr.Operator.MINUS
        && Syntax.isOne(binary.getRight())) {
      return maskAround(binary);
    }
    return parent instanceof ConditionalExpr choice && !Code.isSame(choice.getCondition(), value)
        ? maskAround(choice)
        : value;
  }
}
