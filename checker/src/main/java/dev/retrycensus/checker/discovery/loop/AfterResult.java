package dev.retrycensus.checker.discovery.loop;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.flow.Calls;
import dev.retrycensus.checker.flow.Constants;
import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.flow.Words;
import dev.retrycensus.checker.source.Code;
import java.util.Set;
import java.util.stream.Stream;

/** A loop that looks at what an operation answered, and goes round again if that was a failure. */
final class AfterResult {
  private static final Set<String> ONLY_ASKS =
      Words.set("is has exists contains equals size to current interrupt test");

  private AfterResult() {}

  static boolean retries(Loop loop, boolean countsAttempts) {
    if (!attemptsSomething(loop)) {
      return false;
    }
    if (countsAttempts) {
      return endsOnResult(loop) || loop.condition().filter(AfterResult::asksBesides).isPresent();
    }
    return endsOnResult(loop)
        && (decidesByRetry(loop)
            || (checksOutcome(loop) && (isCounted(loop) || pauses(loop)))
            || (isCounted(loop) && pauses(loop) && exitsOnAction(loop)));
  }

  private static boolean endsOnResult(Loop loop) {
    return loop.settlesCondition(loop.body())
        || loop.findOwn(Statement.class).stream().anyMatch(loop::isExit);
  }

  /** {@code if (reply.isOk()) return}; a loop that leaves on the first failure retries nothing. */
  static boolean exitsOnSuccess(Loop loop) {
    return exitConditions(loop)
        .anyMatch(
            test ->
                Syntax.mentions(test, LoopWords::saysOutcome)
                    && test.isUnaryExpr() != Syntax.mentions(test, LoopWords::saysSuccess));
  }

  private static boolean checksOutcome(Loop loop) {
    return conditions(loop)
        .anyMatch(test -> Syntax.mentions(test, LoopWords::saysOutcome) || comparesStatus(test));
  }

  private static boolean comparesStatus(Expression test) {
    return Syntax.mentions(test, LoopWords::saysStatus)
        && Code.tokens(test).stream().anyMatch(LoopWords::isRetriableStatus);
  }

  /** {@code if (file.delete()) return}, as against a poll's {@code if (file.exists()) return}. */
  private static boolean exitsOnAction(Loop loop) {
    return exitConditions(loop).anyMatch(test -> test instanceof MethodCallExpr call && acts(call));
  }

  private static Stream<Expression> exitConditions(Loop loop) {
    return loop.findOwn(IfStmt.class).stream()
        .filter(choice -> loop.alwaysLeaves(choice.getThenStmt()))
        .map(choice -> Syntax.bare(choice.getCondition()));
  }

  /** {@code if (policy.allowRetry(n++))}, {@code case RETRY:}. */
  private static boolean decidesByRetry(Loop loop) {
    return conditions(loop).anyMatch(test -> Syntax.mentions(test, LoopWords::saysRetry))
        || loop.findOwn(SwitchEntry.class).stream()
            .flatMap(entry -> entry.getLabels().stream())
            .anyMatch(label -> Syntax.mentions(label, LoopWords::saysRetry));
  }

  /** {@code i < maxTries && list.isEmpty()}: the rest of the condition looks at the result. */
  private static boolean asksBesides(Expression condition) {
    return condition instanceof BinaryExpr both && both.getOperator() == BinaryExpr.Operator.AND;
  }

  private static Stream<Expression> conditions(Loop loop) {
    return Stream.concat(
        loop.condition().stream(), loop.findOwn(IfStmt.class).stream().map(IfStmt::getCondition));
  }

  private static boolean isCounted(Loop loop) {
    return loop.statement() instanceof ForStmt counted
        && counted.getCompare().orElse(null) instanceof BinaryExpr bound
        && Constants.isConstant(bound.getRight())
        && counted.getUpdate().isNonEmpty();
  }

  private static boolean pauses(Loop loop) {
    return loop.findAll(MethodCallExpr.class).stream()
        .anyMatch(call -> LoopWords.saysSleep(call.getNameAsString()));
  }

  /** A loop that only sleeps and logs, however it counts, is a poll. */
  private static boolean attemptsSomething(Loop loop) {
    return Loop.within(loop.statement(), MethodCallExpr.class).stream().anyMatch(AfterResult::acts);
  }

  private static boolean acts(MethodCallExpr call) {
    return !Calls.makesText(call)
        && !Names.waits(call.getNameAsString())
        && !ONLY_ASKS.contains(Words.of(call.getNameAsString()).first());
  }
}
