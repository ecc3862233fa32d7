package dev.retrycensus.checker.library;

import dev.retrycensus.checker.library.Formula.WindowRule;
import java.util.Map;

/**
 * A policy's run in which every attempt fails at once. Figures are upper ends: the shortest waits
 * decide how many attempts fit into a window, and the longest give the times. Infinity stands for
 * no limit, and NaN for unknown.
 */
final class FormulaRun {
  private static final int MOST_STEPS = 20_000;

  /** A {@code long} that doubles has wrapped by then, and so has a Fibonacci number. */
  private static final int STEPS_TO_OVERFLOW = 100;

  private final FormulaWaits shortest;
  private final FormulaWaits longest;
  private final WindowRule rule;
  private final double limit;
  private final double window;
  private final int unwaited;

  private double waits;
  private double elapsed;
  private double sum;
  private double firstWait;
  private double longestWait;
  private double attempts;
  private double overflowAt = Double.NaN;
  private boolean exhausted;

  /** Neither limit is NaN. */
  FormulaRun(
      Formula formula,
      FormulaVariables variables,
      Map<String, Double> trial,
      double limit,
      double window) {
    this.limit = limit;
    this.window = window;
    shortest = new FormulaWaits(formula, variables, trial, 0);
    longest = new FormulaWaits(formula, variables, trial, 1);
    rule = formula.first(WindowRule.class).orElse(WindowRule.FORESEES);
    unwaited = formula.first(Formula.WaitsFirst.class).isPresent() ? 0 : 1;
    attempts = limit;
    for (int step = 0; waits < limit - unwaited && waitOnce(); step++) {
      if (step >= STEPS_TO_OVERFLOW && shortest.isSteady() && longest.isSteady()) {
        skipSteadyWaits();
      } else if (step >= MOST_STEPS) {
        exhausted = true;
        giveUp();
        break;
      }
    }
  }

  double firstWait() {
    return firstWait;
  }

  double longestWait() {
    return longestWait;
  }

  double attempts() {
    return attempts;
  }

  double total() {
    return Math.min(sum, stopsInTime() ? window : window + longestWait);
  }

  /** The attempt after which the library's arithmetic first overflows; NaN if it never does. */
  double overflowAt() {
    return overflowAt;
  }

  /** Whether the waits were still changing when the budget of steps ran out. */
  boolean isExhausted() {
    return exhausted;
  }

  private boolean stopsInTime() {
    return rule == WindowRule.FORESEES || rule == WindowRule.TRIMS;
  }

  /** Whether there is a wait, and an attempt after it. */
  private boolean waitOnce() {
    double low = shortest.current();
    double high = longest.current();
    double left = window - elapsed;
    if (left <= (rule == WindowRule.FORESEES ? low : 0)) {
      attempts = waits + unwaited;
      return false;
    }
    if (longest.overflows() && Double.isNaN(overflowAt)) {
      overflowAt = waits + 1;
    }
    high = stopsInTime() ? Math.min(high, left) : high;
    firstWait = waits == 0 ? high : firstWait;
    if (Double.isNaN(low + high)) {
      giveUp();
      return false;
    }
    longestWait = Math.max(longestWait, high);
    sum += high;
    elapsed += low;
    waits++;
    shortest.advance();
    longest.advance();
    if (rule == WindowRule.WAITS_IN_VAIN && elapsed >= window) {
      attempts = waits;
      return false;
    }
    return true;
  }

  /** Leaves the last waits before the end of the window to {@link #waitOnce}. */
  private void skipSteadyWaits() {
    double low = shortest.current();
    double high = longest.current();
    double skipped = Math.min(limit - unwaited - waits, Math.floor((window - elapsed) / low) - 2);
    if (skipped > 0) {
      waits += skipped;
      elapsed += low == 0 ? 0 : skipped * low;
      sum += high == 0 ? 0 : skipped * high;
    }
    // Waits that may all be zero leave it to the attempts' own time to fill the window.
    if (Double.isInfinite(waits) && Double.isFinite(window)) {
      attempts = Double.NaN;
    }
  }

  private void giveUp() {
    boolean endless = Double.isInfinite(limit) && Double.isInfinite(window);
    boolean linear = exhausted && endless && longest.farAhead() > longest.current();
    longestWait = linear ? longest.farAhead() : Double.NaN;
    sum = endless && longest.current() != 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    attempts = Double.isInfinite(window) ? limit : Double.NaN;
  }
}
