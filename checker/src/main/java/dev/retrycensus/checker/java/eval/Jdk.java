package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The pure methods and constants of the JDK and Guava that delays are made with. */
final class Jdk {
  private static final Set<String> MATH =
      Words.set("Math StrictMath Long Integer Double LongMath IntMath Longs Ints");
  private static final Set<String> NAMES =
      Words.set(
          "pow exp scalb log log10 sqrt floor ceil round abs toIntExact multiplyExact addExact"
              + " checkedMultiply checkedAdd saturatedMultiply saturatedAdd saturatedCast valueOf");

  private Jdk() {}

  /** {@code Long.MAX_VALUE}, {@code Duration.ZERO}. */
  static @Nullable Object constant(String text) {
    return switch (text) {
      case "Long.MAX_VALUE" -> Long.MAX_VALUE;
      case "Integer.MAX_VALUE" -> Integer.MAX_VALUE;
      case "Double.MAX_VALUE" -> Double.MAX_VALUE;
      case "Long.SIZE" -> Long.SIZE;
      case "Integer.SIZE" -> Integer.SIZE;
      case "Math.E" -> Math.E;
      case "Duration.ZERO" -> Duration.ZERO;
      default -> null;
    };
  }

  static Value literal(LiteralExpr literal) {
    try {
      if (literal instanceof IntegerLiteralExpr number) {
        return Value.of(number.asNumber().intValue());
      } else if (literal instanceof LongLiteralExpr number) {
        return Value.of(number.asNumber().longValue());
      } else if (literal instanceof DoubleLiteralExpr number) {
        boolean single = number.getValue().matches(".*[fF]");
        return Value.of(single ? (Object) (float) number.asDouble() : (Object) number.asDouble());
      }
    } catch (NumberFormatException outOfRange) {
      // The parser accepts literals that the compiler does not.
      return Value.unknown(literal);
    }
    return literal instanceof BooleanLiteralExpr truth
        ? Value.of(truth.getValue())
        : Value.unknown(literal);
  }

  /** Whether the call is one whose result depends on its {@link #operands} alone. */
  static boolean isPure(MethodCallExpr call) {
    String name = call.getNameAsString();
    String receiver = Syntax.receiverName(call);
    boolean timed = Units.inName(name) != null && name.matches("(of|to|get|plus|minus)[A-Z][a-z]+");
    return ((call.getScope().isEmpty() || MATH.contains(receiver)) && NAMES.contains(name))
        || (receiver.matches("List|Arrays|ImmutableList") && name.matches("of|asList"))
        || (receiver.equals("Duration") && name.equals("of"))
        || (call.getScope().isPresent() && timed)
        || name.matches("multipliedBy|dividedBy|plus|minus|compareTo|(long|int|double)Value");
  }

  /** Its receiver and arguments, but for types and units. */
  static List<Expression> operands(MethodCallExpr call) {
    return Syntax.operands(call).stream()
        .filter(operand -> !Units.isConstant(Syntax.nameOf(operand)))
        .toList();
  }

  /**
   * Null if the method is none that takes these operands.
   *
   * @throws ArithmeticException where the method does
   */
  static @Nullable Object call(MethodCallExpr call, List<Value> operands, Consumer<String> wraps) {
    if (Syntax.receiverName(call).matches("List|Arrays|ImmutableList")) {
      return operands;
    }
    if (operands.isEmpty() || operands.size() > 2) {
      return null;
    }
    Object first = operands.get(0).content();
    Object last = operands.get(operands.size() - 1).content();
    if (first instanceof Duration time) {
      return onDuration(time, call.getNameAsString(), last);
    }
    if (!(first instanceof Number a && last instanceof Number b)) {
      return null;
    }
    TimeUnit from = CallUnits.ofArgument(call, 0);
    TimeUnit to = Units.inName(call.getNameAsString());
    if (from != null && call.getNameAsString().startsWith("of")) {
      return Duration.of(a.longValue(), from.toChronoUnit());
    }
    if (from != null && to != null && Units.isConstant(Syntax.receiverName(call))) {
      return to.convert(a.longValue(), from);
    }
    return onNumbers(call, a, b, wraps);
  }

