package dev.retrycensus.checker.machine;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Round.Gauge;
import dev.retrycensus.checker.machine.Value.Trait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Applies Java's operators to values, and notes how near each is to a limit or an overflow. */
public final class Operators {
  /** Below this, rounding can make a straight line look flat for a few rounds. */
  private static final double SMALL = 1e6;

  /** The ratios between units of time. */
  private static final Set<Double> RATIOS =
      Set.of(60.0, 24.0, 1e3, 3600.0, 86400.0, 6e4, 36e5, 864e5, 1e6, 1e9);

  private final Machine machine;

  Operators(Machine machine) {
    this.machine = machine;
  }

  public Value apply(Span code, Operator operator, Value given, Value other) {
    if (operator.equates()
        && !(given.content() instanceof Number && other.content() instanceof Number)) {
      Boolean same = isSame(given, other);
      return Value.from(
          same == null ? null : same == (operator == Operator.EQUALS),
          operator,
          List.of(given, other));
    }
    Value left = operand(given);
    Value right = operand(other);
    List<Value> both = List.of(left, right);
    Round round = machine.round();
    if (round != null
        && operator == Operator.PLUS
        && left.has(Trait.CLOCK) != right.has(Trait.CLOCK)) {
      // In `now + delay`, the delay is a wait in the clock's unit.
      round.sawDelay(left.has(Trait.CLOCK) ? right.in(left.unit()) : left.in(right.unit()));
    }
    if (operator == Operator.REMAINDER
        && (left.has(Trait.CLOCK) || (left.has(Trait.RANDOM) && !left.isKnown()))
        && right.content() instanceof Number range
        && Arithmetic.isWhole(range)) {
      // `System.nanoTime() % 500` is a draw by other means.
      Number drawn = machine.draw(0, range.longValue() - 1);
      return right
          .holding(Arithmetic.convert(drawn, Arithmetic.typeOf(range), lost -> {}))
          .with(Trait.RANDOM);
    }
    if (!isPlain(left.content()) || !isPlain(right.content())) {
      return Value.from(absorbed(operator, left, right), operator, both);
    }
    if (operator.orders() || operator.equates()) {
      compared(code, left, right);
    }
    List<String> lost = new ArrayList<>(0);
    Value result;
    try {
      result =
          Value.from(
              Arithmetic.apply(operator, left.content(), right.content(), lost::add),
              operator,
              both);
    } catch (ArithmeticException e) {
      throw Thrown.fault(new ArithmeticException("/ by zero"), code);
    }
    if (result.content() instanceof String) {
      return result.at(new Value.Origin.InCode(code, ""));
    }
    if (left.content() instanceof Number a && right.content() instanceof Number b) {
      watch(code, operator, a, b, result);
    }
    return wrapped(result.in(unitOf(operator, left, right)), lost);
  }

  /** Notes how far apart two amounts are that the code holds against each other. */
  public void compared(Span code, Value left, Value right) {
    Number a = left.amount();
    Number b = right.amount();
    Round round = machine.round();
    if (a == null || b == null || round == null) {
      return;
    }
    Value both = left.like(right);
    if (!isNoLimit(left) && !isNoLimit(right)) {
      boolean exact =
          Arithmetic.isWhole(a)
              && Arithmetic.isWhole(b)
              && (a.longValue() < 0) == (b.longValue() < 0);
      gauge(
          code,
          Gauge.Kind.MARGIN,
          exact ? (double) (a.longValue() - b.longValue()) : a.doubleValue() - b.doubleValue(),
          both);
    }
    if (left.has(Trait.SITE) != right.has(Trait.SITE) && !both.has(Trait.CLOCK)) {
      double limit = (left.has(Trait.SITE) ? b : a).doubleValue();
      double by = limit > 0 ? (left.has(Trait.SITE) ? a : b).doubleValue() / limit : 1;
      if (round.waits.isEmpty()) {
        round.clampedBy = Math.max(round.clampedBy, by);
      } else {
        round.nextClampedBy = Math.max(round.nextClampedBy, by);
      }
    }
  }

  /** A cast, or the conversion on assignment. Any type but a number's leaves the value as it is. */
  public Value convert(Value value, String type, Span at) {
    if (!(value.content() instanceof Number number)
        || !Arithmetic.isNumber(type)
        || (number instanceof Integer && type.equals("int"))
        || (number instanceof Long && type.equals("long"))) {
      return value;
    }
    List<String> lost = new ArrayList<>(0);
    Number converted = Arithmetic.convert(number, type, lost::add);
    if (Arithmetic.isWhole(converted)
        && !converted.getClass().equals(number.getClass())
        && !(number instanceof Integer)) {
      size(at, converted, value);
      rounded(at, number, value);
      Round round = machine.round();
      if (round != null
          && value.moves()
          && !Arithmetic.isWhole(number)
          && Math.abs(number.doubleValue()) > Math.abs(converted.doubleValue()) + 1) {
        round.saturated = true;
      }
    }
    return wrapped(value.holding(converted), lost);
  }

  public void gauge(Span code, Gauge.Kind kind, double value, Value of) {
    Round round = machine.round();
    if (round != null && of.moves()) {
      round.gauges.add(new Gauge(code, kind, value, of));
    }
  }

