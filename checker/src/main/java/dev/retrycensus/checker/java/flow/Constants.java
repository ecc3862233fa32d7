package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.CharLiteralExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Folds constants, with Java's arithmetic. */
final class Constants {
  private static final Memo<Expression, Boolean> IS_CONSTANT = new Memo<>(Constants::judge);
  private static final Memo<Expression, Optional<Object>> VALUE = new Memo<>(Constants::fold);

  private Constants() {}

  static boolean isConstant(Expression expression) {
    return expression.isLiteralExpr() || IS_CONSTANT.of(expression, false);
  }

  static Optional<Object> valueOf(Expression expression) {
    return VALUE.of(expression, Optional.empty());
  }

  private static boolean judge(Expression expression) {
    Expression bare = Syntax.bare(expression);
    if (bare instanceof UnaryExpr unary) {
      return isConstant(unary.getExpression());
    }
    if (bare instanceof BinaryExpr binary) {
      return Syntax.operands(binary).stream().allMatch(Constants::isConstant);
    }
    if (bare instanceof MethodCallExpr call) {
      return PassThroughCalls.isArithmetic(call.getNameAsString())
          && Syntax.operands(call).stream().allMatch(Constants::isConstant);
    }
    if (bare instanceof ObjectCreationExpr number) {
      return Calls.calledName(number).startsWith("Big")
          && number.getArguments().stream().allMatch(Constants::isConstant);
    }
    Variable variable = Program.variable(bare).orElse(null);
    if (variable == null) {
      return bare.isLiteralExpr();
    }
    boolean elsewhere =
        variable.kind() == Variable.Kind.FOREIGN
            || !Code.isSame(variable.home().file(), Member.of(bare).file());
    return (elsewhere && Names.isUpperCase(variable.name()))
        || definition(variable).filter(Constants::isConstant).isPresent();
  }

  private static Optional<Expression> definition(Variable variable) {
    return variable.kind() == Variable.Kind.FIELD && variable.isFinalField()
        ? variable.initializer()
        : Optional.empty();
  }

  private static Optional<Object> fold(Expression expression) {
    try {
      return Optional.ofNullable(compute(expression));
    } catch (ArithmeticException | JdkMethods.Thrown failure) {
      return Optional.empty();
    }
  }

  private static @Nullable Object compute(Expression expression) {
    if (expression instanceof LiteralExpr literal) {
      return literal(literal);
    }
    if (expression instanceof EnclosedExpr enclosed) {
      return value(enclosed.getInner());
    }
    if (expression instanceof CastExpr cast) {
      return converted(value(cast.getExpression()), Code.typeOf(cast));
    }
    if (expression instanceof UnaryExpr unary) {
      Object operand = Syntax.steps(unary) ? null : value(unary.getExpression());
      return operand == null
          ? null
          : switch (unary.getOperator()) {
            case MINUS -> Arithmetic.apply(Operator.MINUS, 0, operand, lost -> {});
            case BITWISE_COMPLEMENT -> Arithmetic.apply(Operator.XOR, operand, -1, lost -> {});
            case LOGICAL_COMPLEMENT -> Arithmetic.apply(Operator.XOR, operand, true, lost -> {});
            default -> operand;
          };
    }
    if (expression instanceof BinaryExpr binary) {
      Object right = value(binary.getRight());
      Object left = right == null ? null : value(binary.getLeft());
      return left == null || right == null
          ? null
          : Arithmetic.apply(Operator.of(binary.getOperator().asString()), left, right, lost -> {});
    }
    if (expression instanceof MethodCallExpr call) {
      return ofCall(call);
    }
    Variable variable = Program.variable(expression).orElse(null);
    if (variable == null) {
      return null;
    }
    return variable.kind() == Variable.Kind.FOREIGN
        ? JdkMethods.constant(Calls.ownerName(expression), variable.name())
        : converted(
            definition(variable).flatMap(Constants::valueOf).orElse(null), variable.typeName());
  }

  private static @Nullable Object ofCall(MethodCallExpr call) {
    if (!JdkMethods.hasMethod(call.getNameAsString())) {
      return null;
    }
    List<Object> operands = new ArrayList<>();
    for (Expression operand : Syntax.operands(call)) {
      Object value = value(operand);
      if (value == null) {
        return null;
      }
      operands.add(value);
    }
    return JdkMethods.call(Calls.ownerName(call), call.getNameAsString(), operands);
  }

  private static @Nullable Object value(Expression part) {
    return valueOf(part).orElse(null);
  }

  private static @Nullable Object converted(@Nullable Object value, String type) {
    return value instanceof Number number ? Arithmetic.convert(number, type, lost -> {}) : value;
  }

  private static @Nullable Object literal(LiteralExpr literal) {
    try {
      if (literal instanceof IntegerLiteralExpr number) {
        return number.asNumber().intValue();
      } else if (literal instanceof LongLiteralExpr number) {
        return number.asNumber().longValue();
      } else if (literal instanceof DoubleLiteralExpr number) {
        boolean single = number.getValue().toLowerCase(Locale.ROOT).endsWith("f");
        return single ? (Object) (float) number.asDouble() : (Object) number.asDouble();
      }
    } catch (NumberFormatException outOfRange) {
      // The parser accepts literals that the compiler does not.
      return null;
    }
    if (literal instanceof StringLiteralExpr text) {
      return text.asString();
    }
    if (literal instanceof CharLiteralExpr character) {
      return character.asChar();
    }
    return literal instanceof BooleanLiteralExpr truth ? truth.getValue() : null;
  }
}
