package dev.retrycensus.checker.library;

import java.util.Map;
import java.util.Optional;

/** The waits of a formula, one after the other, with every random draw at the same end. */
final class FormulaWaits implements FormulaExpression.Scope {
  /** Java's conversions to {@code long} stop here. */
  private static final double END_OF_RANGE = 0x1p63;

  private static final double FAR_AHEAD = 1e15;

  private final FormulaExpression.Scope variables;
  private final Map<String, Double> trial;
  private final double draw;
  private final Optional<Formula.Base> carried;
  private final Optional<Formula.Wait> wait;
  private final Optional<Formula.Overflow> overflow;
  private double index;
  private double base;

  /**
   * @param trial values that stand in for unknown variables
   * @param draw 0 for the shortest waits, 1 for the longest
   */
  FormulaWaits(
      Formula formula, FormulaExpression.Scope variables, Map<String, Double> trial, double draw) {
    this.variables = variables;
    this.trial = trial;
    this.draw = draw;
    carried = formula.first(Formula.Base.class);
    wait = formula.first(Formula.Wait.class);
    overflow = formula.first(Formula.Overflow.class);
    base = carried.isPresent() ? carried.get().start().in(this) : 0;
  }

  @Override
  public double number(String variable) {
    return switch (variable) {
      case "n" -> index;
      case "base" -> base;
      case "draw" -> draw;
      default -> {
        double number = variables.number(variable);
        yield Double.isNaN(number) ? trial.getOrDefault(variable, number) : number;
      }
    };
  }

  @Override
  public boolean has(String variable) {
    return variables.has(variable);
  }

  double current() {
    double millis = wait.isPresent() ? wait.get().millis().in(this) : Double.NaN;
    return Math.max(0, Math.min(millis, END_OF_RANGE));
  }

  boolean overflows() {
    return overflow.isPresent() && overflow.get().condition().in(this) == 1;
  }

  void advance() {
    base = nextBase();
    index++;
  }

  /** Whether every later wait is like this one. No formula's waits go up and then down again. */
  boolean isSteady() {
    return nextBase() == base && farAhead() == current();
  }

  /** The wait that the count of attempts alone leads to. */
  double farAhead() {
    double now = index;
    index = FAR_AHEAD;
    double far = current();
    index = now;
    return far;
  }

  private double nextBase() {
    return carried.isPresent() ? Math.min(carried.get().next().in(this), END_OF_RANGE) : 0;
  }
}
