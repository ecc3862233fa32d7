package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Timing;
import java.util.List;

/**
 * Where the value of an expression goes within its file.
 *
 * @param timing the strongest evidence, on the way, that the value is a wait
 * @param recurs whether the value comes back as an operand of the same expression, next time round
 * @param accrues as {@code recurs}, but the value is never measured against another on the way, as
 *     a fixed-rate schedule's next tick is
 * @param returned whether the expression's own method returns it
 * @param waits the calls that wait for it
 */
public record Flow(
    Timing timing, boolean recurs, boolean accrues, boolean returned, List<Expression> waits) {

  public static Flow of(Expression origin) {
    // A node makes no key, since nodes with the same text are equal.
    Object place = List.of(origin.getClass(), origin.getRange().orElseThrow());
    return Member.of(origin).remember(place, () -> new FlowWalk(origin).run());
  }
}
