package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import java.util.List;
import java.util.Objects;

/**
 * Finds a delay that its loop leaves grown, so that the next pass through the loop waits longer
 * still.
 */
final class CarryOver {
  private CarryOver() {}

  static boolean isIn(Subject subject, Trace once) {
    Repetition repetition = subject.repetition();
    if (repetition.kind() != Repetition.Kind.LOOP
        || once.end != Trace.End.STOPPED
        || !once.hasWaits) {
      return false;
    }
    Trace twice = subject.run(once.plan.without(Plan.Option.SHORT).with(Plan.Option.TWICE));
    return twice.firstPass > 0
        && longest(twice.rounds) > longest(twice.rounds.subList(0, twice.firstPass))
        && Branches.within(repetition.function(), Expression.class).stream()
            .noneMatch(code -> resetsBeside(repetition.scope(), code));
  }

  private static double longest(List<Trace.Round> rounds) {
    return rounds.stream()
        .flatMap(round -> round.waits.stream())
        .map(Value::amount)
        .filter(Objects::nonNull)
        .mapToDouble(Number::doubleValue)
        .max()
        .orElse(0);
  }

  /**
   * {@code backoff.reset()} outside the loop, or {@code delay = FIRST} after it: a run does not
   * come by these.
   */
  private static boolean resetsBeside(Node loop, Expression code) {
    if (Syntax.contains(loop, code)) {
      return false;
    }
    Write write = Write.at(code).orElse(null);
    if (write != null) {
      return write.isReset() && Syntax.begin(code).isAfter(Syntax.end(loop));
    }
    return code.isMethodCallExpr()
        && Program.callees(code).stream()
            .flatMap(callee -> Write.in(callee).stream())
            .anyMatch(Write::isReset);
  }
}
