package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code SECONDS.sleep(attempt)}: linear, with the unit for a factor. */
final class BareCounter implements GrowthForm {
  private static final WordQuestion COUNTING_CALL =
      new WordQuestion(
          word -> GrowthWords.isRetryOperator(word) || PassThroughCalls.mayStepUp(word));

  @Override
  public List<TokenCondition> onTokens() {
    return List.of(TokenCondition.atCall(GrowthWords::mayTakeTime, BareCounter::mayTakeCounter));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof MethodCallExpr call)
        || !GrowthWords.mayTakeTime(call.getNameAsString())) {
      return Optional.empty();
    }
    for (int i = 0; i < call.getArguments().size(); i++) {
      Expression argument = call.getArgument(i);
      boolean amount =
          Calls.hasUnit(call, i)
              || (GrowthWords.impliesUnit(call.getNameAsString())
                  && call.getArguments().size() == 1);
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
    return Branches.enclosing(node, outer -> GrowthWords.isRetryOperator(Calls.calledName(outer)))
        .isPresent();
  }

  /**
   * A stepped variable that is named as a time is left to {@link Additive}, which reports the step.
   */
  private static boolean isCounter(Expression argument) {
    Counting counting = Counting.of(argument);
    return counting == Counting.NAMED
        || (counting == Counting.MAYBE && isInRetryWhen(argument))
        || (counting == Counting.STEPPED
            && Write.in(argument.findRootNode()).stream()
                .anyMatch(write -> write.kind() == Write.Kind.UP)
            && !Syntax.mentions(argument, name -> Names.timing(name).atLeast(Timing.TIME)));
  }

  private static boolean mayTakeCounter(MemberTokens code, int name) {
    if (code.tokens().isNumber(name + 2) && code.tokens().is(name + 3, ")")) {
      return false;
    }
    return code.namesCounter() ? code.mayBeTime(name) : mayCount(code) && code.mayBeDelay(name);
  }

  /** Whether the member may hold a {@code retryWhen}, or a write of the kind {@code UP}. */
  private static boolean mayCount(MemberTokens code) {
    Tokens tokens = code.tokens();
    for (int at = code.member().from(); at < code.member().to(); at++) {
      if (tokens.first(at) == '+'
          && (tokens.is(at, "++") || code.mayBeNumber(at + 1, n -> n == 1))) {
        return true;
      }
    }
    return code.member().mayMention(COUNTING_CALL);
  }
}
