package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A for, while or do loop, with the statements that are its own. */
public final class Loop {
  private final Statement statement;
  private final Statement body;

  public Loop(Statement statement) {
    this.statement = statement;
    this.body = ((NodeWithBody<?>) statement).getBody();
  }

  public Statement statement() {
    return statement;
  }

  public Statement body() {
    return body;
  }

  /** The code that makes the id. */
  public String header() {
    return Code.text(statement, List.of(body)).replaceFirst(" ?\\.\\.\\.$|;$", "");
  }

  /** The condition, and whatever else stands in the parentheses. */
  List<Node> headerParts() {
    return statement.getChildNodes().stream().filter(part -> !Code.isSame(part, body)).toList();
  }

  public Optional<Expression> condition() {
    if (statement instanceof ForStmt counted) {
      return counted.getCompare();
    }
    return statement instanceof NodeWithCondition<?> conditional
        ? Optional.of(conditional.getCondition())
        : Optional.empty();
  }

  /** The tests that all have to hold for another round. */
  List<Expression> tests() {
    Expression whole = condition().map(Syntax::bare).orElse(null);
    if (whole instanceof BinaryExpr both && both.getOperator() == BinaryExpr.Operator.AND) {
      return Syntax.operands(both);
    }
    return whole == null ? List.of() : List.of(whole);
  }

  /** The nodes in the body that run as part of it: not those in a lambda or a class. */
  <T extends Node> List<T> findAll(Class<T> type) {
    return within(body, type);
  }

  /** As {@link #findAll}, less those in an inner loop. */
  <T extends Node> List<T> findOwn(Class<T> type) {
    return findAll(type).stream().filter(node -> Code.isSame(loopAround(node), statement)).toList();
  }

  static <T extends Node> List<T> within(Node root, Class<T> type) {
    List<T> found = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (type.isInstance(node)) {
        found.add(type.cast(node));
      }
      if (!(node instanceof LambdaExpr || node instanceof BodyDeclaration)) {
        pending.addAll(node.getChildNodes());
      }
    }
    return found;
  }

  /** Whether the statement ends the loop without an exception. */
  public boolean isExit(Statement candidate) {
    if (!(candidate instanceof BreakStmt jump)) {
      return candidate instanceof ReturnStmt;
    }
    for (Node outer = Syntax.parent(jump); outer != null; outer = Syntax.parent(outer)) {
      boolean target =
          jump.getLabel().isPresent()
              ? outer instanceof LabeledStmt named && named.getLabel().equals(jump.getLabel().get())
              : Syntax.isLoop(outer) || outer instanceof SwitchStmt;
      if (target) {
        return Syntax.contains(outer, statement);
      }
    }
    return false;
  }

  /** Whether every path through the statement leaves the loop, by an exit or an exception. */
  public boolean alwaysLeaves(Statement candidate) {
    if (candidate instanceof BlockStmt block) {
      return within(block, ContinueStmt.class).isEmpty()
          && block.getStatements().getLast().filter(this::alwaysLeaves).isPresent();
    }
    if (candidate instanceof IfStmt choice) {
      return alwaysLeaves(choice.getThenStmt())
          && choice.getElseStmt().filter(this::alwaysLeaves).isPresent();
    }
    return candidate instanceof ThrowStmt || isExit(candidate);
  }

  /** Whether the code gives a new value to a variable that the loop's condition reads. */
  public boolean settlesCondition(Node code) {
    return condition().filter(test -> !valuesFor(test, code).isEmpty()).isPresent();
  }

  /** The values that the code gives to the variables that the test reads. */
  static List<Expression> valuesFor(Expression test, Node code) {
    return within(code, AssignExpr.class).stream()
        .filter(assignment -> assignment.getOperator() == AssignExpr.Operator.ASSIGN)
        .filter(assignment -> Syntax.mentions(test, Syntax.nameOf(assignment.getTarget())::equals))
        .map(AssignExpr::getValue)
        .toList();
  }

  private static @Nullable Node loopAround(Node node) {
    Node outer = Syntax.parent(node);
    while (outer != null && !Syntax.isLoop(outer)) {
      outer = Syntax.parent(outer);
    }
    return outer;
  }
}
