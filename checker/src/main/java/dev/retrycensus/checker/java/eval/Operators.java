package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import dev.retrycensus.checker.java.eval.Trace.Gauge;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Applies Java's operators to values, and tells the run how near each is to a limit or an overflow.
 */
final class Operators {
  /** Below this, rounding can make a straight line look flat for a few rounds. */
  private static final double SMALL = 1e6;

  private final Run run;

  Operators(Run run) {
    this.run = run;
  }

  Value apply(Node code, BinaryExpr.Operator operator, Value left, Value right) {
    List<Value> both = List.of(left, right);
    boolean compares = code instanceof BinaryExpr test && Term.isOrder(test);
    boolean equates =
        operator == BinaryExpr.Operator.EQUALS || operator == BinaryExpr.Operator.NOT_EQUALS;
    if (equates && !(left.content() instanceof Number && right.content() instanceof Number)) {
      Boolean same = isSame(left, right);
      return Value.from(
          same == null ? null : same == (operator == BinaryExpr.Operator.EQUALS), both);
    }
    Value plain =
        run.plan.has(Plan.Option.FORECAST) && !compares
            ? withoutJitter(code, operator, left, right)
            : null;
    if (plain != null) {
      return plain;
    }
    if (operator == BinaryExpr.Operator.PLUS && left.has(Trait.CLOCK) != right.has(Trait.CLOCK)) {
      run.sawSum(left.has(Trait.CLOCK) ? both : List.of(right, left));
    }
    if (operator == BinaryExpr.Operator.REMAINDER
        && (left.has(Trait.CLOCK) || (left.has(Trait.RANDOM) && !left.isKnown()))
        && right.content() instanceof Number range
        && Arithmetic.isWhole(range)) {
      // `System.nanoTime() % 500` is a draw by other means.
      run.trace.drew = true;
      return right
          .holding(
              Arithmetic.promote(
                  run.plan.has(Plan.Option.LOW_DRAWS)
                      ? (Number) 0
                      : Arithmetic.convert(
                          range.longValue() - 1, Arithmetic.typeOf(range), lost -> {}),
                  range))
          .with(Trait.RANDOM);
    }
    Object one = left.content();
    Object other = right.content();
    if (one == null || other == null || !isPlain(one) || !isPlain(other)) {
      return Value.from(null, both);
    }
    if (compares || equates) {
      compared(code, left, right);
    }
    if (code instanceof BinaryExpr test
        && (compares || equates)
        && !left.moves()
        && one instanceof Number limit
        && limit.doubleValue() <= 0
        && run.round() != null
        && BoundWords.isCeiling(Syntax.nameOf(test.getLeft()))
        && Program.number(test.getRight()).orElse(1) <= 0) {
      run.trace.limitsAtNone.put(test, limit);
    }
    List<String> lost = new ArrayList<>(0);
    Value result;
    try {
      result = Value.from(Arithmetic.apply(operator, one, other, lost::add), both);
    } catch (ArithmeticException e) {
      throw Jump.Thrown.by(new ArithmeticException("/ by zero"), code);
    }
    if (one instanceof Number a && other instanceof Number b) {
      watch(code, operator, a, b, result);
    }
    boolean sum = operator == BinaryExpr.Operator.PLUS || operator == BinaryExpr.Operator.MINUS;
    // A fixed factor may change the unit, as the 1000 in `seconds * 1000` does.
    boolean scales =
        (operator == BinaryExpr.Operator.MULTIPLY
                || operator == BinaryExpr.Operator.LEFT_SHIFT
                || operator == BinaryExpr.Operator.DIVIDE)
            && !isRatio(left)
            && !isRatio(right);
    if (run.isProbing()
        && operator == BinaryExpr.Operator.MULTIPLY
        && result.has(Trait.SITE)
        && both.stream()
            .anyMatch(
                factor ->
                    !factor.has(Trait.SITE)
                        && factor.content() instanceof Number number
                        && number.doubleValue() == 1_000)) {
      // The header is in seconds.
      return result.in(TimeUnit.MILLISECONDS);
    }
    return wrapped(sum || scales ? result.in(right.unit()).in(left.unit()) : result, lost);
  }

  /** Notes how far apart two amounts are that the code holds against each other. */
  void compared(Node code, Value left, Value right) {
    Number a = left.amount();
    Number b = right.amount();
    if (a == null || b == null) {
      return;
    }
    run.trace.decided.add(code);
    Value both = Value.from(true, List.of(left, right));
    if (!isNoLimit(left) && !isNoLimit(right)) {
      boolean exact =
          Arithmetic.isWhole(a)
              && Arithmetic.isWhole(b)
              && (a.longValue() < 0) == (b.longValue() < 0);
      run.gauge(
          code,
          Gauge.Kind.MARGIN,
          exact ? (double) (a.longValue() - b.longValue()) : a.doubleValue() - b.doubleValue(),
          both);
    }
    Trace.Round round = run.round();
    if (round != null && left.has(Trait.SITE) != right.has(Trait.SITE) && !both.has(Trait.CLOCK)) {
      double limit = (left.has(Trait.SITE) ? b : a).doubleValue();
      double by = limit > 0 ? (left.has(Trait.SITE) ? a : b).doubleValue() / limit : 1;
      if (round.waits.isEmpty()) {
        round.clampedBy = Math.max(round.clampedBy, by);
      } else {
        round.nextClampedBy = Math.max(round.nextClampedBy, by);
      }
    }
  }

