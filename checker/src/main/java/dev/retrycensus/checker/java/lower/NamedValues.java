package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.ir.DeclaredSettings.Given;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Member;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the code that gives a value to a name, which other code then asks for by that name. */
final class NamedValues {
  private NamedValues() {}

  /** For Guice's {@code @Named}. */
  static Search<Given> boundTo(String name, Node near) {
    return search(
        name, Set.of("Parameter", "Provides", "Produces", "named"), near, NamedValues::boundAt);
  }

  static Search<Given> systemProperty(String key, Node near) {
    return search(
        key,
        Set.of("setProperty"),
        near,
        spelling ->
            Syntax.parent(spelling) instanceof MethodCallExpr call
                    && call.getNameAsString().equals("setProperty")
                    && Calls.ownerName(call).equals("System")
                    && call.getArguments().size() == 2
                    && Syntax.argumentIndex(call, spelling) == 0
                ? Stream.of(call.getArgument(1))
                : Stream.empty());
  }

  /** {@code spelling} is the key's literal, or the declaration of its option. */
  static Search<Given> putUnder(String key, Node spelling) {
    Variable constant =
        (spelling instanceof VariableDeclarator
                ? Optional.of(spelling)
                : Branches.enclosing(spelling, VariableDeclarator.class::isInstance))
            .filter(declaration -> Syntax.parent(declaration) instanceof FieldDeclaration)
            .map(Variable::declaredBy)
            .filter(Variable::isStatic)
            .orElse(null);
    if (constant == null) {
      return search(key, Set.of('"' + key + '"'), spelling, literal -> setBy(literal).stream());
    }
    return constant
        .home()
        .remember(
            List.of(NamedValues.class, constant),
            () ->
                constant.users().complete()
                    ? JavaSettings.allGiven(
                        constant.mentions().stream()
                            .flatMap(mention -> setBy(mention).stream())
                            .toList())
                    : JavaProgram.notInSight(new NodeSpan(spelling), constant.name()));
  }

  private static Optional<Expression> setBy(Expression mention) {
    Expression key =
        Syntax.parent(mention) instanceof MethodCallExpr call
                && call.getNameAsString().matches("key|getKey")
                && call.getArguments().isEmpty()
            ? call
            : mention;
    return Syntax.parent(key) instanceof MethodCallExpr call
            && call.getArguments().size() == 2
            && Syntax.argumentIndex(call, key) == 0
            && call.getNameAsString()
                .matches(
                    "set(Int|Integer|Long|Double|String|Boolean|Property|Value)?|put|of|singletonMap|with(Value)?")
        ? Optional.of(call.getArgument(1))
        : Optional.empty();
  }

  /** {@code words} are those of which the code that gives the value has one. */
  private static Search<Given> search(
      String name,
      Set<String> words,
      Node near,
      Function<Expression, Stream<Expression>> valuesAt) {
    return Member.of(near)
        .file()
        .remember(
            List.of(NamedValues.class, name, words),
            () -> {
              String literal = '"' + name + '"';
              // Members that spell the name out, or use a constant, are the only ones worth
              // parsing.
              List<Expression> values =
                  JavaSettings.membersNaming(words, near)
                      .filter(
                          member ->
                              member.text().contains(literal)
                                  || member.mayMention(word -> word.matches("[A-Z][A-Z0-9_]+")))
                      .flatMap(member -> member.findAll(Expression.class).stream())
                      .filter(
                          code ->
                              code.isStringLiteralExpr()
                                  || code.isNameExpr()
                                  || code.isFieldAccessExpr()
                                  || code.isBinaryExpr())
                      .filter(
                          code ->
                              valuesAt.apply(code).findAny().isPresent()
                                  && Program.constant(code).equals(Optional.of(name)))
                      .flatMap(valuesAt)
                      .toList();
              return JavaSettings.allGiven(values);
            });
  }

  private static Stream<Expression> boundAt(Expression spelling) {
    Node user = Syntax.parent(spelling);
    if (user instanceof MethodCallExpr named && named.getNameAsString().equals("named")) {
      return Syntax.parent(named) instanceof MethodCallExpr with
              && Syntax.parent(with) instanceof MethodCallExpr to
              && to.getNameAsString().matches("to(Instance)?")
          ? to.getArguments().stream()
          : Stream.empty();
    }
    if (!((user instanceof MemberValuePair ? Syntax.parent(user) : user)
        instanceof AnnotationExpr annotation)) {
      return Stream.empty();
    }
    String kind = annotation.getName().getIdentifier();
    if (kind.equals("Parameter") && Syntax.parent(annotation) instanceof FieldDeclaration field) {
      return field.getVariables().stream().flatMap(variable -> variable.getInitializer().stream());
    }
    return kind.equals("Named") && Syntax.parent(annotation) instanceof MethodDeclaration provider
        ? provider.findAll(ReturnStmt.class).stream()
            .flatMap(result -> result.getExpression().stream())
        : Stream.empty();
  }
}
