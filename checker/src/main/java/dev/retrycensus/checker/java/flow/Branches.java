package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Memo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Small questions about where control goes. */
public final class Branches {
  private static final Memo<Node, List<Node>> WITHIN = new Memo<>(Branches::nodesWithin);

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

  /** The method, constructor, initializer or lambda whose body holds the node. */
  public static Optional<Node> function(Node node) {
    return enclosing(node, Branches::isFunction);
  }

  /** The nodes of a class in or below the root, in source order, but not in a lambda or a class. */
  public static <T> List<T> within(Node root, Class<T> type) {
    List<T> found = new ArrayList<>();
    for (Node node : WITHIN.of(root)) {
      if (type.isInstance(node)) {
        found.add(type.cast(node));
      }
    }
    return Collections.unmodifiableList(found);
  }

  private static List<Node> nodesWithin(Node root) {
    List<Node> found = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (node.getRange().isPresent() && !(node instanceof SimpleName)) {
        found.add(node);
      }
      if (Code.isSame(node, root)
          || !(node instanceof LambdaExpr || node instanceof BodyDeclaration)) {
        pending.addAll(node.getChildNodes());
      }
    }
    found.sort(Comparator.comparing(Syntax::begin));
    return found;
  }

  public static boolean isFunction(Node node) {
    return node instanceof CallableDeclaration
        || node instanceof LambdaExpr
        || node instanceof InitializerDeclaration
        || node instanceof CompactConstructorDeclaration;
  }

  /** The body of a function; empty for an abstract method. */
  public static Optional<Statement> body(Node function) {
    for (Node part : function.getChildNodes()) {
      if (part instanceof Statement body) {
        return Optional.of(body);
      }
    }
    return Optional.empty();
  }

  /** The loop, switch or labelled statement that a break leaves or a continue goes on with. */
  public static Optional<Node> targetOf(Statement jump) {
    if (!jump.isBreakStmt() && !jump.isContinueStmt()) {
      return Optional.empty();
    }
    Optional<SimpleName> label =
        jump instanceof BreakStmt exit ? exit.getLabel() : jump.asContinueStmt().getLabel();
    return label.isPresent()
        ? enclosing(
                jump,
                outer -> outer instanceof LabeledStmt named && named.getLabel().equals(label.get()))
            .map(named -> ((LabeledStmt) named).getStatement())
        : enclosing(
            jump,
            outer -> Syntax.isLoop(outer) || (jump.isBreakStmt() && outer instanceof SwitchStmt));
  }

  /** Whether the statement hands its expression out of a method, lambda or switch. */
  public static boolean givesResult(Node statement) {
    Node outer = Syntax.parent(statement);
    return statement instanceof ReturnStmt
        || statement instanceof YieldStmt
        || (statement instanceof ExpressionStmt
            && (outer instanceof LambdaExpr
                || (outer instanceof SwitchEntry entry
                    && entry.getType() == SwitchEntry.Type.EXPRESSION
                    && Syntax.parent(entry) instanceof SwitchExpr)));
  }

  /** What the code returns, outside its lambdas; for a lambda without a block, its expression. */
  public static List<Expression> results(Node code) {
    if (code instanceof LambdaExpr lambda && lambda.getExpressionBody().isPresent()) {
      return List.of(lambda.getExpressionBody().get());
    }
    return within(code, ReturnStmt.class).stream()
        .flatMap(exit -> exit.getExpression().stream())
        .toList();
  }

  /** Whether nothing takes the value of the expression. */
  public static boolean isDiscarded(Expression expression) {
    return Syntax.parent(Syntax.dressed(expression)) instanceof ExpressionStmt statement
        && !givesResult(statement);
  }

  /** The statement, annotation or field around a node; of an if or a loop, only the header. */
  public static Node statementOf(Node node) {
    Node outer = node;
    while (!(outer instanceof Statement) && outer.hasParentNode()) {
      Node parent = outer.getParentNode().orElseThrow();
      boolean compound =
          parent instanceof IfStmt || Syntax.isLoop(parent) || parent instanceof SwitchStmt;
      if (compound || parent instanceof CallableDeclaration || parent instanceof TypeDeclaration) {
        break;
      }
      outer = parent;
    }
    return outer;
  }

  /** The method, constructor or field around a node; a lambda is a part of it. */
  public static Node memberOf(Node node) {
    return enclosing(node, outer -> outer instanceof BodyDeclaration).orElse(node);
  }
}
