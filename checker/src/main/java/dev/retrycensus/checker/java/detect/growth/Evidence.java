package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** What the forms share: how sure it is that a value is a wait, and that the code is a retry. */
final class Evidence {
  private Evidence() {}

  /** The value's own flow, or the name of one of its operands, whichever says more. */
  static Timing timing(ValueFlow flow, List<Expression> operands) {
    Timing timing = flow.timing();
    for (Expression operand : operands) {
      timing = timing.or(Names.timing(Syntax.nameOf(Syntax.holder(operand))));
    }
    return timing;
  }

  static boolean isTime(Expression operand) {
    return Names.timing(Syntax.nameOf(Syntax.holder(operand))).atLeast(Timing.TIME);
  }

  /** A named counter needs only some amount of time; any other needs a delay. */
  static boolean suffices(Counting counting, Timing timing) {
    return switch (counting) {
      case NAMED -> timing.atLeast(Timing.TIME);
      case STEPPED, MAYBE -> timing.atLeast(Timing.DELAY);
      case NONE -> false;
    };
  }

  /** For the forms that are sites wherever they stand. */
  static boolean likelyRetry(Expression construct) {
    return ValueFlow.of(construct).timing().atLeast(Timing.DELAY)
        || Syntax.mentions(construct, Names::countsAttempts)
        || Names.speaksOfRetry(Member.of(construct).symbol());
  }

  static Optional<Match> site(Form form, Expression construct, Timing timing) {
    boolean likely =
        timing.atLeast(Timing.DELAY) || Syntax.mentions(construct, Names::countsAttempts);
    return Optional.of(Match.inExpression(form, construct, likely));
  }

  static Optional<Match> setAside(Form form, Expression construct, Rule rule) {
    return Optional.of(Match.inExpression(form, construct, false).setAside(rule));
  }

  /** {@code tries * interval} in a message only tells of a time, and nothing waits for it. */
  static boolean isInMessage(Expression construct) {
    Expression value = Syntax.dressed(construct);
    while (Syntax.parent(value) instanceof BinaryExpr arithmetic) {
      if (Syntax.isText(arithmetic)) {
        return true;
      }
      value = Syntax.dressed(arithmetic);
    }
    return Syntax.parent(value) instanceof MethodCallExpr call && Calls.makesText(call);
  }

  /** A loop that can end early may be trying one server after another. */
  static boolean runsForEachItem(Node code) {
    return Branches.enclosing(
                    code,
                    outer ->
                        Syntax.isLoop(outer) || outer instanceof IfStmt || outer instanceof TryStmt)
                .orElse(null)
            instanceof ForEachStmt items
        && Branches.within(items, Statement.class).stream().noneMatch(new Loop(items)::isExit);
  }
}
