package dev.retrycensus.checker.library;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Call} is given.
 *
 * @param code as it is written
 * @param value a Long, Double, Boolean, Duration, TimeUnit, String or {@link #NULL}; null if it is
 *     not known. A string keeps its placeholders, and an enum constant is its name.
 * @param unit that the code states for a number
 */
public record Argument(String code, @Nullable Object value, @Nullable TimeUnit unit) {
  public Argument(String code, @Nullable Object value) {
    this(code, value, null);
  }

  /** The value of the literal {@code null}. */
  public static final Object NULL = Literal.NULL;

  private enum Literal {
    NULL
  }
}
