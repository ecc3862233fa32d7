package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.eval.Value.Gap;
import dev.retrycensus.checker.java.eval.Value.Origin;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs the statements that touch the counter or the delay, along the path of an attempt that fails:
 * the one through the site.
 */
final class Statements {
  private final Attempt attempt;
  private final Frame frame;
  private final Evaluator evaluator;

  Statements(Attempt attempt, Frame frame) {
    this.attempt = attempt;
    this.frame = frame;
    this.evaluator = new Evaluator(attempt, frame);
  }

  /** Returns whether control goes on to the next statement. */
  boolean run(Statement statement) {
    if (statement instanceof BlockStmt block) {
      return runAll(block.getStatements());
    }
    if (statement instanceof ReturnStmt exit) {
      return leave(exit.getExpression());
    }
    if (statement instanceof IfStmt choice && (frame.depth() > 0 || frame.isTouchedBy(choice))) {
      boolean inBranch = frame.holdsSite(choice) && !frame.holdsSite(choice.getCondition());
      return inBranch ? enter(choice) : decide(choice);
    }
    if (!frame.isTouchedBy(statement)) {
      return true;
    }
    if (statement instanceof ExpressionStmt simple) {
      if (Syntax.parent(simple) instanceof LambdaExpr) {
        return leave(Optional.of(simple.getExpression()));
      }
      evaluator.evaluate(simple.getExpression());
    } else if (statement instanceof TryStmt guarded) {
      return runTry(guarded);
    } else if (statement instanceof SynchronizedStmt locked) {
      return run(locked.getBody());
    } else if (statement instanceof SwitchStmt choice && frame.holdsSite(choice)) {
      return choice.getEntries().stream()
          .filter(frame::holdsSite)
          .allMatch(entry -> runAll(entry.getStatements()));
    } else {
      skip(statement, Value.unknown(Gap.Kind.CODE, "such a statement"));
    }
    return true;
  }

  private boolean runAll(List<Statement> statements) {
    for (Statement statement : statements) {
      if (!run(statement)) {
        return false;
      }
    }
    return true;
  }

  private boolean leave(Optional<Expression> result) {
    boolean matters =
        result
            .filter(e -> frame.depth() > 0 || frame.isChosen() || frame.isTouchedBy(e))
            .isPresent();
    if (matters && (frame.isPastSite() || frame.holdsSite(result.orElseThrow()))) {
      Value value = evaluator.evaluate(result.orElseThrow());
      if (frame.depth() > 0) {
        frame.returns(value);
      } else if ((value.isDelay() && !value.lacks(Gap.Kind.CODE))
          || (frame.isChosen() && isWait(value))) {
        frame.returns(value.with(Origin.DELAY));
      }
    }
    return !frame.isPastSite();
  }

  /** A -1 or a 0 that stands in for the delay says "give up". */
  private static boolean isWait(Value value) {
    return value.amount().filter(amount -> amount.doubleValue() > 0).isPresent();
  }

  private boolean runTry(TryStmt guarded) {
    boolean goesOn = true;
    boolean caught = guarded.getCatchClauses().stream().anyMatch(frame::holdsSite);
    if (!caught || waits(guarded.getTryBlock())) {
      goesOn = run(guarded.getTryBlock());
    }
    for (CatchClause clause : guarded.getCatchClauses()) {
      if (caught ? frame.holdsSite(clause) : !attempt.isSettled() && waits(clause)) {
        goesOn = run(clause.getBody());
      }
    }
    return guarded.getFinallyBlock().map(this::run).orElse(true) && goesOn;
  }

  /** The site stands in one branch. Only the delay or the counter can turn the run away from it. */
  private boolean enter(IfStmt choice) {
    boolean side = frame.holdsSite(choice.getThenStmt());
    Statement own = side ? choice.getThenStmt() : choice.getElseStmt().orElseThrow();
    Optional<Statement> other = Branches.taken(choice, !side);
    if (frame.isTouchedBy(choice.getCondition())) {
      Value condition = evaluator.evaluate(choice.getCondition());
      if (Objects.equals(condition.content(), !side)) {
        if (condition.isDelay()) {
          frame.passSite();
          return other.map(branch -> frame.chosen(() -> run(branch))).orElse(true);
        }
        if (other.isPresent() && standsIn(other.get(), own)) {
          return frame.result().isEmpty();
        }
      } else if (condition.isDelay() && !condition.isKnown()) {
        attempt.leaveOut(choice, condition);
      }
    }
    return run(own);
  }