  Value convert(Value value, String type, Node at) {
    if (!(value.content() instanceof Number number)
        || !TypeNames.isNumber(type.replace("Atomic", ""))) {
      return value;
    }
    List<String> lost = new ArrayList<>(0);
    Number converted = Arithmetic.convert(number, type, lost::add);
    if (Arithmetic.isWhole(converted)
        && !converted.getClass().equals(number.getClass())
        && !(number instanceof Integer)) {
      size(at, converted, value);
      rounded(at, number, value);
      Trace.Round round = run.round();
      if (round != null
          && value.moves()
          && !Arithmetic.isWhole(number)
          && Math.abs(number.doubleValue()) > Math.abs(converted.doubleValue()) + 1) {
        round.saturated = true;
      }
    }
    return wrapped(value.holding(converted), lost);
  }

  /** Notes how much of its type's range a whole number takes. */
  void size(Node code, Number number, Value of) {
    if (!of.has(Trait.CLOCK)) {
      run.gauge(
          code,
          Gauge.Kind.SIZE,
          number.doubleValue()
              / (number instanceof Integer ? Integer.MAX_VALUE : (double) Long.MAX_VALUE),
          of);
    }
  }

  /** Notes what rounding takes from a number. */
  void rounded(Node code, Number number, Value of) {
    run.gauge(
        code,
        Gauge.Kind.REMAINDER,
        Math.abs(number.doubleValue()) < SMALL ? number.doubleValue() % 1 : 0,
        of);
  }

  /** Notes that arithmetic on what varies has lost bits. */
  Value wrapped(Value result, List<String> lost) {
    Trace.Round round = run.round();
    if (lost.isEmpty() || round == null || !result.has(Trait.VARYING) || result.has(Trait.CLOCK)) {
      return result;
    }
    round.wrap = round.wrap == null ? lost.get(0) : round.wrap;
    return result.with(Trait.WRAPPED);
  }

  /** Null if that cannot be told. An object that only stands for a variable may be null. */
  static @Nullable Boolean isSame(Value left, Value right) {
    Object one = left.content();
    Object other = right.content();
    if (one == null || other == null || isStandIn(one) || isStandIn(other)) {
      return null;
    }
    return one.equals(other);
  }

  private void watch(Node code, BinaryExpr.Operator operator, Number a, Number b, Value result) {
    if (!(result.content() instanceof Number number) || !Arithmetic.isWhole(number)) {
      return;
    }
    switch (operator) {
      case DIVIDE, REMAINDER -> {
        run.gauge(code, Gauge.Kind.REMAINDER, (double) (a.longValue() % b.longValue()), result);
        run.gauge(code, Gauge.Kind.MARGIN, b.doubleValue(), result);
      }
      case PLUS, MINUS, MULTIPLY -> size(code, number, result);
      case LEFT_SHIFT -> {
        size(code, number, result);
        run.trace.negativeExponent |= b.longValue() < 0;
      }
      default -> run.gauge(code, Gauge.Kind.REMAINDER, a.doubleValue() + b.doubleValue(), result);
    }
  }

  /** A delay that meets a random number is, for a forecast, still the delay. */
  private @Nullable Value withoutJitter(
      Node code, BinaryExpr.Operator operator, Value left, Value right) {
    Value delay = left.has(Trait.RANDOM) ? right : left;
    boolean sum =
        operator == BinaryExpr.Operator.PLUS
            || (operator == BinaryExpr.Operator.MINUS && !left.has(Trait.RANDOM));
    if (left.has(Trait.RANDOM) == right.has(Trait.RANDOM)
        || !delay.has(Trait.SITE)
        || !(sum || operator == BinaryExpr.Operator.MULTIPLY)) {
      return null;
    }
    Node random =
        code instanceof BinaryExpr binary
            ? (left.has(Trait.RANDOM) ? binary.getLeft() : binary.getRight())
            : code;
    run.trace.omissions.add(
        Code.text(random) + " at line " + Syntax.begin(random).line + " is left out; it is random");
    return sum ? delay : delay.with(Trait.RANDOM);
  }

  private static boolean isNoLimit(Value value) {
    return !value.has(Trait.VARYING)
        && value.content() != null
        && Arithmetic.isEndOfRange(value.content());
  }

  private static boolean isRatio(Value factor) {
    return factor.unit() == null
        && !factor.moves()
        && factor.content() instanceof Number number
        && Units.isRatio(number.doubleValue());
  }

  private static boolean isPlain(Object content) {
    return content instanceof Number
        || content instanceof Boolean
        || content instanceof String
        || content instanceof Character;
  }

  private static boolean isStandIn(Object content) {
    return content instanceof Instance object && object.source != null;
  }
}
