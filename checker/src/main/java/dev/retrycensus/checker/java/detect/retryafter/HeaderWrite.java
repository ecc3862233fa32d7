package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.HeaderWords;
import java.util.Optional;

/** Whether a mention plainly writes the header. A write needs no bound, so doubt makes a read. */
final class HeaderWrite {

  private HeaderWrite() {}

  /** {@code value} is the {@code name} with whatever only converts it. */
  static boolean writes(Expression name, Expression value) {
    if (HeaderText.isPattern(name)) {
      return false;
    }
    if (HeaderText.hasValue(name)
        || (Syntax.parent(value) instanceof BinaryExpr sum
            && sum.getOperator() == BinaryExpr.Operator.PLUS)) {
      return !isSearchedFor(HeaderText.around(value, true));
    }
    Node parent = Syntax.parent(value);
    if (!(parent instanceof NodeWithArguments<?> taker) || Syntax.argumentIndex(taker, value) < 0) {
      return false;
    }
    boolean valueFollows = Syntax.argumentIndex(taker, value) < taker.getArguments().size() - 1;
    return parent instanceof MethodCallExpr call
        ? sets(call, valueFollows)
        : valueFollows && parent instanceof ObjectCreationExpr;
  }

  private static boolean isSearchedFor(Expression text) {
    return Syntax.parent(text) instanceof MethodCallExpr call
        && HeaderWords.searchesText(call.getNameAsString());
  }

  private static boolean sets(MethodCallExpr call, boolean valueFollows) {
    String method = call.getNameAsString();
    if (HeaderWords.changesAndReads(method)) {
      return isDiscarded(call)
          || nextCall(call)
              .filter(next -> HeaderWords.setsValue("", next.getNameAsString()))
              .isPresent();
    }
    if (!valueFollows) {
      return HeaderWords.emitsText(method);
    }
    return HeaderWords.setsOrGets(method)
        ? setsOnBuilder(call)
        : HeaderWords.setsValue(Syntax.receiverName(call), method);
  }

  /** {@code header(name, x)} sets x on a builder, and falls back to x on a response. */
  private static boolean setsOnBuilder(MethodCallExpr call) {
    Optional<MethodCallExpr> next = nextCall(call);
    if (next.isPresent()) {
      return !HeaderWords.worksOnText(next.get().getNameAsString());
    }
    return isDiscarded(call) || call.getScope().filter(HeaderWrite::isBuilder).isPresent();
  }

  private static boolean isBuilder(Expression receiver) {
    String type = Program.variable(receiver).map(Variable::typeName).orElse("");
    return HeaderWords.namesBuilder(type)
        || HeaderWords.namesBuilder(Syntax.nameOf(receiver))
        || (receiver instanceof MethodCallExpr call
            && (HeaderWords.returnsBuilder(call.getNameAsString())
                || call.getScope().filter(HeaderWrite::isBuilder).isPresent()));
  }

  private static boolean isDiscarded(MethodCallExpr call) {
    boolean endsConsumer =
        Syntax.parent(call) instanceof ExpressionStmt body
            && Syntax.parent(body) instanceof LambdaExpr lambda
            && Syntax.parent(lambda) instanceof MethodCallExpr taker
            && HeaderWords.takesConsumer(taker.getNameAsString());
    return endsConsumer || Branches.isDiscarded(call);
  }

  private static Optional<MethodCallExpr> nextCall(MethodCallExpr call) {
    return Syntax.parent(call) instanceof MethodCallExpr next
            && Syntax.argumentIndex(next, call) < 0
        ? Optional.of(next)
        : Optional.empty();
  }
}
