package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.flow.CommonTimes;
import dev.retrycensus.checker.java.flow.JdkMethods;
import dev.retrycensus.checker.java.flow.Nothing;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Units;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What an expression works out to, or why it does not.
 *
 * @param content what {@link JdkMethods} takes, an {@link Instance}, a {@link Closure}, a {@link
 *     Holder}, a {@link Named} constant, an exception or {@link Nothing}; null if it is not known
 * @param traits the bits of each {@link Trait} that it has
 * @param unit of a number, where a name or a call says it
 * @param lack the setting that keeps it from being known, as {@code --assume} takes it
 * @param origin where a known value is written down, or which operation gave an unknown one
 */
record Value(
    @Nullable Object content,
    int traits,
    @Nullable TimeUnit unit,
    @Nullable String lack,
    @Nullable Origin origin) {
  static final Value UNKNOWN = new Value(null, 0, null, null, null);
  static final Value NULL = of(Nothing.NULL);

  /** What a value was made from. A result has the traits of all its operands. */
  enum Trait {
    /** A count or a delay that changes from one attempt to the next. */
    VARYING(1),
    CLOCK(2),
    RANDOM(4),
    /** The value of the site. */
    SITE(8),
    /** What the operation answered or threw, or other state that a failure may leave in any way. */
    OUTCOME(16),
    /** Arithmetic that lost bits. */
    WRAPPED(32);

    private final int bit;

    Trait(int bit) {
      this.bit = bit;
    }
  }

  /** An enum's constant, or another whose value is out of sight. */
  record Named(String name) {}

  /** An array, a list, an Optional or an atomic. */
  record Holder(String type, List<Cell> cells) {}

  /** A lambda or a method reference, with the frame that made it. */
  record Closure(Expression code, Frame frame) {}

  /** {@code how} is a few words such as "by default", or empty. */
  record Origin(String how, String path, int line, @Nullable Node code) {
    static Origin at(Node code, String how) {
      return new Origin(how, Member.of(code).file().path(), Syntax.begin(code).line, code);
    }
  }

  static Value of(Object content) {
    return new Value(content, 0, null, null, null);
  }

  static Value lacking(String setting) {
    return new Value(null, 0, null, setting, null);
  }

  static Value outcome(@Nullable Node operation) {
    return new Value(
        null, Trait.OUTCOME.bit, null, null, operation == null ? null : Origin.at(operation, ""));
  }

  /** The result of an operation, which inherits from its operands. */
  static Value from(@Nullable Object content, List<Value> operands) {
    int traits = 0;
    String lack = null;
    Origin origin = null;
    for (Value operand : operands) {
      traits |= operand.traits;
      lack = lack == null && content == null ? operand.lack : lack;
      origin = origin == null && operand.isKnown() == (content != null) ? operand.origin : origin;
    }
    return new Value(content, traits, null, lack, origin);
  }

  boolean isKnown() {
    return content != null;
  }

  boolean has(Trait trait) {
    return (traits & trait.bit) != 0;
  }

  /** Whether it may differ in the next attempt for no other reason than that it is the next. */
  boolean moves() {
    return has(Trait.VARYING) || has(Trait.CLOCK);
  }

  Value with(Trait trait) {
    return new Value(content, traits | trait.bit, unit, lack, origin);
  }

  Value without(Trait trait) {
    return new Value(content, traits & ~trait.bit, unit, lack, origin);
  }

  Value holding(@Nullable Object other) {
    return new Value(other, traits, unit, lack, origin);
  }

  Value at(Origin place) {
    return new Value(content, traits, unit, lack, place);
  }

  /** As a setting's default, which is written where the value is or else at {@code code}. */
  Value byDefault(Node code) {
    Origin place = origin == null ? Origin.at(code, "") : origin;
    return isKnown() && place.how().isEmpty()
        ? at(new Origin("by default", place.path(), place.line(), null))
        : this;
  }

  /** In this unit, if there is one. */
  Value in(@Nullable TimeUnit other) {
    return other == null || other == unit ? this : new Value(content, traits, other, lack, origin);
  }

  /** As a number; a time in milliseconds. Null for anything else. */
  @Nullable Number amount() {
    if (content instanceof Duration time) {
      return Units.millis(time);
    }
    Instant point = CommonTimes.instantOf(content);
    if (point != null) {
      return point.getEpochSecond() * 1e3 + point.getNano() / 1e6;
    }
    return content instanceof Number number ? number : null;
  }

  /** Null unless the amount and its unit are both known. */
  @Nullable Double millis() {
    if (content instanceof Duration time) {
      return Units.millis(time);
    }
    return content instanceof Number number && unit != null
        ? number.doubleValue() * unit.toNanos(1) / 1e6
        : null;
  }

  /** Why it is not known, or is no time, as the end of a sentence. */
  String whyUnknown() {
    if (lack != null) {
      return "needs --assume " + lack + "=VALUE";
    }
    if (amount() != null) {
      return "has no unit that the code states";
    }
    return has(Trait.OUTCOME)
        ? "depends on what the operation answers"
        : "depends on code that is not followed";
  }
}
