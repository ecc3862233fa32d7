package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.Resolution.Resolved;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.TestWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A method that JUnit 3, 4 or 5, TestNG or jqwik would run as a test. */
final class TestWitness {

  private final Member member;
  private final MethodDeclaration method;

  /** The declarations of the types around the method, the innermost first. */
  private final List<BodyDeclaration<?>> types;

  private TestWitness(Member member, MethodDeclaration method, List<BodyDeclaration<?>> types) {
    this.member = member;
    this.method = method;
    this.types = types;
  }

  /** Holds if one overload is a test that runs, and none is a test that does not. */
  static Resolution resolve(List<Member> overloads, Map<String, List<Member>> bySymbol) {
    List<BodyDeclaration<?>> types = new ArrayList<>();
    for (TypeOutline type = overloads.get(0).type(); type != null; type = type.outer()) {
      for (Member header : bySymbol.getOrDefault(type.symbol(), List.of())) {
        if (header.syntax().isEmpty()) {
          return new Unresolved("the declaration of " + type.symbol() + " cannot be parsed");
        }
        types.add(header.syntax().get());
      }
    }
    Resolution outcome =
        new Unresolved("the member is not a test method; to cite code in it, add \"code\"");
    for (Member member : overloads) {
      if (member.syntax().isEmpty()) {
        return new Unresolved("the member cannot be parsed; cite another test");
      }
      if (member.syntax().get() instanceof MethodDeclaration method) {
        TestWitness test = new TestWitness(member, method, types);
        if (test.isTest()) {
          Optional<String> obstacle = test.switchedOff().or(test::neverRun);
          if (obstacle.isPresent()) {
            return new Unresolved(obstacle.get());
          }
          outcome = test.resolved();
        }
      }
    }
    return outcome;
  }

  private boolean isTest() {
    if (has(method, TestWords::marksTest)) {
      return true;
    }
    if (!method.isPublic() || !method.getType().isVoidType() || types.isEmpty()) {
      return false;
    }
    boolean testNgClass = has(types.get(0), "Test"::equals);
    return testNgClass ? !has(method, TestWords::marksFixture) : isJUnit3Test();
  }

  /** Where tests are annotated, a method that has lost its annotation no longer runs. */
  private boolean isJUnit3Test() {
    List<String> supertypes = member.type().supertypes();
    boolean annotates =
        imports("org.junit.Test") || imports("org.junit.jupiter.") || imports("org.testng.");
    boolean inherits =
        supertypes.stream().anyMatch(name -> name.endsWith("TestCase"))
            || (!supertypes.isEmpty() && imports("junit.framework."));
    return method.getNameAsString().startsWith("test")
        && method.getParameters().isEmpty()
        && (supertypes.contains("TestCase") || (inherits && !annotates));
  }

  private Optional<String> switchedOff() {
    for (BodyDeclaration<?> declaration : methodAndTypes()) {
      for (AnnotationExpr annotation : declaration.getAnnotations()) {
        if (disables(annotation)) {
          String where =
              declaration.isTypeDeclaration()
                  ? " on " + declaration.asTypeDeclaration().getNameAsString()
                  : "";
          return Optional.of("the test is disabled by " + Code.text(annotation) + where);
        }
      }
    }
    return method
        .getBody()
        .flatMap(body -> body.getStatements().getFirst())
        .filter(TestWitness::skipsTest)
        .map(first -> "the test is disabled by its first statement, " + Code.text(first));
  }

  private static boolean skipsTest(Statement first) {
    if (first instanceof ThrowStmt thrown) {
      return thrown.getExpression() instanceof ObjectCreationExpr made
          && TestWords.skipsWhenThrown(Calls.calledName(made));
    }
    if (first instanceof ExpressionStmt simple
        && simple.getExpression() instanceof MethodCallExpr call) {
      String name = call.getNameAsString();
      // JUnit 4 takes the message before the condition.
      Expression condition =
          call.getArguments().stream().dropWhile(Syntax::isText).findFirst().orElse(null);
      return call.getScope().filter(Expression::isMethodCallExpr).isEmpty()
          && (TestWords.alwaysSkips(name)
              || (condition instanceof BooleanLiteralExpr value
                  && TestWords.skipsOn(name, value.getValue())));
    }
    return first instanceof ReturnStmt exit && exit.getExpression().isEmpty();
  }

  private static boolean disables(AnnotationExpr annotation) {
    String name = annotation.getName().getIdentifier();
    if (name.equals("Test") && annotation instanceof NormalAnnotationExpr testNg) {
      return testNg.getPairs().stream()
          .anyMatch(
              pair ->
                  switch (pair.getNameAsString()) {
                    case "enabled" -> !pair.getValue().equals(new BooleanLiteralExpr(true));
                    case "invocationCount" ->
                        Program.number(pair.getValue()).orElse(1) == 0
                            && pair.getValue().isLiteralExpr();
                    default -> false;
                  });
    }
    return TestWords.disables(name);
  }

  /** Shapes that a framework passes over, often without a word. */
  private Optional<String> neverRun() {
    if (method.isPrivate() || method.isStatic()) {
      return Optional.of("the test is private or static, so it is not run");
    }
    if (method.getBody().map(BlockStmt::isEmpty).orElse(true)) {
      return Optional.of("the test has nothing in its body");
    }
    if (has(method, "Test"::equals) && !method.getType().isVoidType()) {
      return Optional.of("the test returns a value, so it is not run");
    }
    for (int i = 0; i < types.size(); i++) {
      if (types.get(i) instanceof ClassOrInterfaceDeclaration type && !type.isInterface()) {
        boolean inner = i < types.size() - 1 && !type.isStatic() && !type.isAbstract();
        boolean marked = has(type, TestWords::marksInnerClass);
        boolean ownRunner = types.stream().anyMatch(outer -> has(outer, "RunWith"::equals));
        if (type.isPrivate() || (inner && !marked && !ownRunner)) {
          String fault = type.isPrivate() ? " is private" : " lacks @Nested";
          return Optional.of(
              "class " + type.getNameAsString() + fault + ", so the test is not run");
        }
      }
    }
    return Optional.empty();
  }

  private Resolved resolved() {
    String caveat =
        methodAndTypes().stream()
            .flatMap(declaration -> declaration.getAnnotations().stream())
            .filter(mark -> TestWords.mayDisable(mark.getName().getIdentifier()))
            .map(mark -> "whether the test runs depends on " + Code.text(mark))
            .findFirst()
            .orElse(null);
    return new Resolved(
        member.file().path(), method.getName().getBegin().orElseThrow().line, caveat);
  }

  private List<BodyDeclaration<?>> methodAndTypes() {
    List<BodyDeclaration<?>> all = new ArrayList<>(types);
    all.add(0, method);
    return all;
  }

  private boolean imports(String prefix) {
    return member.file().imports().stream().anyMatch(line -> line.name().startsWith(prefix));
  }

  private static boolean has(BodyDeclaration<?> declaration, Predicate<String> annotationName) {
    return declaration.getAnnotations().stream()
        .anyMatch(annotation -> annotationName.test(annotation.getName().getIdentifier()));
  }
}
