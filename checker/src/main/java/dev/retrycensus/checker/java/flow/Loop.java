package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.index.Code;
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
  public List<Node> headerParts() {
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
  public List<Expression> tests() {
    Expression whole = condition().map(Syntax::bare).orElse(null);
    if (whole instanceof BinaryExpr both && both.getOperator() == BinaryExpr.Operator.AND) {
      return Syntax.operands(both);
    }
    return whole == null ? List.of() : List.of(whole);
  }

  /** The nodes in the body that run as part of it: not those in a lambda or a class. */
  public <T extends Node> List<T> findAll(Class<T> type) {
    return Branches.within(body, type);
  }

  /** As {@link #findAll}, less those in an inner loop. */
  public <T extends Node> List<T> findOwn(Class<T> type) {
    return findAll(type).stream().filter(node -> Code.isSame(loopAround(node), statement)).toList();
  }

  /** Whether the statement ends the loop without an exception. */
  public boolean isExit(Statement candidate) {
    return candidate.isReturnStmt()
        || (candidate.isBreakStmt()
            && Branches.targetOf(candidate)
                .filter(target -> Syntax.contains(target, statement))
                .isPresent());
  }

  /** Whether another round can follow once this statement or catch clause has been entered. */
  public boolean goesRound(Node code) {
    return ControlFlow.around(statement).goesRound(code, this);
  }

  /** Whether every path through the statement leaves the loop, by an exit or an exception. */
  public boolean alwaysLeaves(Statement candidate) {
    if (candidate instanceof BlockStmt block) {
      return Branches.within(block, ContinueStmt.class).isEmpty()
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
  public static List<Expression> valuesFor(Expression test, Node code) {
    return Branches.within(code, AssignExpr.class).stream()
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

  /**
   * False for a loop over items, and for one that only computes, as {@code delay *= 2} n times
   * does.
   */
  public boolean makesAttempts() {
    return !statement.isForEachStmt()
        && Branches.within(statement, MethodCallExpr.class).stream()
            .anyMatch(call -> !JdkMethods.hasMethod(call.getNameAsString()));
  }
}
