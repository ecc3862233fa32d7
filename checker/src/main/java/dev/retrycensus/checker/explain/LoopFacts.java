package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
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
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** What a retry loop repeats, how it ends, and what it does when it is interrupted. */
final class LoopFacts {
  private static final Set<String> INTERRUPTS =
      Words.set(
          "InterruptedException InterruptedIOException ClosedByInterruptException CancellationException");
  private static final Set<String> CHORES =
      Words.set("min max size equals is has set increment new add init to of builder build clear");
  private static final int MAX_CALLS = 3;

  private final Loop loop;
  private final Inquiry inquiry;

  LoopFacts(Loop loop, Inquiry inquiry) {
    this.loop = loop;
    this.inquiry = inquiry;
  }

  void note() {
    retried();
    exits();
    interrupts();
  }

  private void retried() {
    boolean byException = false;
    for (TryStmt guarded : Branches.within(loop.body(), TryStmt.class)) {
      List<CatchClause> again = guarded.getCatchClauses().stream().filter(this::goesRound).toList();
      List<Expression> calls = work(guarded.getTryBlock());
      if (!again.isEmpty() && !calls.isEmpty() && !isAftermath(guarded)) {
        byException = true;
        calls.forEach(call -> inquiry.note(Topic.RETRIED, "the attempt", call));
        for (CatchClause clause : again) {
          boolean always =
              Branches.within(clause, Statement.class).stream().noneMatch(this::isWayOut);
          inquiry.note(
              Topic.RETRIED,
              "again after "
                  + String.join(" or ", Catches.caughtBy(clause))
                  + (always ? "" : ", unless it takes an exit there"),
              clause,
              "");
        }
      }
    }
    if (!byException) {
      work(loop.statement()).forEach(call -> inquiry.note(Topic.RETRIED, "the attempt", call));
      inquiry.note(
          Topic.RETRIED, "again after any result that leads to no exit", loop.statement(), "");
    }
  }

  /** Whether the code stands in a catch or finally block within the loop. */
  private boolean isAftermath(Node code) {
    return Branches.enclosing(
            code,
            outer ->
                outer instanceof TryStmt around
                    && Syntax.contains(loop.body(), around)
                    && !Syntax.contains(around.getTryBlock(), code))
        .isPresent();
  }

  /** The outermost calls that do something, the first few. */
  private static List<Expression> work(Node code) {
    List<Expression> calls = new ArrayList<>();
    List<Expression> getters = new ArrayList<>();
    for (MethodCallExpr call : Branches.within(code, MethodCallExpr.class)) {
      String name = call.getNameAsString();
      boolean nested =
          Branches.enclosing(
                  call,
                  outer ->
                      (outer instanceof MethodCallExpr || outer instanceof ThrowStmt)
                          && Syntax.contains(code, outer))
              .isPresent();
      if (!nested
          && !Calls.makesText(call)
          && !Names.waits(name)
          && !Clocks.isReading(name)
          && !CHORES.contains(Words.of(name).first())) {
        (name.matches("get[A-Z].*") && call.getArguments().isEmpty() ? getters : calls).add(call);
      }
    }
    calls.sort(
        Comparator.comparing(
            call -> call.getParentNode().filter(ReturnStmt.class::isInstance).isEmpty()));
    return (calls.isEmpty() ? getters : calls).stream().limit(MAX_CALLS).toList();
  }

  private void exits() {
    Statement statement = loop.statement();
    if (statement instanceof ForEachStmt each) {
      inquiry.note(Topic.EXIT, "after the last element", each.getIterable());
      inquiry.offer(
          Lead.of(
                  Carrier.MAX_ATTEMPTS,
                  "one attempt for each element of " + Code.text(each.getIterable()),
                  List.of(each.getIterable()),
                  Route.HERE)
              .limitedBy(each.getIterable()));
    }
    loop.condition()
        .filter(condition -> !condition.isBooleanLiteralExpr())
        .ifPresent(condition -> inquiry.note(Topic.EXIT, "when its condition fails", condition));
    List<Statement> exits =
        Branches.within(loop.body(), Statement.class).stream().filter(this::isWayOut).toList();
    exits.forEach(exit -> inquiry.note(Topic.EXIT, circumstances(exit), exit));
    if (exits.isEmpty()
        && !statement.isForEachStmt()
        && loop.condition().filter(c -> !c.isBooleanLiteralExpr()).isEmpty()) {
      inquiry.note(Topic.EXIT, "none but an exception from a call", statement, loop.header());
    }
  }

