package dev.retrycensus.checker.library;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Call} is given.
 *
 * @param code as it is written
 * @param value a Long, Double, Boolean, Duration, TimeUnit, String, {@link Types}, {@link Count},
 *     {@link #FUNCTION} or {@link #NULL}; null if it is not known. A string keeps its placeholders,
 *     and an enum constant is its name.
 * @param unit that the code states for a number
 */
public record Argument(String code, @Nullable Object value, @Nullable TimeUnit unit) {
  public Argument(String code, @Nullable Object value) {
    this(code, value, null);
  }

  /** The value of the literal {@code null}. */
  public static final Object NULL = Literal.NULL;

  /** The value of a lambda. */
  public static final Object FUNCTION = Literal.FUNCTION;

  /**
   * The value of class literals, or of a predicate that only tests for types: their simple names.
   */
  public record Types(List<String> names) {}

  /** The value of a function that gives up by its count: the attempts that it allows, or NaN. */
  public record Count(double attempts) {}

  private enum Literal {
    NULL,
    FUNCTION
  }
}
