package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the conditions that stand between a piece of code and its next run. */
final class Guards {
  private static final Set<String> CHECKS =
      Words.set("check ensure throw rethrow propagate handle");

  private final Inquiry inquiry;
  private final Node anchor;
  private final Reach reach;
  private final List<Guard> found = new ArrayList<>();
  private boolean inRetryLoop;

  /** Looks from the code outwards, as far as the loop that repeats it or the end of its member. */
  Guards(Node anchor, Inquiry inquiry) {
    this.inquiry = inquiry;
    this.anchor = anchor;
    this.reach = new Reach(anchor);
    if (Syntax.isLoop(anchor)) {
      ofLoop(new Loop((Statement) anchor));
    }
    Node inner = anchor;
    for (Node outer = Syntax.parent(inner);
        outer != null && !inRetryLoop;
        outer = Syntax.parent(inner)) {
      step(outer, inner);
      inner = outer;
    }
  }

  List<Guard> all() {
    return found;
  }

  /** Whether a loop in this member makes the attempts, so that its callers do not. */
  boolean inRetryLoop() {
    return inRetryLoop;
  }

  private void step(Node outer, Node inner) {
    if (outer instanceof IfStmt choice && !Code.isSame(choice.getCondition(), inner)) {
      boolean side = Code.isSame(choice.getThenStmt(), inner);
      Statement other = side ? choice.getElseStmt().orElse(null) : choice.getThenStmt();
      Loop loop =
          Branches.enclosing(choice, Syntax::isLoop).map(l -> new Loop((Statement) l)).orElse(null);
      // Within a loop, to skip the wait is not to stop; the loop's own exits say what does.
      if (loop == null && (other == null || !waits(other))) {
        found.add(Guard.around(choice.getCondition(), side, other, null));
      }
    } else if (outer instanceof ConditionalExpr choice
        && !Code.isSame(choice.getCondition(), inner)) {
      boolean side = Code.isSame(choice.getThenExpr(), inner);
      Expression other = Syntax.bare(side ? choice.getElseExpr() : choice.getThenExpr());
      if (other.isUnaryExpr()
          || other.isNullLiteralExpr()
          || Syntax.nameOf(other).matches("(?i)empty|error|stop|failed\\w*")) {
        found.add(Guard.around(choice.getCondition(), side, null, null));
      }
    } else if (Syntax.isLoop(outer)) {
      Loop loop = new Loop((Statement) outer);
      if (!(outer instanceof ForEachStmt) && !onlyComputes(loop) && !startsTasks(loop)) {
        ofLoop(loop);
      }
    } else if (outer instanceof NodeWithStatements<?> block
        && Branches.enclosing(inner, Syntax::isLoop).isEmpty()) {
      for (Statement sibling : block.getStatements()) {
        if (Code.isSame(sibling, inner)) {
          break;
        }
        exitsIn(sibling, null);
      }
    }
  }

  /** A loop that hands the code to an executor starts tasks, and repeats no attempt. */
  private boolean startsTasks(Loop loop) {
    for (Node node = anchor;
        node != null && !Code.isSame(node, loop.statement());
        node = Syntax.parent(node)) {
      if ((node instanceof LambdaExpr || node instanceof MethodReferenceExpr)
          && node.getParentNode()
              .map(Calls::calledName)
              .orElse("")
              .matches("schedule.*|submit|runAsync|Thread")) {
        return true;
      }
    }
    return false;
  }

  /** {@code for (int i = 0; i < attempt; i++) delay *= 2} raises to a power. */
  private static boolean onlyComputes(Loop loop) {
    return Branches.within(loop.body(), MethodCallExpr.class).stream()
        .allMatch(call -> call.getNameAsString().matches("min|max|round|multipl.*|plus|compareTo"));
  }

  private void ofLoop(Loop loop) {
    inRetryLoop = true;
    loop.condition()
        .ifPresent(condition -> found.add(Guard.around(condition, true, null, loop.statement())));
    exitsIn(loop.body(), loop);
  }