  /** Whether the branch returns or assigns a delay in the place of the site's. If so, runs it. */
  private boolean standsIn(Statement branch, Node siteBranch) {
    Statement last = Branches.last(branch);
    if (last instanceof ReturnStmt exit && exit.getExpression().isPresent()) {
      Value value = evaluator.evaluate(exit.getExpression().get());
      if (isWait(value)) {
        frame.passSite();
        frame.returns(value.with(Origin.DELAY));
      }
      return isWait(value);
    }
    if (last instanceof ExpressionStmt simple
        && simple.getExpression() instanceof AssignExpr assignment
        && Branches.within(siteBranch, AssignExpr.class).stream()
            .anyMatch(
                own -> frame.holdsSite(own) && own.getTarget().equals(assignment.getTarget()))) {
      frame.passSite();
      evaluator.store(
          assignment.getTarget(), evaluator.evaluate(assignment.getValue()).with(Origin.DELAY));
      return true;
    }
    return false;
  }

  private boolean decide(IfStmt choice) {
    if (frame.depth() == 0
        && !changes(choice)
        && !returns(choice)
        && !waits(choice)
        && !frame.holdsSite(choice)) {
      return true;
    }
    boolean relevant =
        frame.isTouchedBy(choice.getCondition()) || frame.depth() > 0 || changes(choice);
    Value condition = relevant ? evaluator.evaluate(choice.getCondition()) : Value.unknown(choice);
    if (condition.isDelay() && !attempt.clamps() && (changes(choice) || returns(choice))) {
      return true;
    }
    if (!(condition.content() instanceof Boolean truth)) {
      return undecided(choice, condition);
    }
    Statement branch = truth ? choice.getThenStmt() : choice.getElseStmt().orElse(null);
    if (branch == null) {
      return true;
    }
    if (!frame.isPastSite() && Branches.leaves(branch)) {
      return !(condition.varies() && standsIn(branch, branch));
    }
    boolean goesOn = condition.varies() ? frame.chosen(() -> run(branch)) : run(branch);
    // How many attempts are allowed is not the forecast's question.
    return goesOn || frame.result().isEmpty();
  }

  private boolean undecided(IfStmt choice, Value condition) {
    if (frame.depth() > 0 && !condition.varies() && returns(choice)) {
      frame.returns(condition);
      return false;
    }
    if (changes(choice) || (condition.isDelay() && returns(choice))) {
      skip(choice, condition);
      return true;
    }
    Stream.concat(Stream.of(choice.getThenStmt()), choice.getElseStmt().stream())
        .filter(this::waits)
        .findFirst()
        .ifPresent(this::run);
    return true;
  }

  /** Says so if the statement would have changed the delay. */
  private void skip(Statement statement, Value because) {
    boolean resets =
        statement instanceof IfStmt
            && !because.varies()
            && writes(statement).noneMatch(this::readsRun);
    if (frame.holdsSite(statement)) {
      attempt.settle(because.with(Origin.DELAY));
    } else if ((changes(statement) && !resets) || because.isDelay()) {
      attempt.leaveOut(statement, because);
    }
  }

  private boolean readsRun(AssignExpr write) {
    return write.getOperator() != AssignExpr.Operator.ASSIGN || frame.isTouchedBy(write.getValue());
  }

  private boolean changes(Statement statement) {
    return writes(statement).findAny().isPresent();
  }

  private Stream<AssignExpr> writes(Statement statement) {
    return Branches.within(statement, AssignExpr.class).stream()
        .filter(write -> frame.get(Frame.key(write.getTarget())) != null);
  }

  private static boolean returns(Statement statement) {
    return Branches.within(statement, ReturnStmt.class).stream()
        .flatMap(exit -> exit.getExpression().stream())
        .anyMatch(
            result ->
                !result.isBooleanLiteralExpr()
                    && !result.isNullLiteralExpr()
                    && !result.isObjectCreationExpr());
  }

  private boolean waits(Node code) {
    return Branches.within(code, MethodCallExpr.class).stream()
        .anyMatch(call -> Names.waits(call.getNameAsString()) && frame.isTouchedBy(call));
  }
}
