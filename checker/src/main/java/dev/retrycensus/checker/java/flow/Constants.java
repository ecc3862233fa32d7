package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Constants are literals, final fields of the same file with a constant value, UPPER_CASE names
 * declared in another file, and pure arithmetic on these.
 */
public final class Constants {
  /** Ends a cycle of fields that are defined by each other. */
  private static final int MAX_HOPS = 16;

  private static final Set<String> PURE =
      Words.set(
          "pow scalb exp min max abs sqrt log floor ceil round valueOf multiply add multipliedBy"
              + " toNanos toMicros toMillis toSeconds ofNanos ofMillis ofSeconds ofMinutes ofHours");

  private Constants() {}

  public static boolean isConstant(Expression expression) {
    return isConstant(expression, MAX_HOPS);
  }

  /** The value of a literal, of a constant of this file, or of a product or quotient of them. */
  public static OptionalDouble valueOf(Expression expression) {
    return valueOf(expression, MAX_HOPS);
  }

  /** The initializer of the final field of this file that the expression names. */
  public static Optional<Expression> definitionOf(Expression reference) {
    return Variable.of(reference).filter(Constants::isFinalField).flatMap(Variable::initializer);
  }

  private static boolean isConstant(Expression expression, int hops) {
    Expression bare = Syntax.bare(expression);
    if (bare instanceof UnaryExpr unary) {
      return isConstant(unary.getExpression(), hops);
    }
    if (bare instanceof BinaryExpr binary) {
      return allConstant(Syntax.operands(binary), hops);
    }
    if (bare instanceof MethodCallExpr call) {
      return PURE.contains(call.getNameAsString()) && allConstant(Syntax.operands(call), hops);
    }
    if (bare instanceof ObjectCreationExpr number) {
      return number.getType().getNameAsString().matches("Big(Integer|Decimal)")
          && allConstant(number.getArguments(), hops);
    }
    Variable variable = Variable.of(bare).orElse(null);
    if (variable == null) {
      return bare instanceof LiteralExpr;
    }
    return variable.kind() == Variable.Kind.FOREIGN
        ? Names.isUpperCase(variable.name())
        : hops > 0 && definitionOf(bare).filter(value -> isConstant(value, hops - 1)).isPresent();
  }

  private static boolean allConstant(List<Expression> expressions, int hops) {
    for (Expression expression : expressions) {
      if (!isConstant(expression, hops)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isFinalField(Variable variable) {
    if (variable.kind() != Variable.Kind.FIELD) {
      return false;
    }
    Node declaration = variable.declaration().map(Syntax::parent).orElse(null);
    return declaration instanceof FieldDeclaration field
        && (field.isFinal() || isInterfaceConstant(field));
  }

  /** One with a parent belongs to an anonymous or local class within the interface. */
  private static boolean isInterfaceConstant(FieldDeclaration field) {
    return !field.hasParentNode() && Member.of(field).type().kind() == TypeOutline.Kind.INTERFACE;
  }

  private static OptionalDouble valueOf(Expression expression, int hops) {
    Expression bare = Syntax.bare(expression);
    if (bare instanceof BinaryExpr binary) {
      OptionalDouble right = valueOf(binary.getRight(), hops);
      OptionalDouble left = right.isEmpty() ? right : valueOf(binary.getLeft(), hops);
      if (left.isEmpty()) {
        return left;
      }
      return switch (binary.getOperator()) {
        case MULTIPLY -> OptionalDouble.of(left.getAsDouble() * right.getAsDouble());
        case DIVIDE -> OptionalDouble.of(left.getAsDouble() / right.getAsDouble());
        default -> OptionalDouble.empty();
      };
    }
    Optional<Expression> definition = hops > 0 ? definitionOf(bare) : Optional.empty();
    return definition.isPresent() ? valueOf(definition.get(), hops - 1) : literal(bare);
  }

  private static OptionalDouble literal(Expression expression) {
    try {
      if (expression instanceof IntegerLiteralExpr number) {
        return OptionalDouble.of(number.asNumber().doubleValue());
      }
      if (expression instanceof LongLiteralExpr number) {
        return OptionalDouble.of(number.asNumber().doubleValue());
      }
      if (expression instanceof DoubleLiteralExpr number) {
        return OptionalDouble.of(number.asDouble());
      }
    } catch (NumberFormatException outOfRange) {
      // The parser accepts literals that the compiler does not.
      return OptionalDouble.empty();
    }
    return OptionalDouble.empty();
  }
}
