package dev.retrycensus.checker.library;

import java.util.List;
import java.util.stream.Stream;

/**
 * Arithmetic in the catalogue. NaN stands for unknown and infinity for no limit; true is 1 and
 * false is 0.
 */
sealed interface FormulaExpression {
  /** The variables that an expression reads. */
  interface Scope {
    double number(String variable);

    boolean has(String variable);
  }

  double in(Scope scope);

  /** From left to right. */
  Stream<String> variables();

  record Constant(double value) implements FormulaExpression {
    @Override
    public double in(Scope scope) {
      return value;
    }

    @Override
    public Stream<String> variables() {
      return Stream.empty();
    }
  }

  record Variable(String name) implements FormulaExpression {
    @Override
    public double in(Scope scope) {
      return scope.number(name);
    }

    @Override
    public Stream<String> variables() {
      return Stream.of(name);
    }
  }

  /** Whether anything sets the variable, even to a value that is not known. */
  record Has(String name) implements FormulaExpression {
    @Override
    public double in(Scope scope) {
      return scope.has(name) ? 1 : 0;
    }

    @Override
    public Stream<String> variables() {
      return Stream.empty();
    }
  }

  /** An operator or a function. */
  record Operation(String name, List<FormulaExpression> operands) implements FormulaExpression {
    /** Beyond every number of Java's, and yet finite: a power is never taken for "no limit". */
    private static final double VAST = 1e30;

    @Override
    public double in(Scope scope) {
      double a = operands.get(0).in(scope);
      return switch (name) {
        case "when" -> Double.isNaN(a) ? a : operands.get(a != 0 ? 1 : 2).in(scope);
        case "and" -> a == 0 ? 0 : both(a, operands.get(1).in(scope));
        case "or" -> a == 1 ? 1 : 1 - both(1 - a, 1 - operands.get(1).in(scope));
        case "not" -> 1 - a;
        case "known" -> Double.isNaN(a) ? 0 : 1;
        case "floor" -> Math.floor(a);
        case "exp" -> Math.min(Math.exp(a), VAST);
        case "fibonacci" -> fibonacci(a);
        default -> binary(a, operands.get(1).in(scope));
      };
    }

    @Override
    public Stream<String> variables() {
      return operands.stream().flatMap(FormulaExpression::variables);
    }

    private double binary(double a, double b) {
      return switch (name) {
        case "+" -> a + b;
        case "-" -> a - b;
        case "*" -> a == 0 || b == 0 ? 0 : a * b;
        case "/" -> a / b;
        case "^" -> Math.min(Math.pow(a, b), VAST);
        case "min" -> Math.min(a, b);
        case "max" -> Math.max(a, b);
        default -> Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : compare(a, b) ? 1 : 0;
      };
    }

    private boolean compare(double a, double b) {
      return switch (name) {
        case "<" -> a < b;
        case "<=" -> a <= b;
        case ">" -> a > b;
        case ">=" -> a >= b;
        case "==" -> a == b;
        case "!=" -> a != b;
        default -> throw new IllegalStateException("no such operator: " + name);
      };
    }

    private static double both(double a, double b) {
      return a == 0 || b == 0 ? 0 : a * b;
    }

    /** 1, 1, 2, 3 and so on, from {@code n} = 1. */
    private static double fibonacci(double n) {
      double previous = 1;
      double current = 0;
      for (int i = 0; i < n && current < VAST; i++) {
        double next = previous + current;
        previous = current;
        current = next;
      }
      return current;
    }
  }
}
