package dev.retrycensus.checker.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out Spring's {@code #{...}}, once its placeholders are filled in, where that is arithmetic
 * or a text.
 */
public final class Expressions {
  private static final int MOST_TOKENS = 200;
  private static final Pattern TOKEN = Pattern.compile("\\d+(\\.\\d+)?[lL]?|\\S");
  private static final Pattern TEXT = Pattern.compile("'([^']*)'(\\.split\\(' *, *'\\))?");

  private final Deque<String> tokens = new ArrayDeque<>();

  private Expressions(String expression) {
    TOKEN.matcher(expression).results().map(MatchResult::group).forEach(tokens::add);
  }

  /**
   * A text with no template stays as it is, and a list is given with commas. Empty for any other
   * expression.
   */
  public static Optional<String> evaluate(String text) {
    if (!text.contains("#{")) {
      return Optional.of(text);
    }
    int start = text.indexOf("#{");
    int end = text.indexOf('}', start);
    if (end < 0 || text.indexOf("#{", end) >= 0) {
      return Optional.empty();
    }
    return valueOf(text.substring(start + 2, end).strip())
        .map(value -> text.substring(0, start) + value + text.substring(end + 1));
  }

  private static Optional<String> valueOf(String expression) {
    Matcher quoted = TEXT.matcher(expression);
    if (quoted.matches()) {
      return Optional.of(quoted.group(1));
    }
    if (expression.equals("true") || expression.equals("false")) {
      return Optional.of(expression);
    }
    Expressions parser = new Expressions(expression);
    try {
      return parser.tokens.size() > MOST_TOKENS
          ? Optional.empty()
          : Optional.of(parser.sum().toString()).filter(any -> parser.tokens.isEmpty());
    } catch (NumberFormatException | ArithmeticException noArithmetic) {
      return Optional.empty();
    }
  }

  private Number sum() {
    Number value = product();
    while (isNext("+-")) {
      value = apply(value, tokens.remove().charAt(0), product());
    }
    return value;
  }

  private Number product() {
    Number value = operand();
    while (isNext("*/%")) {
      value = apply(value, tokens.remove().charAt(0), operand());
    }
    return value;
  }

  private Number operand() {
    String token = tokens.isEmpty() ? "" : tokens.remove();
    if (token.equals("-")) {
      return apply(0, '-', operand());
    }
    if (token.equals("(")) {
      Number inner = sum();
      if (!")".equals(tokens.poll())) {
        throw new NumberFormatException("a parenthesis is left open");
      }
      return inner;
    }
    if (token.contains(".")) {
      return Double.valueOf(token);
    }
    return token.matches("\\d+[lL]")
        ? (Number) Long.valueOf(token.substring(0, token.length() - 1))
        : (Number) Integer.valueOf(token);
  }

  private boolean isNext(String operators) {
    return !tokens.isEmpty() && operators.contains(tokens.element());
  }

  /** As in Java: the wider operand gives the type. */
  private static Number apply(Number left, char operator, Number right) {
    if (left instanceof Double || right instanceof Double) {
      double a = left.doubleValue();
      double b = right.doubleValue();
      return switch (operator) {
        case '+' -> a + b;
        case '-' -> a - b;
        case '*' -> a * b;
        case '/' -> a / b;
        default -> a % b;
      };
    }
    long a = left.longValue();
    long b = right.longValue();
    long result =
        switch (operator) {
          case '+' -> a + b;
          case '-' -> a - b;
          case '*' -> a * b;
          case '/' -> a / b;
          default -> a % b;
        };
    return left instanceof Long || right instanceof Long ? (Number) result : (Number) (int) result;
  }
}
