package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.ArrayCreationLevel;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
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
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Words;
import java.util.Optional;
import java.util.Set;

/** The structures that show bit manipulation. Names play no part. */
final class Bits {
  private static final Set<String> BITWISE = Set.of("&", "|", "^", ">>", ">>>", "&=", "|=", "^=");
  private static final Set<String> BIT_COUNTS =
      Words.set("numberOfLeadingZeros numberOfTrailingZeros bitCount bitLength");
  private static final Set<Double> WIDTHS = Set.of(8.0, 16.0, 32.0, 64.0);

  private Bits() {}

  /** What is shifted is a mask or a field of bits: {@code (b & 0xFF)}, {@code -1}, {@code 0xFF}. */
  static boolean isPattern(Expression value) {
    Expression bare = Syntax.bare(value);
    if (bare instanceof LiteralStringValueExpr number) {
      return number.getValue().matches("(?i)0[xb].*") && Program.number(bare).orElse(0) > 2;
    }
    if (bare instanceof UnaryExpr unary) {
      return !Syntax.steps(unary);
    }
    return bare instanceof BinaryExpr binary && BITWISE.contains(binary.getOperator().asString());
  }

  /** The amount is a position in a word: {@code 8 * i}, {@code i & 63}, {@code 64 - n}. */
  static boolean isOffset(Expression amount) {
    for (Node node : Code.descendants(amount)) {
      if (BIT_COUNTS.contains(Calls.calledName(node))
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
        || Code.text(expression).matches("(Byte|Short|Integer|Long)\\.SIZE");
  }

  /** The result meets a bitwise operator or sizes an array, at once or through its variable. */
  static boolean isUsedAsBits(Expression result) {
    if (isBitOperand(result)) {
      return true;
    }
    return storedIn(widened(result))
        .filter(variable -> variable.mentions().stream().anyMatch(Bits::isBitOperand))
        .isPresent();
  }

  private static Optional<Variable> storedIn(Expression value) {
    Node parent = Syntax.parent(value);
    if (parent instanceof VariableDeclarator declarator) {
      return Optional.of(Variable.declaredBy(declarator));
    }
    if (value instanceof AssignExpr own) {
      return Program.variable(own.getTarget());
    }
    return parent instanceof AssignExpr store
        ? Program.variable(store.getTarget())
        : Optional.empty();
  }

  private static boolean isBitOperand(Expression operand) {
    Expression value = widened(operand);
    if (value instanceof CastExpr cast && cast.getTypeAsString().matches("byte|short|char")) {
      return true;
    }
    Node parent = Syntax.parent(value);
    if (parent instanceof BinaryExpr binary) {
      return BITWISE.contains(binary.getOperator().asString());
    }
    if (parent instanceof AssignExpr assignment) {
      return BITWISE.contains(assignment.getOperator().asString());
    }
    return parent instanceof ArrayCreationLevel
        || (parent instanceof ArrayAccessExpr element && Code.isSame(element.getIndex(), value))
        || (parent instanceof UnaryExpr unary
            && unary.getOperator() == UnaryExpr.Operator.BITWISE_COMPLEMENT);
  }

  /** With the {@code - 1} that makes a mask of it, and the choice between it and no bit at all. */
  private static Expression widened(Expression expression) {
    Expression value = Syntax.dressed(expression);
    Node parent = Syntax.parent(value);
    if (parent instanceof BinaryExpr binary
        && binary.getOperator() == BinaryExpr.Operator.MINUS
        && Syntax.isOne(binary.getRight())) {
      return widened(binary);
    }
    return parent instanceof ConditionalExpr choice && !Code.isSame(choice.getCondition(), value)
        ? widened(choice)
        : value;
  }
}