  private static @Nullable Object onDuration(Duration time, String name, @Nullable Object other) {
    TimeUnit unit = Units.inName(name);
    if (unit != null && name.matches("(to|get).*")) {
      // Unlike TimeUnit, a Duration throws where the result does not fit.
      return time.dividedBy(unit.toChronoUnit().getDuration());
    }
    Object operand =
        unit != null && other instanceof Number n
            ? Duration.of(n.longValue(), unit.toChronoUnit())
            : other;
    if (operand instanceof Duration second) {
      return switch (Words.of(name).first()) {
        case "plus" -> time.plus(second);
        case "minus" -> time.minus(second);
        case "compare" -> time.compareTo(second);
        default -> null;
      };
    }
    if (operand instanceof Number factor && name.matches("multipliedBy|dividedBy")) {
      long by = factor.longValue();
      return name.equals("dividedBy") ? time.dividedBy(by) : time.multipliedBy(by);
    }
    return null;
  }

  private static @Nullable Object onNumbers(
      MethodCallExpr call, Number a, Number b, Consumer<String> wraps) {
    String name = call.getNameAsString();
    String receiver = Syntax.receiverName(call);
    double x = a.doubleValue();
    return switch (name) {
      case "pow" ->
          receiver.matches("LongMath|IntMath")
              ? power(receiver.equals("LongMath") ? (Number) a.longValue() : a, b.intValue(), wraps)
              : (Number) Math.pow(x, b.doubleValue());
      case "exp" -> Math.exp(x);
      case "scalb" -> Math.scalb(x, b.intValue());
      case "log" -> Math.log(x);
      case "log10" -> Math.log10(x);
      case "sqrt" -> Math.sqrt(x);
      case "floor" -> Math.floor(x);
      case "ceil" -> Math.ceil(x);
      case "round" ->
          a instanceof Double ? (Number) Math.round(x) : (Number) Math.round(a.floatValue());
      case "abs" -> x < 0 ? Arithmetic.apply(BinaryExpr.Operator.MINUS, 0, a, wraps) : a;
      case "toIntExact" -> Math.toIntExact(a.longValue());
      case "saturatedCast" -> (int) x;
      case "valueOf" -> Arithmetic.convert(a, receiver, wraps);
      case "longValue", "intValue", "doubleValue" ->
          Arithmetic.convert(a, Words.of(name).first(), wraps);
      case "multiplyExact", "checkedMultiply", "saturatedMultiply" ->
          guarded(call, BinaryExpr.Operator.MULTIPLY, a, b);
      case "addExact", "checkedAdd", "saturatedAdd" ->
          guarded(call, BinaryExpr.Operator.PLUS, a, b);
      default -> null;
    };
  }

  private static @Nullable Number power(Number base, int exponent, Consumer<String> wraps) {
    if (exponent < 0 || exponent > Short.MAX_VALUE) {
      return null;
    }
    Number result = Arithmetic.promote(1, base);
    for (int i = 0; i < exponent && result != null; i++) {
      result = (Number) Arithmetic.apply(BinaryExpr.Operator.MULTIPLY, result, base, wraps);
    }
    return result;
  }

  private static @Nullable Object guarded(
      MethodCallExpr call, BinaryExpr.Operator operator, Number a, Number b) {
    Number left = Syntax.receiverName(call).equals("LongMath") ? (Number) a.longValue() : a;
    List<String> lost = new ArrayList<>();
    Object result = Arithmetic.apply(operator, left, b, lost::add);
    if (lost.isEmpty() || !(result instanceof Number wrapped)) {
      return result;
    }
    if (!call.getNameAsString().startsWith("saturated")) {
      throw new ArithmeticException(lost.get(0));
    }
    // The cast of a double saturates too.
    return Arithmetic.apply(operator, a.doubleValue(), b, lost::add) instanceof Double exact
        ? Arithmetic.convert(exact, Arithmetic.typeOf(wrapped), lost::add)
        : null;
  }
}