  private void exitsIn(Node code, @Nullable Loop loop) {
    Statement owner = loop == null ? null : loop.statement();
    for (IfStmt choice : Branches.within(code, IfStmt.class)) {
      for (boolean side : List.of(true, false)) {
        Statement branch = side ? choice.getThenStmt() : choice.getElseStmt().orElse(null);
        if (branch == null
            && loop != null
            && Branches.last(choice.getThenStmt()).isContinueStmt()) {
          branch = restAfter(choice);
        }
        if (branch != null
            && !Syntax.contains(branch, anchor)
            && stops(branch, loop)
            && !succeeds(choice, loop)) {
          found.add(
              new Guard(
                  choice.getCondition(),
                  !side,
                  Excerpts.ofGuard(choice, branch),
                  branch,
                  reach.conditions(choice, loop),
                  owner));
        }
      }
    }
    for (ExpressionStmt statement : Branches.within(code, ExpressionStmt.class)) {
      if (statement.getExpression() instanceof MethodCallExpr call
          && !Syntax.contains(call, anchor)) {
        if (call.getNameAsString().matches("checkState|checkArgument|verify|isTrue|state")
            && call.getArguments().isNonEmpty()) {
          found.add(
              new Guard(
                  call.getArgument(0),
                  true,
                  List.of(call),
                  null,
                  reach.conditions(call, loop),
                  owner));
        } else if (mayGiveUp(call)) {
          inCallee(call, loop);
        }
      }
    }
  }

  private static @Nullable Statement restAfter(IfStmt choice) {
    return Syntax.parent(choice) instanceof BlockStmt block
            && !Code.isSame(Branches.last(block), choice)
        ? Branches.last(block)
        : null;
  }

  /** An exit in a try block, whose catch retries, is not reached by an attempt that fails. */
  private static boolean succeeds(IfStmt choice, @Nullable Loop loop) {
    return loop != null
        && Syntax.parent(choice) instanceof BlockStmt block
        && Syntax.parent(block) instanceof TryStmt guarded
        && Code.isSame(guarded.getTryBlock(), block)
        && Branches.last(choice.getThenStmt()) instanceof ReturnStmt exit
        && exit.getExpression().filter(result -> !result.isLiteralExpr()).isPresent();
  }

  private boolean stops(Statement branch, @Nullable Loop loop) {
    if (loop == null) {
      boolean paces =
          Branches.last(branch) instanceof ReturnStmt exit
              && exit.getExpression().filter(CounterClamps::isDelay).isPresent();
      return Branches.leaves(branch)
          && !paces
          && !waits(branch)
          && !Branches.last(branch).isBreakStmt();
    }
    boolean settles =
        Branches.last(branch).isExpressionStmt()
            && !waits(branch)
            && loop.settlesCondition(branch)
            && setsFlag(branch);
    boolean leaves = loop.alwaysLeaves(branch) && !Branches.last(branch).isIfStmt();
    if (leaves
        && Branches.last(branch) instanceof ThrowStmt thrown
        && Catches.isCaught(thrown, loop)) {
      if (Syntax.parent(branch) instanceof IfStmt guard
          && Syntax.mentions(
              guard.getCondition(), name -> Names.speaksOfRetry(name) || Clocks.isReading(name))) {
        inquiry.note(
            Topic.CAUTION, "the loop catches this exception itself, and goes round again", thrown);
      }
      return false;
    }
    return leaves || settles;
  }

  private static boolean setsFlag(Statement branch) {
    return Branches.within(branch, AssignExpr.class).stream()
        .anyMatch(flag -> flag.getValue().isBooleanLiteralExpr());
  }

  private static boolean mayGiveUp(MethodCallExpr call) {
    String name = call.getNameAsString();
    return !Calls.makesText(call)
        && (Names.speaksOfRetry(name)
            || Names.speaksOfRetry(Syntax.receiverName(call))
            || Words.of(name).hasAny(CHECKS)
            || call.getArguments().stream()
                .anyMatch(argument -> Counting.of(argument) == Counting.NAMED));
  }

  /** {@code policy.continueOrThrow(e, attempt)}: the guard stands in the method. */
  private void inCallee(MethodCallExpr call, @Nullable Loop loop) {
    List<CallableDeclaration<?>> callees = inquiry.declarations().callees(call);
    if (loop != null
        && Flags.asksPolicy(call)
        && callees.stream()
            .allMatch(callee -> Branches.within(callee, BlockStmt.class).isEmpty())) {
      found.add(Guard.around(call, true, null, loop.statement()));
    }
    for (CallableDeclaration<?> callee : callees) {
      for (IfStmt choice : Branches.within(callee, IfStmt.class)) {
        for (boolean side : List.of(true, false)) {
          Statement branch = side ? choice.getThenStmt() : choice.getElseStmt().orElse(null);
          if (branch != null
              && Branches.last(branch).isThrowStmt()
              && !Syntax.contains(callee, anchor)) {
            List<Node> code = new ArrayList<>(Excerpts.ofGuard(choice, branch));
            code.add(call);
            found.add(
                new Guard(
                    choice.getCondition(),
                    !side,
                    code,
                    branch,
                    reach.conditions(call, loop),
                    loop == null ? null : loop.statement()));
          }
        }
      }
    }
  }

  static boolean waits(Node code) {
    return Branches.within(code, MethodCallExpr.class).stream()
        .anyMatch(call -> Names.waits(call.getNameAsString()));
  }
}
