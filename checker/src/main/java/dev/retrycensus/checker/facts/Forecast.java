package dev.retrycensus.checker.facts;

import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Labelled;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/**
 * A site's delay by attempt, as far as the retry goes.
 *
 * @param counter what the attempts are values of: {@code attempt}, {@code task.getRetryCount()};
 *     {@code step} for a delay that grows from its own last value
 * @param unit of the delays, where the code says it
 * @param points one for each attempt in turn; none if the expression could not be evaluated
 * @param capReachedAt the first attempt at which a clamp holds the delay down
 * @param overflows the first attempt at which each kind occurs, earliest first
 * @param inputs the named operands with their values, each as {@code name = value}
 * @param unevaluated what could not be evaluated, each as one line
 */
public record Forecast(
    String counter,
    Optional<TimeUnit> unit,
    List<Point> points,
    OptionalInt capReachedAt,
    List<Overflow> overflows,
    List<String> inputs,
    List<String> unevaluated) {

  /**
   * One attempt. Both numbers are a Long or a Double, and a Double may be infinite.
   *
   * @param raw the value of the growing expression, before any clamp
   * @param delay the same after the clamps that could be evaluated
   */
  public record Point(int attempt, Number raw, Number delay) {}

  /** The attempt at which the arithmetic stops doing what it seems to. */
  public record Overflow(Kind kind, int attempt, String detail) {
    /** A value that wraps may stay positive, so the kinds are told apart. */
    public enum Kind implements Labelled {
      WRAPS,
      NEGATIVE,
      ZERO,
      THROWS
    }
  }

  public Forecast {
    points = List.copyOf(points);
    overflows = List.copyOf(overflows);
    inputs = List.copyOf(inputs);
    unevaluated = List.copyOf(unevaluated);
  }

  /** Whatever was left out, but for a random draw, may be a lower cap than the one in sight. */
  public boolean mayLackAClamp() {
    return unevaluated.stream().anyMatch(omission -> !omission.contains(" is random"));
  }

  public Optional<Overflow> firstOverflow() {
    return overflows.stream().findFirst();
  }

  /** A delay for people: {@code 1.2 s}, {@code 128 h}; the bare number if the unit is unknown. */
  public String format(Number delay) {
    return Units.format(delay, unit.orElse(null));
  }
}