  private boolean isWayOut(Statement statement) {
    return statement instanceof ThrowStmt thrown
        ? !Catches.isCaught(thrown, loop)
        : loop.isExit(statement);
  }

  /** The nearest condition and the catch clause that lead to a statement. */
  private String circumstances(Statement exit) {
    String condition = "";
    Node inner = exit;
    for (Node outer = Syntax.parent(inner);
        outer != null && !Code.isSame(inner, loop.body());
        outer = Syntax.parent(inner)) {
      if (outer instanceof IfStmt choice && condition.isEmpty()) {
        condition =
            "if " + Term.spell(choice.getCondition(), Code.isSame(choice.getThenStmt(), inner));
      } else if (outer instanceof CatchClause clause) {
        return ("on " + String.join(" or ", Catches.caughtBy(clause)) + " " + condition).strip();
      } else if (outer instanceof TryStmt && condition.isEmpty()) {
        condition = "when the attempt does not throw";
      }
      inner = outer;
    }
    return condition.isEmpty() ? "if it gets this far" : condition;
  }

  private boolean goesRound(CatchClause clause) {
    boolean leftAfterwards =
        Branches.enclosing(
                clause,
                outer ->
                    outer instanceof BlockStmt block
                        && !Code.isSame(block, loop.body())
                        && Syntax.contains(loop.body(), block)
                        && loop.alwaysLeaves(block))
            .isPresent();
    return !loop.alwaysLeaves(clause.getBody()) && !setsFlag(clause) && !leftAfterwards;
  }

  private boolean setsFlag(CatchClause clause) {
    return clause.getBody().getStatements().stream()
        .anyMatch(
            statement ->
                statement instanceof ExpressionStmt simple
                    && simple.getExpression() instanceof AssignExpr flag
                    && flag.getValue() instanceof BooleanLiteralExpr value
                    && loop.condition().stream()
                        .flatMap(condition -> Term.of(condition, true).stream())
                        .anyMatch(
                            term ->
                                term.atom().equals(flag.getTarget())
                                    && term.holds() != value.getValue()
                                    && term.when().isEmpty()));
  }

  private void interrupts() {
    int before = inquiry.facts().size();
    for (TryStmt guarded : Branches.within(loop.body(), TryStmt.class)) {
      boolean named = false;
      for (CatchClause clause : guarded.getCatchClauses()) {
        List<String> types = Catches.caughtBy(clause);
        List<String> own = types.stream().filter(INTERRUPTS::contains).toList();
        if (!own.isEmpty()) {
          named |= own.contains("InterruptedException");
          inquiry.note(Topic.INTERRUPT, String.join(" or ", own) + outcome(clause), clause, "");
        } else if (!named
            && (!isAftermath(guarded) || Guards.waits(guarded.getTryBlock()))
            && (types.contains("Exception") || types.contains("Throwable"))) {
          inquiry.note(
              Topic.INTERRUPT,
              "an interrupt or a cancellation, caught as " + types.get(0) + "," + outcome(clause),
              clause,
              "");
        }
      }
    }
    for (MethodCallExpr call : Branches.within(loop.body(), MethodCallExpr.class)) {
      if (call.getNameAsString().matches(".*(Uninterruptibl[ey]|(?i:sleep)Quietly).*")) {
        inquiry.note(Topic.INTERRUPT, "this wait does not end on an interrupt", call);
      }
    }
    if (inquiry.facts().size() == before) {
      inquiry.note(
          Topic.INTERRUPT,
          "the loop catches neither; one that a call throws ends it",
          loop.statement(),
          "");
    }
  }

  private String outcome(CatchClause clause) {
    if (!goesRound(clause)) {
      return " ends the loop";
    }
    boolean restores = Syntax.mentions(clause, "interrupt"::equals);
    boolean tests =
        Syntax.mentions(loop.statement(), name -> name.matches("isInterrupted|interrupted"));
    boolean sorts =
        Branches.within(clause, InstanceOfExpr.class).stream()
            .anyMatch(test -> INTERRUPTS.contains(test.getTypeAsString()));
    if (restores && tests) {
      return " sets the interrupt flag, which the loop tests";
    }
    if (Branches.within(clause, Statement.class).stream().anyMatch(this::isWayOut)) {
      return sorts
          ? " is told apart there, and may end the loop"
          : " goes round again, unless it takes an exit there";
    }
    return " goes round again" + (restores ? ", with the interrupt flag set" : "");
  }
}
