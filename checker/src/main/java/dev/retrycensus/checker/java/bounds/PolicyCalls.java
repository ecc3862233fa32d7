package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The code that configures one library policy, in the order in which Java runs it. */
final class PolicyCalls {
  private static final int MOST_STEPS = 200;
  private static final int MAX_HOPS = 2;

  private final List<Node> steps = new ArrayList<>();
  private final Set<Node> seen = Syntax.identitySet();

  private PolicyCalls() {}

  /** Calls, constructions, constants, annotations and their attributes. */
  static List<Node> of(Expression site) {
    PolicyCalls search = new PolicyCalls();
    if (Syntax.parent(site) instanceof ExplicitConstructorInvocationStmt delegation
        && !site.isMethodCallExpr()
        && !site.isObjectCreationExpr()) {
      return List.of(delegation);
    }
    search.outwards(site, MAX_HOPS);
    return search.steps;
  }

  static List<Expression> arguments(Node step) {
    if (step instanceof MemberValuePair attribute) {
      return List.of(attribute.getValue());
    }
    return step instanceof NodeWithArguments<?> call ? call.getArguments() : List.of();
  }

  /**
   * The chain that holds the code, then those that take it as an argument, directly or by a
   * variable or a helper.
   */
  private void outwards(Expression code, int hops) {
    Expression whole = code;
    for (Node outer = Syntax.parent(code);
        outer != null && !(outer instanceof BodyDeclaration);
        outer = Syntax.parent(outer)) {
      if (outer instanceof AnnotationExpr
          || outer instanceof ObjectCreationExpr
          || (outer instanceof MethodCallExpr call && !Calls.makesText(call))) {
        whole = (Expression) outer;
      } else if (outer instanceof Statement
          && !isBuilderLambda(Branches.function(whole).orElse(outer), whole)) {
        break;
      }
    }
    List<Expression> parts = Chain.around(whole).parts();
    parts.forEach(part -> add(part, hops));
    Node user = parts.get(0).getParentNode().orElseThrow();
    List<? extends Node> uses =
        Write.variableOf(user).map(Variable::mentions).orElse(List.of()).stream()
            .filter(
                use ->
                    Syntax.parent(use) instanceof NodeWithArguments<?> call
                        && Syntax.argumentIndex(call, use) >= 0)
            .toList();
    if (user instanceof ReturnStmt
        && Branches.function(user).orElse(null) instanceof MethodDeclaration helper) {
      uses = Program.callers(helper).calls().stream().map(Callers.Call::node).toList();
    }
    // Several users may each set other limits, and no one of them speaks for all.
    if (hops > 0 && uses.size() == 1 && uses.get(0) instanceof Expression use) {
      outwards(use, hops - 1);
    }
  }

  /** {@code retry(r -> r.backoff(...))}: the lambda's parameter is what the code configures. */
  private static boolean isBuilderLambda(Node function, Expression code) {
    return function instanceof LambdaExpr lambda
        && lambda.getParameters().size() == 1
        && Syntax.mentions(
            Chain.around(code).parts().get(0), lambda.getParameter(0).getNameAsString()::equals);
  }

  private void add(Node code, int hops) {
    if (steps.size() >= MOST_STEPS || !seen.add(code)) {
      return;
    }
    if (code instanceof AnnotationExpr) {
      steps.add(code);
    }
    if (code instanceof MethodCallExpr call) {
      call.getScope().ifPresent(scope -> add(scope, 0));
      call.getArguments().forEach(argument -> add(argument, hops));
    } else if (code instanceof LambdaExpr lambda) {
      List<Expression> own =
          Branches.within(lambda, ExpressionStmt.class).stream()
              .map(ExpressionStmt::getExpression)
              .toList();
      Stream.concat(own.stream(), Branches.results(lambda).stream())
          .filter(part -> part.isMethodCallExpr() && isBuilderLambda(lambda, part))
          .forEach(part -> add(part, hops));
    } else if (code instanceof NameExpr name && hops > 0) {
      Program.variable(name)
          .filter(held -> !TypeNames.holdsSetting(held.typeName()) && held.values().size() == 1)
          .map(held -> held.values().get(0))
          .filter(value -> value.isMethodCallExpr() || value.isObjectCreationExpr())
          .ifPresent(value -> Chain.around(value).parts().forEach(part -> add(part, hops - 1)));
    } else if (!(code instanceof BodyDeclaration)) {
      code.getChildNodes().stream()
          .sorted(Comparator.comparing(part -> part.getBegin().orElse(Position.HOME)))
          .forEach(part -> add(part, hops));
    }
    boolean isConstant =
        (code instanceof FieldAccessExpr
                || code instanceof NameExpr
                || code instanceof MethodReferenceExpr)
            && !new LibraryUses(Member.of(code).file()).rulesAt((Expression) code).isEmpty();
    if (code instanceof MethodCallExpr
        || code instanceof ObjectCreationExpr
        || code instanceof MemberValuePair
        || isConstant) {
      steps.add(code);
    }
  }
}
