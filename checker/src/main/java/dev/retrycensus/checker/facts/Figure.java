package dev.retrycensus.checker.facts;

import java.math.BigDecimal;

/** One number of a {@link Schedule}: milliseconds, or a count. */
@SuppressWarnings("ClassInitializationDeadlock") // Its records are only made through it.
public sealed interface Figure extends Comparable<Figure> {
  Figure NO_LIMIT_SEEN = new NoLimitSeen();
  Figure UNKNOWN = new Unknown();

  /** It was worked out. */
  record Known(double value) implements Figure {}

  /** The whole repetition was followed, and nothing ended it. */
  record NoLimitSeen() implements Figure {}

  /** It could not be worked out; {@link Schedule#lacks} says why. */
  record Unknown() implements Figure {}

  static Figure of(double value) {
    return new Known(value);
  }

  default boolean isUnknown() {
    return this instanceof Unknown;
  }

  /** Digits with no exponent, {@code no-limit-seen}, or nothing for unknown. */
  default String plain() {
    if (this instanceof Known known) {
      return BigDecimal.valueOf(known.value()).stripTrailingZeros().toPlainString();
    }
    return isUnknown() ? "" : "no-limit-seen";
  }

  /** The larger of two. An unknown figure may be any size, short of having no limit. */
  default Figure worst(Figure other) {
    if (this instanceof NoLimitSeen || other instanceof NoLimitSeen) {
      return NO_LIMIT_SEEN;
    }
    if (isUnknown() || other.isUnknown()) {
      return UNKNOWN;
    }
    return compareTo(other) >= 0 ? this : other;
  }

  /** Unknown figures first, and those with no limit last. */
  @Override
  default int compareTo(Figure other) {
    return Double.compare(rank(this), rank(other));
  }

  private static double rank(Figure figure) {
    if (figure instanceof Known known) {
      return known.value();
    }
    return figure.isUnknown() ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }

  /**
   * Of two figures, either of which may be unknown or have no limit. Nothing times anything is
   * nothing.
   */
  default Figure times(Figure other) {
    return equals(of(0)) || other.equals(of(0))
        ? of(0)
        : this instanceof Known one && other instanceof Known two
            ? of(one.value() * two.value())
            : worst(other);
  }

  default Figure plus(Figure other) {
    return this instanceof Known one && other instanceof Known two
        ? of(one.value() + two.value())
        : worst(other);
  }

  /** The smaller of two limits. */
  default Figure least(Figure other) {
    return isUnknown() || other.isUnknown() ? UNKNOWN : compareTo(other) <= 0 ? this : other;
  }
}
