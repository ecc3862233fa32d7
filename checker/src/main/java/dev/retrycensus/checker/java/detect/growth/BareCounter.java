package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Conduits;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Flow;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.Optional;
import java.util.Set;

/** {@code SECONDS.sleep(attempt)}: linear, with the unit for a factor. */
final class BareCounter implements GrowthForm {
  static final String RETRY_WHEN = "retryWhen";

  private static final Set<String> OF_UNIT =
      Words.set(
          "sleep sleepUninterruptibly sleepQuietly parkNanos ofMillis ofSeconds ofMinutes ofHours"
              + " ofDays plusMillis plusSeconds plusMinutes plusHours plusDays toMillis toNanos");
  private static final Set<String> WITH_UNIT =
      Words.set("schedule await timer delay delayedExecutor");

  static boolean mayTakeTime(String method) {
    return OF_UNIT.contains(method) || WITH_UNIT.contains(method);
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof MethodCallExpr call) || !mayTakeTime(call.getNameAsString())) {
      return Optional.empty();
    }
    for (int i = 0; i < call.getArguments().size(); i++) {
      Expression argument = call.getArgument(i);
      boolean amount =
          Conduits.hasUnit(call, i)
              || (OF_UNIT.contains(call.getNameAsString()) && call.getArguments().size() == 1);
      if (amount && isCounter(argument)) {
        Timing timing = Flow.of(argument).timing();
        if (Evidence.suffices(Counting.of(argument), timing)) {
          return Evidence.site(Form.LINEAR, call, timing);
        }
      }
    }
    return Optional.empty();
  }

  /** Reactive code counts its attempts by zipping the errors with a range. */
  private static boolean isInRetryWhen(Node node) {
    Node parent = Syntax.parent(node);
    return parent != null && (Calls.calledName(parent).equals(RETRY_WHEN) || isInRetryWhen(parent));
  }

  /** A variable that is named as a time and stepped up is additive, at its step. */
  private static boolean isCounter(Expression argument) {
    Counting counting = Counting.of(argument);
    return counting == Counting.NAMED
        || (counting == Counting.MAYBE && isInRetryWhen(argument))
        || (counting == Counting.STEPPED
            && Member.of(argument).findAll(UnaryExpr.class).stream().anyMatch(Updates::stepsUp)
            && !Syntax.mentions(argument, name -> Names.timing(name).atLeast(Timing.TIME)));
  }
}
