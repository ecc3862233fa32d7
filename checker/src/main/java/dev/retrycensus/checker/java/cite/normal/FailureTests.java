package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Spells the types and the predicates by which a library's policy is told which failures to retry.
 */
final class FailureTests {
  private final Consumer<Node> place;
  private final Set<Node> seen = Syntax.identitySet();
  private final List<String> tokens = new ArrayList<>();

  private FailureTests(Consumer<Node> place) {
    this.place = place;
  }

  /** Empty for a plain value. {@code place} is told of each piece of code that counts. */
  static Optional<String> spell(Expression argument, Consumer<Node> place) {
    List<String> types =
        argument.findAll(ClassExpr.class).stream()
            .map(type -> TypeName.of(type.getType()).simple())
            .sorted()
            .toList();
    if (!argument.isLambdaExpr() && !argument.isMethodReferenceExpr()) {
      return Optional.of(types.toString()).filter(any -> !types.isEmpty());
    }
    FailureTests function = new FailureTests(place);
    function.add(argument);
    return Optional.of(function.tokens.toString());
  }

  /**
   * Its tokens with no names of variables, and those of the tree's methods that it asks for a yes
   * or no.
   */
  private void add(Node code) {
    if (!seen.add(code)) {
      return;
    }
    place.accept(code);
    List<String> variables =
        Code.descendants(code).stream()
            .filter(
                node ->
                    node instanceof Parameter
                        || node instanceof VariableDeclarator
                        || node instanceof TypePatternExpr)
            .map(node -> ((NodeWithSimpleName<?>) node).getNameAsString())
            .toList();
    List<Node> messages =
        Code.descendants(code).stream()
            .filter(
                node ->
                    node instanceof ExpressionStmt statement
                        && statement.getExpression() instanceof MethodCallExpr call
                        && Names.makesText(call.getNameAsString())
                        && !(Syntax.parent(node) instanceof LambdaExpr))
            .toList();
    Node body =
        code instanceof CallableDeclaration<?>
            ? Branches.body(code).map(Node.class::cast).orElse(code)
            : code;
    Code.tokens(Code.text(body, messages)).stream()
        .filter(token -> !token.equals("..."))
        .forEach(
            token ->
                tokens.add(variables.contains(token) ? "$" + variables.indexOf(token) : token));
    Code.descendants(code).stream()
        .filter(node -> node instanceof MethodCallExpr || node instanceof MethodReferenceExpr)
        .flatMap(call -> Program.callees(call).stream())
        .filter(
            callee ->
                callee instanceof MethodDeclaration method
                    && TypeNames.isBoolean(Code.typeOf(method)))
        .forEach(this::add);
  }
}
