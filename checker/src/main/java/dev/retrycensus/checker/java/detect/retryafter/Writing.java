package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.Words;
import java.util.Optional;
import java.util.Set;

/** Whether a mention plainly writes the header. A write needs no bound, so doubt makes a read. */
final class Writing {
  private static final Set<String> SETTING =
      Words.set("set add put with replace insert entry of append write");
  private static final Set<String> EMITTING = Words.set("append write print println printf");
  private static final Set<String> CHANGING = Words.set("remove compute merge");
  private static final Set<String> SEARCHING =
      Words.set(
          "starts ends index last contains equals matches region compile split substring get first"
              + " find parse read header");
  private static final Set<String> ON_TEXT =
      Words.set(
          "trim strip split matches equals is length substring to replace contains transform");

  private Writing() {}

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
        && SEARCHING.contains(verbOf(call))
        && !call.getNameAsString().equals("getBytes");
  }

  private static boolean sets(MethodCallExpr call, boolean valueFollows) {
    String verb = verbOf(call);
    if (CHANGING.contains(verb)) {
      return isDiscarded(call)
          || nextCall(call).filter(c -> SETTING.contains(verbOf(c))).isPresent();
    }
    if (!valueFollows) {
      return EMITTING.contains(verb);
    }
    if (call.getNameAsString().matches("headers?")) {
      return setsOnBuilder(call);
    }
    return SETTING.contains(verb) && !Syntax.receiverName(call).matches(".*(List|Set|Stream)");
  }

  /** {@code header(name, x)} sets x on a builder, and falls back to x on a response. */
  private static boolean setsOnBuilder(MethodCallExpr call) {
    Optional<MethodCallExpr> next = nextCall(call);
    if (next.isPresent()) {
      return !ON_TEXT.contains(verbOf(next.get()));
    }
    return isDiscarded(call) || call.getScope().filter(Writing::isBuilder).isPresent();
  }

  private static boolean isBuilder(Expression receiver) {
    String type = Program.variable(receiver).map(Variable::typeName).orElse("");
    return Words.of(type).has("builder")
        || Words.of(Syntax.nameOf(receiver)).has("builder")
        || (receiver instanceof MethodCallExpr call
            && (call.getNameAsString().matches("status|headers?")
                || call.getScope().filter(Writing::isBuilder).isPresent()));
  }

  private static boolean isDiscarded(MethodCallExpr call) {
    if (!(Syntax.parent(call) instanceof ExpressionStmt statement)) {
      return false;
    }
    // The body of a lambda or of a switch's arrow is a statement too, and may give a value.
    Node outer = Syntax.parent(statement);
    if (outer instanceof LambdaExpr lambda) {
      return Syntax.parent(lambda) instanceof MethodCallExpr taker
          && taker.getNameAsString().matches("ifPresent|forEach|headers|.*Accept|doOn.*");
    }
    return !(outer instanceof SwitchEntry entry && Syntax.parent(entry) instanceof Expression);
  }

  private static Optional<MethodCallExpr> nextCall(MethodCallExpr call) {
    return Syntax.parent(call) instanceof MethodCallExpr next
            && Syntax.argumentIndex(next, call) < 0
        ? Optional.of(next)
        : Optional.empty();
  }

  private static String verbOf(MethodCallExpr call) {
    return Words.of(call.getNameAsString()).first();
  }
}
