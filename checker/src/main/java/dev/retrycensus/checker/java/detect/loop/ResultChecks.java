package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NullLiteralExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.stream.Stream;

/** What a test says about the attempt that it looks at. */
final class ResultChecks {
  private static final List<Expression> NOTHING =
      List.of(new NullLiteralExpr(), new BooleanLiteralExpr(false), new IntegerLiteralExpr("0"));

  private ResultChecks() {}

  /** {@code reply.isOk()}, {@code !failed}, {@code failures.isEmpty()}. */
  static boolean meansSuccess(Expression test) {
    return Syntax.mentions(test, LoopWords::saysOutcome)
        && denies(test) != Syntax.mentions(test, LoopWords::saysSuccess);
  }

  /** {@code !reply.isOk()}, {@code reply.code() >= 500}. */
  static boolean meansFailure(Expression test) {
    return Syntax.mentions(test, LoopWords::saysOutcome)
        ? !meansSuccess(test)
        : comparesStatus(test) && !denies(test);
  }

  static boolean comparesStatus(Node test) {
    return Syntax.mentions(test, LoopWords::saysStatus) && hasRetriableStatus(test);
  }

  /** Constants are not followed, since the token index could not follow them too. */
  static boolean hasRetriableStatus(Node code) {
    return Syntax.mentions(code, LoopWords::isRetriableStatus)
        || Branches.within(code, IntegerLiteralExpr.class).stream()
            .anyMatch(number -> LoopWords.isRetriableStatus(number.getValue()));
  }

  /** {@code upload(file)}, {@code client.connect()}: the test is itself the attempt. */
  static boolean attempts(Expression test) {
    return Syntax.bare(test) instanceof MethodCallExpr call
        && LoopWords.saysAttempt(call.getNameAsString());
  }

  /** Whether the test holds when what it names is false, absent or empty. */
  static boolean denies(Expression test) {
    Expression bare = Syntax.bare(test);
    if (bare instanceof UnaryExpr not) {
      return !denies(not.getExpression());
    }
    if (bare instanceof BinaryExpr comparison) {
      boolean nothing = NOTHING.contains(comparison.getRight());
      return comparison.getOperator()
          == (nothing ? BinaryExpr.Operator.EQUALS : BinaryExpr.Operator.NOT_EQUALS);
    }
    return Syntax.nameOf(bare).equals("isEmpty");
  }

  /**
   * {@code isFailed()}, {@code == READ_ERROR}, {@code status >= 500}, {@code shouldRetry(reply)}.
   */
  static boolean namesFailure(Node code) {
    return hasRetriableStatus(code)
        || Syntax.mentions(
            code, name -> LoopWords.saysFailure(name) || LoopWords.asksForRetry(name));
  }

  /** {@code length != LENGTH_ERROR}. */
  static boolean comparesWithError(Expression test) {
    return Syntax.bare(test) instanceof BinaryExpr comparison
        && Stream.of(comparison.getLeft(), comparison.getRight())
            .map(Syntax::nameOf)
            .anyMatch(name -> Names.isUpperCase(name) && LoopWords.saysFailure(name));
  }

  /** The test and, of {@code a || b}, each side. */
  static Stream<Expression> withAlternatives(Expression test) {
    return Syntax.bare(test) instanceof BinaryExpr either
            && either.getOperator() == BinaryExpr.Operator.OR
        ? Stream.concat(Stream.of(test), Syntax.operands(either).stream())
        : Stream.of(test);
  }
}
