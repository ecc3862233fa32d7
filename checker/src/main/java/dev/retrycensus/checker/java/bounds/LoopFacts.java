package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Attempts;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Carrier;
import java.util.List;
import java.util.Optional;

/** What a retry loop repeats, how it ends, and what it does when it is interrupted. */
final class LoopFacts extends Search {

  private final Loop loop;

  private LoopFacts(Loop loop) {
    this.loop = loop;
  }

  static Evidence of(Loop loop) {
    LoopFacts search = new LoopFacts(loop);
    search.retried();
    search.exits();
    search.interrupts();
    return search.evidence();
  }

  /** The call that a replay's basis is about. */
  static Optional<RetryFacts.Attempt> attempt(Loop loop) {
    return cited(
        Attempts.in(
            retriedTries(loop).stream()
                .findFirst()
                .map(Node.class::cast)
                .orElse(loop.statement())));
  }

  static Optional<RetryFacts.Attempt> cited(List<MethodCallExpr> attempts) {
    return attempts.stream()
        .flatMap(
            call ->
                Citations.of(call).stream()
                    .map(cited -> new RetryFacts.Attempt(cited, Attempts.isOnlyCallersWork(call))))
        .findFirst();
  }

  private static List<TryStmt> retriedTries(Loop loop) {
    return Branches.within(loop.body(), TryStmt.class).stream()
        .filter(guarded -> guarded.getCatchClauses().stream().anyMatch(loop::goesRound))
        .filter(
            guarded ->
                !Attempts.in(guarded).isEmpty() && !Attempts.isAftermath(guarded, loop.body()))
        .toList();
  }

  private void retried() {
    List<TryStmt> tries = retriedTries(loop);
    for (TryStmt guarded : tries) {
      Attempts.in(guarded).forEach(call -> note(Topic.RETRIED, "the attempt", call));
      for (CatchClause clause :
          guarded.getCatchClauses().stream().filter(loop::goesRound).toList()) {
        boolean always =
            Branches.within(clause, Statement.class).stream().noneMatch(this::isWayOut);
        note(
            Topic.RETRIED,
            "again after "
                + String.join(" or ", Exceptions.caughtBy(clause))
                + (always ? "" : ", unless it takes an exit there"),
            clause,
            "");
      }
    }
    if (tries.isEmpty()) {
      Attempts.in(loop.statement()).forEach(call -> note(Topic.RETRIED, "the attempt", call));
      note(Topic.RETRIED, "again after any result that leads to no exit", loop.statement(), "");
    }
  }

  private boolean isAftermath(Node code) {
    return Attempts.isAftermath(code, loop.body());
  }

  private void exits() {
    Statement statement = loop.statement();
    if (statement instanceof ForEachStmt each) {
      note(Topic.EXIT, "after the last element", each.getIterable());
      offer(
          Lead.of(
                  Carrier.MAX_ATTEMPTS,
                  "one attempt for each element of " + Code.text(each.getIterable()),
                  List.of(each.getIterable()),
                  Route.HERE)
              .limitedBy(each.getIterable()));
    }
    loop.condition()
        .filter(condition -> !condition.isBooleanLiteralExpr())
        .ifPresent(condition -> note(Topic.EXIT, "when its condition fails", condition));
    List<Statement> exits =
        Branches.within(loop.body(), Statement.class).stream().filter(this::isWayOut).toList();
    exits.forEach(exit -> note(Topic.EXIT, circumstances(exit), exit));
    if (exits.isEmpty()
        && !statement.isForEachStmt()
        && loop.condition().filter(c -> !c.isBooleanLiteralExpr()).isEmpty()) {
      note(Topic.EXIT, "none but an exception from a call", statement, loop.header());
    }
  }

  private boolean isWayOut(Statement statement) {
    return statement instanceof ThrowStmt thrown ? !loop.goesRound(thrown) : loop.isExit(statement);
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
        return ("on " + String.join(" or ", Exceptions.caughtBy(clause)) + " " + condition).strip();
      } else if (outer instanceof TryStmt && condition.isEmpty()) {
        condition = "when the attempt does not throw";
      }
      inner = outer;
    }
    return condition.isEmpty() ? "if it gets this far" : condition;
  }

  private void interrupts() {
    int before = evidence().facts().size();
    for (TryStmt guarded : Branches.within(loop.body(), TryStmt.class)) {
      boolean named = false;
      for (CatchClause clause : guarded.getCatchClauses()) {
        List<String> types = Exceptions.caughtBy(clause);
        List<String> own = types.stream().filter(BoundWords::isInterrupt).toList();
        if (!own.isEmpty()) {
          named |= own.contains("InterruptedException");
          note(Topic.INTERRUPT, String.join(" or ", own) + outcome(clause), clause, "");
        } else if (!named
            && (!isAftermath(guarded) || Calls.waitsIn(guarded.getTryBlock()))
            && (types.contains("Exception") || types.contains("Throwable"))) {
          note(
              Topic.INTERRUPT,
              "an interrupt or a cancellation, caught as " + types.get(0) + "," + outcome(clause),
              clause,
              "");
        }
      }
    }
    for (MethodCallExpr call : Branches.within(loop.body(), MethodCallExpr.class)) {
      if (BoundWords.ignoresInterrupts(call.getNameAsString())) {
        note(Topic.INTERRUPT, "this wait does not end on an interrupt", call);
      }
    }
    if (evidence().facts().size() == before) {
      note(
          Topic.INTERRUPT,
          "the loop catches neither; one that a call throws ends it",
          loop.statement(),
          "");
    }
  }

  private String outcome(CatchClause clause) {
    if (!loop.goesRound(clause)) {
      return " ends the loop";
    }
    boolean restores = Syntax.mentions(clause, "interrupt"::equals);
    boolean tests =
        Syntax.mentions(loop.statement(), name -> Names.property(name).equals("interrupted"));
    boolean sorts =
        Branches.within(clause, InstanceOfExpr.class).stream()
            .anyMatch(test -> BoundWords.isInterrupt(Code.typeOf(test)));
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
