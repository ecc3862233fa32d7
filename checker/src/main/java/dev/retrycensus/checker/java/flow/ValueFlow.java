package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where the value of an expression goes, as far as {@link Program} sees.
 *
 * @param timing the strongest evidence, on the way, that the value is a wait
 * @param recurs whether the value comes back as an operand of the same expression, next time round
 * @param accrues as {@code recurs}, but the value is never measured against another on the way, as
 *     a fixed-rate schedule's next tick is
 * @param returned whether the expression's own method returns it
 * @param leavesSight whether it is handed to code that is not followed, which may wait for it
 * @param steps the expressions that carry it, nearest first
 * @param waits the calls that wait for it
 */
public record ValueFlow(
    Timing timing,
    boolean recurs,
    boolean accrues,
    boolean returned,
    boolean leavesSight,
    List<Step> steps,
    List<Step> waits) {
  private static final Memo<Expression, ValueFlow> OF_AMOUNT =
      new Memo<>(origin -> new ValueWalk(origin, false).run());

  /** What has been done with the value on its way. */
  enum Use {
    AMOUNT,
    /** A clock's reading was added to it, so it is now a point in time. */
    INSTANT,
    /** Another variable was taken from it, as the present is from a schedule's next tick. */
    REMAINDER
  }

  /**
   * An expression that carries the value.
   *
   * @param hops how many times it has passed into another member
   * @param entry the call by which it came into this method, if it came as an argument
   */
  public record Step(Expression value, Route route, int hops, @Nullable Step entry, Use use) {
    /** The call in the value's own method by which it came here; itself if it came by none. */
    public Step outermost() {
      return entry == null ? this : entry.outermost();
    }

    Step to(Expression next) {
      return new Step(next, route, hops, entry, use);
    }

    Step as(Use other) {
      return new Step(value, route, hops, entry, other);
    }
  }

  public static ValueFlow of(Expression origin) {
    return OF_AMOUNT.of(origin);
  }

  /** For text that may be parsed into an amount, such as a header's value. */
  public static ValueFlow ofText(Expression origin) {
    return new ValueWalk(origin, true).run();
  }

  /** A test for the very expressions that carry the value. */
  public Predicate<Expression> carriers() {
    Set<Expression> carriers = Syntax.identitySet();
    steps.forEach(step -> carriers.add(step.value()));
    return carriers::contains;
  }
}
