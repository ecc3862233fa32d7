package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Small questions about where control goes. */
public final class Branches {
  private Branches() {}

  /** The statement that a branch ends with. */
  public static Statement last(Statement branch) {
    return branch instanceof BlockStmt block && !block.isEmpty()
        ? last(block.getStatement(block.getStatements().size() - 1))
        : branch;
  }

  /** Whether every path through the branch ends in a throw, a return or a break. */
  public static boolean leaves(Statement branch) {
    Statement last = last(branch);
    if (last instanceof IfStmt choice) {
      return leaves(choice.getThenStmt())
          && choice.getElseStmt().filter(Branches::leaves).isPresent();
    }
    return last.isThrowStmt() || last.isReturnStmt() || last.isBreakStmt();
  }

  /** What runs only if the condition has this value; after an early exit, the next statement. */
  public static Optional<Statement> taken(IfStmt choice, boolean condition) {
    if (condition) {
      return Optional.of(choice.getThenStmt());
    }
    if (choice.hasElseBranch()
        || !(leaves(choice.getThenStmt()) || last(choice.getThenStmt()).isContinueStmt())
        || !(Syntax.parent(choice) instanceof NodeWithStatements<?> block)) {
      return choice.getElseStmt();
    }
    return block.getStatements().stream()
        .dropWhile(statement -> !Code.isSame(statement, choice))
        .skip(1)
        .findFirst();
  }

  /** The nearest node above this one that passes the test. */
  public static Optional<Node> enclosing(Node node, Predicate<Node> test) {
    for (Node outer = Syntax.parent(node); outer != null; outer = Syntax.parent(outer)) {
      if (test.test(outer)) {
        return Optional.of(outer);
      }
    }
    return Optional.empty();
  }

  /** The method, constructor or lambda whose body holds the node. */
  public static Optional<Node> function(Node node) {
    return enclosing(node, n -> n instanceof CallableDeclaration || n instanceof LambdaExpr);
  }

  /** The nodes of a class in or below the root, in source order, but not in a lambda or a class. */
  public static <T> List<T> within(Node root, Class<T> type) {
    List<Node> found = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (type.isInstance(node) && node.getBegin().isPresent()) {
        found.add(node);
      }
      if (Code.isSame(node, root)
          || !(node instanceof LambdaExpr || node instanceof BodyDeclaration)) {
        pending.addAll(node.getChildNodes());
      }
    }
    return found.stream().sorted(Comparator.comparing(Syntax::begin)).map(type::cast).toList();
  }
}
