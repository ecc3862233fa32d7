package dev.retrycensus.checker.ir;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Java's operators and conversions on boxed numbers. Each says when it loses bits. */
public final class Arithmetic {
  private static final int LONGEST_TEXT = 1_000;

  private static final Set<String> NUMBERS =
      Set.of(
          "int", "Integer", "long", "Long", "short", "Short", "byte", "Byte", "float", "Float",
          "double", "Double");

  private Arithmetic() {}

  /** Null for an operator that does not apply to these operands. */
  public static @Nullable Object apply(
      Operator operator, Object one, Object other, Consumer<String> wraps) {
    if (one instanceof Boolean a && other instanceof Boolean b) {
      return logical(operator, a, b);
    }
    if (operator == Operator.PLUS && (one instanceof String || other instanceof String)) {
      String joined = String.valueOf(one) + other;
      return joined.length() <= LONGEST_TEXT ? joined : null;
    }
    if (!(asNumber(one) instanceof Number left && asNumber(other) instanceof Number right)) {
      return null;
    }
    if (!isWhole(left) || !isWhole(right)) {
      Object result = floating(operator, left.doubleValue(), right.doubleValue());
      boolean single = !(left instanceof Double || right instanceof Double);
      return single && result instanceof Double wide ? (Object) wide.floatValue() : result;
    }
    BigInteger a = BigInteger.valueOf(left.longValue());
    BigInteger b = BigInteger.valueOf(right.longValue());
    boolean wide = left instanceof Long || right instanceof Long;
    return switch (operator) {
      case PLUS -> fit(a.add(b), wide, wraps);
      case MINUS -> fit(a.subtract(b), wide, wraps);
      case MULTIPLY -> fit(a.multiply(b), wide, wraps);
      case DIVIDE -> fit(a.divide(b), wide, wraps);
      case REMAINDER -> fit(a.remainder(b), wide, wraps);
      case BINARY_AND -> fit(a.and(b), wide, wraps);
      case BINARY_OR -> fit(a.or(b), wide, wraps);
      case XOR -> fit(a.xor(b), wide, wraps);
      case LEFT_SHIFT, SIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT ->
          shift(operator, left, right.longValue(), wraps);
      default -> floating(operator, a.compareTo(b), 0);
    };
  }

  /** A cast, or the conversion on assignment. Any type but a number's leaves the value as it is. */
  public static Number convert(Number number, String type, Consumer<String> wraps) {
    Number result =
        switch (type) {
          case "int", "Integer", "AtomicInteger" -> Integer.valueOf(number.intValue());
          case "long", "Long", "AtomicLong" -> Long.valueOf(number.longValue());
          case "short", "Short" -> Integer.valueOf((short) number.intValue());
          case "byte", "Byte" -> Integer.valueOf((byte) number.intValue());
          case "float", "Float" -> Float.valueOf(number.floatValue());
          case "double", "Double" -> Double.valueOf(number.doubleValue());
          default -> number;
        };
    if (isWhole(number) && isWhole(result) && result.longValue() != number.longValue()) {
      wraps.accept("the cast to " + type + " loses bits");
    }
    return result;
  }

  /** One of two numbers, in the type that Java gives to a choice between them. */
  public static Number promote(Number chosen, Number other) {
    String type = "int";
    if (chosen instanceof Double || other instanceof Double) {
      type = "double";
    } else if (chosen instanceof Float || other instanceof Float) {
      type = "float";
    } else if (chosen instanceof Long || other instanceof Long) {
      type = "long";
    }
    return convert(chosen, type, lost -> {});
  }

  public static int compare(Number left, Number right) {
    return isWhole(left) && isWhole(right)
        ? Long.compare(left.longValue(), right.longValue())
        : Double.compare(left.doubleValue(), right.doubleValue());
  }

  public static boolean isWhole(Number number) {
    return number instanceof Integer || number instanceof Long;
  }

  public static String typeOf(Number number) {
    return number instanceof Integer
        ? "int"
        : number.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  private static Number shift(
      Operator operator, Number left, long distance, Consumer<String> wraps) {
    boolean wide = left instanceof Long;
    int masked = (int) (distance & (wide ? 63 : 31));
    if (masked != distance) {
      wraps.accept("Java shifts by " + masked + ", not by " + distance);
    }
    BigInteger value = BigInteger.valueOf(left.longValue());
    return switch (operator) {
      case LEFT_SHIFT -> fit(value.shiftLeft(masked), wide, wraps);
      case SIGNED_RIGHT_SHIFT -> fit(value.shiftRight(masked), wide, wraps);
      default ->
          wide ? (Number) (left.longValue() >>> masked) : (Number) (left.intValue() >>> masked);
    };
  }

  private static Number fit(BigInteger exact, boolean wide, Consumer<String> wraps) {
    if (exact.bitLength() >= (wide ? Long.SIZE : Integer.SIZE)) {
      wraps.accept("the result does not fit in " + (wide ? "a long" : "an int"));
    }
    return wide ? (Number) exact.longValue() : (Number) exact.intValue();
  }

  private static @Nullable Object floating(Operator operator, double a, double b) {
    return switch (operator) {
      case PLUS -> a + b;
      case MINUS -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case LESS -> a < b;
      case LESS_EQUALS -> a <= b;
      case GREATER -> a > b;
      case GREATER_EQUALS -> a >= b;
      case EQUALS -> a == b;
      case NOT_EQUALS -> a != b;
      default -> null;
    };
  }

  /**
   * Whether a number is about the largest of an int, or a number or a time about the largest of a
   * long.
   */
  public static boolean isEndOfRange(Object value) {
    if (value instanceof Duration time) {
      return time.toSeconds() >= Long.MAX_VALUE / 2_000_000_000L;
    }
    return value instanceof Number number
        && ((number.doubleValue() <= Integer.MAX_VALUE
                && number.doubleValue() >= Integer.MAX_VALUE - 1_000)
            || number.doubleValue() >= Long.MAX_VALUE / 4.0);
  }

  private static Object asNumber(Object value) {
    return value instanceof Character letter ? (Object) (int) letter : value;
  }

  private static @Nullable Boolean logical(Operator operator, boolean a, boolean b) {
    return switch (operator) {
      case BINARY_AND -> a && b;
      case BINARY_OR -> a || b;
      case XOR, NOT_EQUALS -> a != b;
      case EQUALS -> a == b;
      default -> null;
    };
  }

  /** Whether {@link #convert} knows the type. */
  public static boolean isNumber(String type) {
    return NUMBERS.contains(type);
  }
}