  /** Notes how much of its type's range a whole number takes. */
  public void size(Span code, Number number, Value of) {
    if (!of.has(Trait.CLOCK)) {
      double range = number instanceof Integer ? Integer.MAX_VALUE : (double) Long.MAX_VALUE;
      gauge(code, Gauge.Kind.SIZE, number.doubleValue() / range, of);
    }
  }

  /** Notes what rounding takes from a number. */
  public void rounded(Span code, Number number, Value of) {
    double size = Math.abs(number.doubleValue());
    gauge(code, Gauge.Kind.REMAINDER, size < SMALL ? number.doubleValue() % 1 : 0, of);
  }

  /** Notes that arithmetic on what varies has lost bits. */
  public Value wrapped(Value result, List<String> lost) {
    Round round = machine.round();
    if (lost.isEmpty() || round == null || !result.has(Trait.VARYING) || result.has(Trait.CLOCK)) {
      return result;
    }
    round.wrap = round.wrap == null ? lost.get(0) : round.wrap;
    return result.with(Trait.WRAPPED);
  }

  /** A constant of which only the name is known is, in arithmetic, a setting with no value. */
  public static Value operand(Value value) {
    return value.content() instanceof Symbol constant
        ? Value.unknown(new Gap.Setting(constant.name(), false)).like(value).in(value.unit())
        : value;
  }

  /** Null if that cannot be told. */
  public static @Nullable Boolean isSame(Value left, Value right) {
    Object one = identity(left.content());
    Object other = identity(right.content());
    if (one.equals(other)) {
      return true;
    }
    if (one instanceof Unknown || other instanceof Unknown) {
      return null;
    }
    if (one instanceof Character || other instanceof Character) {
      return (Boolean) Arithmetic.apply(Operator.EQUALS, one, other, lost -> {});
    }
    boolean hasOneSymbol = one instanceof Symbol != other instanceof Symbol;
    return (hasOneSymbol && !left.isNull() && !right.isNull()) ? null : false;
  }

  private static Object identity(Object content) {
    if (content instanceof Enum<?> constant && constant != Nothing.NULL) {
      return new Symbol(constant.name());
    }
    return content instanceof Instance object && object.constant != null
        ? new Symbol(object.constant.name())
        : content;
  }

  /** {@code false & x} and {@code true | x} need no {@code x}. */
  private static @Nullable Object absorbed(Operator operator, Value left, Value right) {
    Boolean decisive = operator == Operator.BINARY_OR;
    boolean isLogical = decisive || operator == Operator.BINARY_AND;
    return (isLogical && (decisive.equals(left.content()) || decisive.equals(right.content())))
        ? decisive
        : null;
  }

  /** A fixed factor may change the unit, as the 1000 in {@code seconds * 1000} does. */
  private static @Nullable TimeUnit unitOf(Operator operator, Value left, Value right) {
    TimeUnit unit = left.unit() == null ? right.unit() : left.unit();
    return switch (operator) {
      case PLUS, MINUS -> unit;
      case MULTIPLY, LEFT_SHIFT, DIVIDE -> isRatio(left) || isRatio(right) ? null : unit;
      default -> null;
    };
  }

  private void watch(Span code, Operator operator, Number a, Number b, Value result) {
    if (!(result.content() instanceof Number number) || !Arithmetic.isWhole(number)) {
      return;
    }
    switch (operator) {
      case DIVIDE, REMAINDER -> {
        gauge(code, Gauge.Kind.REMAINDER, (double) (a.longValue() % b.longValue()), result);
        gauge(code, Gauge.Kind.MARGIN, b.doubleValue(), result);
      }
      case PLUS, MINUS, MULTIPLY -> size(code, number, result);
      case LEFT_SHIFT -> {
        size(code, number, result);
        machine.raisedToNegativePower |= b.longValue() < 0;
      }
      default -> gauge(code, Gauge.Kind.REMAINDER, a.doubleValue() + b.doubleValue(), result);
    }
  }

  private static boolean isNoLimit(Value value) {
    return !value.has(Trait.VARYING) && Arithmetic.isEndOfRange(value.content());
  }

  private static boolean isRatio(Value factor) {
    return factor.unit() == null
        && !factor.moves()
        && factor.content() instanceof Number number
        && RATIOS.contains(number.doubleValue());
  }

  private static boolean isPlain(Object content) {
    return content instanceof Number
        || content instanceof Boolean
        || content instanceof String
        || content instanceof Character;
  }

  static Value instanceOf(Value value, Type type) {
    Object content = value.content();
    Boolean answer = null;
    if (value.isNull()) {
      answer = false;
    } else if (content instanceof Instance object) {
      boolean isSure = type.hasSource() || object.type().isLineageKnown();
      answer = object.type().isA(type) ? Boolean.TRUE : isSure ? Boolean.FALSE : null;
    } else if (content instanceof Failure failure) {
      if (!failure.lineage().contains(type.name()) && !failure.isExact()) {
        return Value.lacking(Gap.Plain.FAILURE, type, List.of(value));
      }
      answer = failure.lineage().contains(type.name());
    } else if (content instanceof Number
        || content instanceof String
        || content instanceof Record
        || content instanceof Duration) {
      boolean isOf = Failure.lineageOf(content.getClass()).contains(type.name());
      answer = (content instanceof Symbol || type.name().equals("CharSequence")) ? null : isOf;
    }
    return Value.from(answer, type, List.of(value));
  }
}
