package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import dev.retrycensus.checker.java.detect.policy.Uses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The code of the tree that a library's policy runs. */
final class PolicyTargets {
  private PolicyTargets() {}

  /** The method that an annotation, or one nested in it, stands on. */
  static Optional<MethodDeclaration> annotatedBy(Expression site) {
    boolean isAnnotation =
        site.isAnnotationExpr()
            || Branches.enclosing(site, AnnotationExpr.class::isInstance).isPresent();
    return isAnnotation && Branches.memberOf(site) instanceof MethodDeclaration method
        ? Optional.of(method)
        : Optional.empty();
  }

  /**
   * The annotated method, or the one call in the function that is handed over with the policy or to
   * it.
   */
  static Optional<String> nameOf(Expression site) {
    Optional<String> annotated = annotatedBy(site).map(MethodDeclaration::getNameAsString);
    List<String> names =
        Stream.concat(
                Branches.within(Syntax.largestAround(site), MethodCallExpr.class).stream()
                    .filter(call -> Syntax.contains(call, site)),
                new PolicyUses(site).calls().stream())
            .filter(
                call ->
                    BoundWords.appliesPolicy(call.getNameAsString())
                        || call.getNameAsString().equals("get"))
            .flatMap(call -> call.getArguments().stream())
            .flatMap(PolicyTargets::calledBy)
            .distinct()
            .toList();
    return annotated.or(() -> names.stream().findFirst().filter(any -> names.size() == 1));
  }

  /**
   * The methods of an anonymous subclass, or of one that calls {@code super}, that decide on
   * retries.
   */
  static List<MethodDeclaration> overrides(Node step) {
    if (step instanceof ObjectCreationExpr creation) {
      return creation.getAnonymousClassBody().stream()
          .flatMap(List::stream)
          .filter(
              member ->
                  member instanceof MethodDeclaration method && decides(method.getNameAsString()))
          .map(MethodDeclaration.class::cast)
          .toList();
    }
    return step instanceof ExplicitConstructorInvocationStmt
        ? deciding(Member.of(step)).toList()
        : List.of();
  }

  /**
   * The code of the tree by which an argument decides on retries: those methods of its class that
   * speak of them.
   */
  static Stream<MethodDeclaration> decisionsOf(Expression argument) {
    List<Expression> values =
        Stream.concat(
                Stream.of(argument),
                Program.variable(argument).stream().flatMap(held -> held.values().stream()))
            .toList();
    return Stream.concat(
        values.stream().flatMap(value -> overrides(value).stream()),
        values.stream()
            .flatMap(value -> Program.typeOf(value).stream())
            .flatMap(type -> type.ancestry().stream())
            .distinct()
            .flatMap(PolicyTargets::deciding));
  }

  private static Stream<MethodDeclaration> deciding(Member ofType) {
    return ofType.file().members().stream()
        .filter(
            member ->
                member.kind() == Member.Kind.METHOD
                    && member.type().equals(ofType.type())
                    && decides(member.name()))
        .flatMap(member -> member.syntax().stream())
        .map(MethodDeclaration.class::cast);
  }

  private static boolean decides(String method) {
    return Names.speaksOfRetry(method) && !PolicyWords.addsListener(method);
  }

  private static Stream<String> calledBy(Expression function) {
    if (function instanceof MethodReferenceExpr reference) {
      return Stream.of(reference.getIdentifier());
    }
    return function instanceof LambdaExpr lambda
        ? lambda
            .getExpressionBody()
            .or(() -> Branches.results(lambda).stream().findFirst())
            .stream()
            .filter(Expression::isMethodCallExpr)
            .map(Uses::name)
        : Stream.empty();
  }
}
