package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Code;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the exception types out of what a policy is told to retry. */
final class NamedTypes {
  private NamedTypes() {}

  /**
   * Class literals, a list of them, or a predicate that only tests for types; empty for any other
   * code.
   */
  static Optional<List<String>> in(Expression argument) {
    Expression code = Syntax.bare(argument);
    if (code instanceof ClassExpr literal) {
      return Optional.of(List.of(TypeName.of(literal.getType()).simple()));
    }
    if (code instanceof ArrayInitializerExpr items) {
      return inAll(items.getValues());
    }
    if (code instanceof MethodCallExpr call
        && call.getNameAsString().matches("of|asList|singleton(List)?")
        && call.getArguments().isNonEmpty()) {
      return inAll(call.getArguments());
    }
    if (code instanceof MethodReferenceExpr reference
        && reference.getIdentifier().equals("isInstance")) {
      return in(reference.getScope());
    }
    if (code instanceof LambdaExpr lambda && lambda.getParameters().size() == 1) {
      return lambda
          .getExpressionBody()
          .flatMap(body -> testedBy(body, lambda.getParameter(0).getNameAsString()));
    }
    return Optional.empty();
  }

  private static Optional<List<String>> inAll(List<Expression> items) {
    return items.stream().map(NamedTypes::in).reduce(Optional.of(List.of()), NamedTypes::both);
  }

  private static Optional<List<String>> testedBy(Expression test, String failure) {
    Expression code = Syntax.bare(test);
    if (code instanceof BinaryExpr either && either.getOperator() == BinaryExpr.Operator.OR) {
      return both(testedBy(either.getLeft(), failure), testedBy(either.getRight(), failure));
    }
    return code instanceof InstanceOfExpr check && Code.text(check.getExpression()).equals(failure)
        ? Optional.of(List.of(TypeName.of(check.getType()).simple()))
        : Optional.empty();
  }

  private static Optional<List<String>> both(
      Optional<List<String>> one, Optional<List<String>> other) {
    return one.flatMap(
        first -> other.map(second -> Stream.concat(first.stream(), second.stream()).toList()));
  }
}
