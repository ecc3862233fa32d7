package dev.retrycensus.checker.library;

import dev.retrycensus.checker.library.FormulaExpression.Constant;
import dev.retrycensus.checker.library.FormulaExpression.Has;
import dev.retrycensus.checker.library.FormulaExpression.Operation;
import dev.retrycensus.checker.library.FormulaExpression.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a {@link FormulaExpression}. */
final class FormulaExpressionParser {
  private static final Pattern TOKEN = Pattern.compile("[\\w.]+|[<>=!]=|\\S");
  private static final List<Set<String>> LOOSEST_FIRST =
      List.of(
          Set.of("or"),
          Set.of("and"),
          Set.of("<", "<=", ">", ">=", "==", "!="),
          Set.of("+", "-"),
          Set.of("*", "/"),
          Set.of("^"));
  private static final Map<String, Integer> ARITIES =
      Map.of("when", 3, "min", 2, "max", 2, "floor", 1, "exp", 1, "fibonacci", 1, "known", 1);

  private final String text;
  private final Deque<String> tokens;

  private FormulaExpressionParser(String text) {
    this.text = text;
    tokens = new ArrayDeque<>(TOKEN.matcher(text).results().map(MatchResult::group).toList());
    tokens.add("");
  }

  static FormulaExpression parse(String text) {
    FormulaExpressionParser parser = new FormulaExpressionParser(text);
    FormulaExpression expression = parser.binary(0);
    parser.expect("");
    return expression;
  }

  private FormulaExpression binary(int level) {
    if (level == LOOSEST_FIRST.size()) {
      return operand();
    }
    FormulaExpression left = binary(level + 1);
    while (LOOSEST_FIRST.get(level).contains(tokens.getFirst())) {
      left = new Operation(tokens.removeFirst(), List.of(left, binary(level + 1)));
    }
    return left;
  }

  private FormulaExpression operand() {
    String token = tokens.removeFirst();
    return switch (token) {
      case "none" -> new Constant(Double.POSITIVE_INFINITY);
      case "unknown" -> new Constant(Double.NaN);
      case "-" -> new Operation("-", List.of(new Constant(0), operand()));
      case "not" -> new Operation("not", List.of(operand()));
      case "has" -> {
        expect("(");
        yield closed(new Has(tokens.removeFirst()));
      }
      case "(" -> closed(binary(0));
      default -> word(token);
    };
  }

  private FormulaExpression word(String token) {
    if (token.isEmpty() || !Character.isLetterOrDigit(token.charAt(0))) {
      throw malformed();
    }
    if (Character.isDigit(token.charAt(0))) {
      return new Constant(Double.parseDouble(token));
    }
    List<FormulaExpression> operands = new ArrayList<>();
    for (int i = 0; i < ARITIES.getOrDefault(token, 0); i++) {
      expect(i == 0 ? "(" : ",");
      operands.add(binary(0));
    }
    return operands.isEmpty() ? new Variable(token) : closed(new Operation(token, operands));
  }

  private FormulaExpression closed(FormulaExpression inner) {
    expect(")");
    return inner;
  }

  private void expect(String token) {
    if (!token.equals(tokens.pollFirst())) {
      throw malformed();
    }
  }

  private IllegalArgumentException malformed() {
    return new IllegalArgumentException("cannot read this expression: " + text);
  }
}
