package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.index.Code;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What an expression works out to, or why it does not.
 *
 * @param content an Integer, Long, Float, Double, Boolean, Duration or List of values; null if it
 *     is not known
 * @param unit of a number, where a name or a call says it
 * @param gaps what keeps it from being known, or from being exact
 */
record Value(@Nullable Object content, Origin origin, @Nullable TimeUnit unit, Set<Gap> gaps) {

  /** What a value depends on. Where two meet, the later one holds. */
  enum Origin {
    FIXED,
    COUNTER,
    /** The result of the site, or something made from it. */
    DELAY
  }

  /** {@code text} is an operand's name as {@code --assume} takes it, or a piece of code. */
  record Gap(Kind kind, String text) {
    enum Kind {
      OPERAND,
      RANDOM,
      CLOCK,
      CODE,
      /** The value is known, but only because a random factor was left out. */
      FACTOR
    }
  }

  static Value of(Object content) {
    return new Value(content, Origin.FIXED, null, Set.of());
  }

  static Value unknown(Gap.Kind kind, String text) {
    return new Value(null, Origin.FIXED, null, Set.of(new Gap(kind, text)));
  }

  static Value unknown(Node code) {
    return unknown(Gap.Kind.CODE, Code.text(code));
  }

  /** The result of an operation, which inherits from its operands. */
  static Value from(@Nullable Object content, List<Value> operands) {
    Origin origin = Origin.FIXED;
    Set<Gap> gaps = new LinkedHashSet<>();
    for (Value operand : operands) {
      origin = operand.origin.compareTo(origin) > 0 ? operand.origin : origin;
      gaps.addAll(operand.gaps);
    }
    gaps.removeIf(gap -> content != null && gap.kind() != Gap.Kind.FACTOR);
    return new Value(content, origin, null, gaps);
  }

  boolean isKnown() {
    return content != null;
  }

  boolean varies() {
    return origin != Origin.FIXED;
  }

  boolean isDelay() {
    return origin == Origin.DELAY;
  }

  boolean lacks(Gap.Kind kind) {
    return gaps.stream().anyMatch(gap -> gap.kind() == kind);
  }

  /** As a number; a Duration in milliseconds. */
  Optional<Number> amount() {
    if (content instanceof Duration time) {
      return Optional.of(time.getSeconds() * 1e3 + time.getNano() / 1e6);
    }
    return content instanceof Number number ? Optional.of(number) : Optional.empty();
  }

  Value with(Origin other) {
    return new Value(content, other, unit, gaps);
  }

  Value withoutFactor() {
    return new Value(content, origin, unit, Set.of(new Gap(Gap.Kind.FACTOR, "")));
  }

  Value holding(Object other) {
    return new Value(other, origin, unit, gaps);
  }

  /** In this unit, if there is one. */
  Value in(@Nullable TimeUnit other) {
    return other == null ? this : new Value(content, origin, other, gaps);
  }
}
