package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The code that makes one policy: a call chain, with the block of setters on the same variable.
 *
 * @param parts the outermost expression of each statement that takes part, in source order
 */
public record Chain(List<Expression> parts) {

  /** The chain that this call, construction, annotation or constant belongs to. */
  public static Chain around(Expression node) {
    Expression top =
        topOf(isConstantArgument(node) ? (Expression) node.getParentNode().orElseThrow() : node);
    Expression subject = subjectOf(top).orElse(null);
    Node statement = Branches.enclosing(top, Statement.class::isInstance).orElse(null);
    List<Expression> parts = new ArrayList<>();
    if (subject != null
        && statement != null
        && Syntax.parent(statement) instanceof NodeWithStatements<?> block) {
      for (Statement sibling : block.getStatements()) {
        if (Code.isSame(sibling, statement)) {
          parts.add(top);
        } else {
          configuring(sibling, subject).ifPresent(parts::add);
        }
      }
    }
    return new Chain(parts.isEmpty() ? List.of(top) : parts);
  }

  /** Its calls, each part's from the left. */
  public List<MethodCallExpr> calls() {
    List<MethodCallExpr> calls = new ArrayList<>();
    for (Expression part : parts) {
      int start = calls.size();
      for (Expression link = part; link instanceof MethodCallExpr call; link = scopeOf(call)) {
        calls.add(start, call);
      }
    }
    return calls;
  }

  /** Whether the node stands in this chain, and not in a lambda or class body that it is handed. */
  boolean owns(Node node) {
    for (Node outer = node; outer != null; outer = Syntax.parent(outer)) {
      Node candidate = outer;
      if (parts.stream().anyMatch(part -> Code.isSame(part, candidate))) {
        return true;
      }
      if (!(outer instanceof Expression || outer instanceof MemberValuePair)
          || outer instanceof LambdaExpr) {
        return false;
      }
    }
    return false;
  }

  Range extent() {
    return new Range(Syntax.begin(parts.get(0)), Syntax.end(parts.get(parts.size() - 1)));
  }

  /** Its text without lambda bodies and listener calls, which change no delay. */
  String code() {
    return parts.stream().map(Chain::code).collect(Collectors.joining("; "));
  }

  /** The text of one call, with the count that follows it in {@code retry().atMost(3)}. */
  static String codeOfLink(MethodCallExpr call) {
    boolean opens =
        call.getArguments().isEmpty()
            && Syntax.parent(call) instanceof MethodCallExpr next
            && Syntax.argumentIndex(next, call) < 0
            && next.getNameAsString().equals("atMost");
    return withArguments(call)
        + (opens ? "." + withArguments((MethodCallExpr) call.getParentNode().orElseThrow()) : "");
  }

  /** The name of what builds a client, and those of the chain's calls that speak of retries. */
  String codeOfRetries(Expression root) {
    String name =
        (Uses.qualifier(root).matches("[A-Z].*") ? Uses.qualifier(root) + "." : "")
            + Uses.name(root);
    return (root.isAnnotationExpr()
            ? "@" + name
            : (Uses.constructs(root) ? "new " : "") + name + "()")
        + calls().stream()
            .filter(call -> !Code.isSame(call, root) && Names.speaksOfRetry(call.getNameAsString()))
            .map(call -> "." + withArguments(call))
            .collect(Collectors.joining());
  }

  private static String withArguments(MethodCallExpr call) {
    return call.getArguments().stream()
        .map(Chain::code)
        .collect(Collectors.joining(", ", call.getNameAsString() + "(", ")"));
  }

  private static String code(Expression link) {
    if (!(link instanceof MethodCallExpr call) || call.getScope().isEmpty()) {
      return Code.outline(link);
    }
    String receiver = code(call.getScope().get());
    if (PolicyWords.addsListener(call.getNameAsString()) && listens(call)) {
      return receiver;
    }
    return receiver + "." + withArguments(call);
  }

  /**
   * {@code onFailure(handler)} listens; Mutiny's {@code onFailure()} and Pekko's factory do not.
   */
  private static boolean listens(MethodCallExpr call) {
    return call.getArguments().size() == 1 && !call.getArgument(0).isClassExpr();
  }

  private static boolean isConstantArgument(Expression node) {
    return Program.isConstant(node)
        && Syntax.parent(node) instanceof NodeWithArguments<?> call
        && call instanceof Expression
        && Syntax.argumentIndex(call, node) >= 0;
  }

  private static Expression topOf(Expression node) {
    Expression top = node;
    while (Syntax.parent(Syntax.dressed(top)) instanceof MethodCallExpr call
        && Syntax.argumentIndex(call, Syntax.dressed(top)) < 0) {
      top = call;
    }
    return top;
  }

  private static @Nullable Expression scopeOf(MethodCallExpr call) {
    return call.getScope().map(Syntax::bare).orElse(null);
  }

  /** The variable that the chain is assigned to, or that it configures as a whole statement. */
  private static Optional<Expression> subjectOf(Expression top) {
    Node parent = Syntax.parent(top);
    if (parent instanceof VariableDeclarator declarator) {
      return Optional.of(new NameExpr(declarator.getNameAsString()));
    }
    if (parent instanceof AssignExpr assignment) {
      return Optional.of(assignment.getTarget());
    }
    return parent instanceof ExpressionStmt ? rootOf(top) : Optional.empty();
  }

  private static Optional<Expression> rootOf(Expression chain) {
    Expression root = chain;
    while (root instanceof MethodCallExpr call) {
      root = scopeOf(call);
    }
    return Optional.ofNullable(root)
        .filter(r -> !Syntax.isTypeName(r) && Program.variable(r).isPresent());
  }

  /** The statement's call, if it sets something about timing on the variable. */
  private static Optional<Expression> configuring(Statement statement, Expression variable) {
    if (!(statement instanceof ExpressionStmt simple)
        || !(simple.getExpression() instanceof MethodCallExpr call)
        || rootOf(call).filter(variable::equals).isEmpty()) {
      return Optional.empty();
    }
    return call.getArguments().isNonEmpty() && isSetting(call)
        ? Optional.of(call)
        : Optional.empty();
  }

  private static boolean isSetting(MethodCallExpr call) {
    String method = call.getNameAsString();
    if (Words.of(method).first().equals("put")
        && call.getArgument(0) instanceof StringLiteralExpr key) {
      return PolicyWords.namesSetting(key.getValue());
    }
    return PolicyWords.changesSetting(method);
  }
}
