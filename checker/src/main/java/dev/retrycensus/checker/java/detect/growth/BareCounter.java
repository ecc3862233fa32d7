package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.util.Optional;
import java.util.Set;

/** {@code SECONDS.sleep(attempt)}: linear, with the unit for a factor. */
final class BareCounter implements GrowthForm {
  static final String RETRY_WHEN = "retryWhen";

  private static final Set<String> OF_UNIT =
      Words.set("sleep sleepUninterruptibly sleepQuietly parkNanos toMillis toNanos");
  private static final Set<String> WITH_UNIT =
      Words.set("schedule await timer delay delayedExecutor");

  static boolean mayTakeTime(String method) {
    return statesUnit(method) || WITH_UNIT.contains(method);
  }

  private static boolean statesUnit(String method) {
    return OF_UNIT.contains(method)
        || Units.after("of", method) != null
        || Units.after("plus", method) != null;
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof MethodCallExpr call) || !mayTakeTime(call.getNameAsString())) {
      return Optional.empty();
    }
    for (int i = 0; i < call.getArguments().size(); i++) {
      Expression argument = call.getArgument(i);
      boolean amount =
          Calls.hasUnit(call, i)
              || (statesUnit(call.getNameAsString()) && call.getArguments().size() == 1);
      if (amount && isCounter(argument)) {
        Timing timing = ValueFlow.of(argument).timing();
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
            && Write.in(argument.findRootNode()).stream()
                .anyMatch(write -> write.kind() == Write.Kind.UP)
            && !Syntax.mentions(argument, name -> Names.timing(name).atLeast(Timing.TIME)));
  }
}
