package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What an instruction works out.
 *
 * @param content a constant of the IR, an {@link Instance}, a {@link Closure}, a {@link Failure}, a
 *     stand-in's own object, or {@link Unknown}
 * @param traits the bits of each {@link Trait} that it has
 * @param unit of a number, where something says it
 * @param origin where a known value is written down
 */
public record Value(Object content, int traits, @Nullable TimeUnit unit, @Nullable Origin origin) {
  public static final Value NULL = of(Nothing.NULL);

  /** Of code that gives nothing, or of a variable that has no value yet. */
  public static final Value NONE = unknown(Gap.Plain.STATE);

  /** What a value was made from. A result has the traits of all its operands. */
  public enum Trait {
    /** It changes from one attempt to the next. */
    VARYING(1),
    CLOCK(2),
    RANDOM(4),
    /** The value of the site. */
    SITE(8),
    /** Arithmetic that lost bits. */
    WRAPPED(16),
    /** The HTTP status that the run answers its attempts with. */
    STATUS(32);

    private final int bit;

    Trait(int bit) {
      this.bit = bit;
    }
  }

  /** {@code how} is a few words such as "by default", or empty. */
  public sealed interface Origin {
    String how();

    String path();

    int line();

    record InCode(Span span, String how) implements Origin {
      @Override
      public String path() {
        return span.path();
      }

      @Override
      public int line() {
        return span.line();
      }
    }

    record InFile(String path, int line, String how) implements Origin {}
  }

  public static Value of(Object content) {
    return new Value(content, 0, null, null);
  }

  public static Value unknown(Gap gap) {
    return of(Unknown.of(gap));
  }

  /** An unknown value that equals no other. */
  public static Value fresh(Set<Gap> gaps) {
    return of(Unknown.fresh(gaps));
  }

  /** The result of an operation; {@code content} is null if it could not be worked out. */
  public static Value from(@Nullable Object content, Object operator, List<Value> operands) {
    int traits = 0;
    Origin origin = null;
    for (Value operand : operands) {
      traits |= operand.traits;
      origin = origin == null ? operand.origin : origin;
    }
    return content == null
        ? new Value(Unknown.term(operator, operands, null), traits, null, null)
        : new Value(content, traits, null, origin);
  }

  /** An unknown result, which has a gap of its own beside those of its operands. */
  public static Value lacking(Gap gap, Object operator, List<Value> operands) {
    return from(true, operator, operands).holding(Unknown.term(operator, operands, gap));
  }

  public boolean isKnown() {
    return !(content instanceof Unknown);
  }

  public boolean isNull() {
    return content == Nothing.NULL;
  }

  public Set<Gap> gaps() {
    return content instanceof Unknown unknown ? unknown.gaps() : Set.of();
  }

  /** Whether it is, or is made from, what an attempt threw or what a call in a round gave. */
  public boolean isOutcome() {
    for (Gap gap : gaps()) {
      if (gap == Gap.Plain.FAILURE || (gap instanceof Gap.Answer answer && answer.inRound())) {
        return true;
      }
    }
    return content instanceof Failure;
  }

  public boolean has(Trait trait) {
    return (traits & trait.bit) != 0;
  }

  /** Whether it may differ in the next attempt for no other reason than that it is the next. */
  public boolean moves() {
    return has(Trait.VARYING) || has(Trait.CLOCK);
  }

  public Value with(Trait trait) {
    return has(trait) ? this : new Value(content, traits | trait.bit, unit, origin);
  }

  public Value without(Trait trait) {
    return has(trait) ? new Value(content, traits & ~trait.bit, unit, origin) : this;
  }

  /** With the other's traits too. */
  public Value like(Value other) {
    return new Value(content, traits | other.traits, unit, origin);
  }

  public Value holding(Object other) {
    return new Value(other, traits, unit, origin);
  }

  /** Something that cannot be told for the reasons that this cannot. */
  public Value obscured() {
    return new Value(Unknown.fresh(gaps()), traits, null, null);
  }

  public Value at(Origin place) {
    return new Value(content, traits, unit, place);
  }

  /** As a setting's default, which is written where the value is or else at {@code code}. */
  public Value byDefault(Span code) {
    if (!isKnown() || (origin != null && !origin.how().isEmpty())) {
      return this;
    }
    return at(
        new Origin.InCode(origin instanceof Origin.InCode own ? own.span() : code, "by default"));
  }

  /** In this unit, if there is one. */
  public Value in(@Nullable TimeUnit other) {
    return other == null || other == unit ? this : new Value(content, traits, other, origin);
  }

  /** As a number; a time in milliseconds. Null for anything else. */
  public @Nullable Number amount() {
    if (content instanceof Number number) {
      return number;
    }
    if (content instanceof Duration time) {
      return time.getSeconds() * 1e3 + time.getNano() / 1e6;
    }
    Instant point = Clock.instantOf(content);
    return point == null ? null : (Number) (point.getEpochSecond() * 1e3 + point.getNano() / 1e6);
  }

  /** Null unless the amount and its unit are both known. */
  public @Nullable Double millis() {
    if (content instanceof Duration) {
      return (Double) amount();
    }
    return content instanceof Number number && unit != null
        ? number.doubleValue() * unit.toNanos(1) / 1e6
        : null;
  }
}
