package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes forecasts, and works out constants. Not for several threads at once. */
public final class Forecaster {
  /** Enough for a shift to go once round a long. */
  private static final int ALWAYS_TRIED = 70;

  /** Slow growth is followed this far in search of its cap. */
  private static final int MOST_TRIED = 320;

  private static final int ALWAYS_KEPT = 16;

  /** The same as a time, if the code states its unit or the caller knows it. */
  public Optional<Duration> timeOf(Expression expression, @Nullable TimeUnit known) {
    Value value = constant(expression).in(known);
    if (Syntax.parent(expression) instanceof MethodCallExpr call) {
      int index = Syntax.argumentIndex(call, expression);
      value = index < 0 ? value : value.in(CallUnits.ofArgument(call, index));
    }
    TimeUnit unit = value.unit();
    if (value.content() instanceof Number amount && unit != null) {
      return Optional.of(Duration.ofNanos(unit.toNanos(amount.longValue())));
    }
    return value.content() instanceof Duration time ? Optional.of(time) : Optional.empty();
  }

  private Value constant(Expression expression) {
    return new Operands(new Assumptions(Map.of())).evaluate(expression);
  }

  /**
   * The forecast of a growth site.
   *
   * @throws NoVerdictException if an assumption is malformed, or names no operand
   */
  public Forecast forecast(Node site, Optional<Counter> counter, Map<String, String> assumed) {
    Assumptions assumptions = new Assumptions(assumed);
    Operands operands = new Operands(assumptions);
    Set<String> notes = new LinkedHashSet<>();
    Series series = new Series();
    if (counter.isEmpty()
        || (!counter.get().feedsBack()
            && assumed.isEmpty()
            && isFraction(counter.get(), operands))) {
      notes.add("no operand was found that counts attempts");
    } else if (!(site instanceof Expression)
        || site instanceof SwitchExpr
        || Course.roundOf(site).isEmpty()) {
      notes.add("the forecast cannot run this form of code");
    } else {
      follow(new Course(site, counter.get(), operands, notes), counter.get(), series, notes);
    }
    if (!assumptions.unused().isEmpty()) {
      List<String> known = new ArrayList<>(operands.inputs());
      known.addAll(notes);
      throw Assumptions.refused(
          assumptions.unused().get(0),
          "the forecast has no such operand"
              + (known.isEmpty() ? "" : "; it has: " + String.join("; ", known)));
    }
    String label =
        counter.filter(by -> !by.feedsBack()).map(by -> Frame.key(by.operand())).orElse("step");
    return new Forecast(
        label,
        series.unit(),
        series.points(ALWAYS_KEPT),
        series.capReachedAt(),
        series.overflows(),
        operands.inputs(),
        List.copyOf(notes));
  }

  private static void follow(Course course, Counter counter, Series series, Set<String> notes) {
    if (!counter.feedsBack() && Counting.countsDown(counter.operand())) {
      notes.add(counter.name() + " counts down, and the forecast only counts up");
      return;
    }
    int first = counter.feedsBack() ? 1 : firstCount(counter);
    for (int count = first; count < first + MOST_TRIED; count++) {
      if (count >= first + ALWAYS_TRIED && series.hasEvent()) {
        break;
      }
      Course.Outcome outcome;
      try {
        outcome = course.next(count);
      } catch (ArithmeticException e) {
        if (series.isEmpty() && count == first) {
          continue;
        }
        series.threw(count, String.valueOf(e.getMessage()));
        break;
      }
      if (outcome.delay().amount().isEmpty()) {
        String which = series.isEmpty() ? "the delay" : "the delay from " + count + " on";
        if (series.isEmpty()) {
          notes.clear();
        }
        notes.add(which + "; " + Attempt.needs(outcome.delay()));
        break;
      }
      if (!(series.isEmpty() && outcome.negativeExponent())) {
        series.add(count, outcome);
      }
    }
    if (counter.feedsBack() && series.isFlat()) {
      series.clear();
      notes.add("how " + counter.name() + " grows, since from its first value it stays as it is");
    } else if (course.hasUnreadCallers() && !series.isEmpty() && series.capReachedAt().isEmpty()) {
      notes.add("what its several callers do with the result");
    }
  }

  private static boolean isFraction(Counter counter, Operands operands) {
    return operands.typeOf(counter.operand()).matches("(?i)double|float")
        && Counting.of(counter.operand()) != Counting.NAMED;
  }

  private static int firstCount(Counter counter) {
    return Program.variable(counter.operand())
        .flatMap(Variable::initializer)
        .filter(Syntax::isOne)
        .map(one -> 1)
        .orElse(0);
  }
}
