package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Guard;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One comparison of a guard, such as {@code attempt >= max}.
 *
 * @param via the code between the guard and the comparison, where that stands behind a flag or a
 *     call
 */
record LimitTest(Guard guard, Term term, List<Node> via, List<String> when, Route route) {

  /** The tests of a guard's own condition. */
  static List<LimitTest> of(Guard guard, Route route) {
    return Term.of(guard.condition(), guard.goesOn()).stream()
        .map(
            term -> new LimitTest(guard, term, List.of(), concat(guard.when(), term.when()), route))
        .toList();
  }

  /**
   * The tests that stand behind this one, where it is a flag or a method that answers yes or no.
   */
  List<LimitTest> behind() {
    Expression atom = term.atom();
    List<Expression> answers = new ArrayList<>();
    Program.variable(atom)
        .filter(flag -> flag.kind() == Variable.Kind.LOCAL)
        .ifPresent(flag -> answers.addAll(flag.values()));
    if (atom.isMethodCallExpr()) {
      Program.callees(atom).forEach(callee -> answers.addAll(Branches.results(callee)));
    }
    long agreeing =
        answers.stream()
            .filter(other -> !other.equals(new BooleanLiteralExpr(!term.holds())))
            .count();
    List<LimitTest> tests = new ArrayList<>();
    for (Expression answer : answers) {
      if (!(answer instanceof BooleanLiteralExpr literal)) {
        tests.addAll(within(answer, term.holds(), List.of(answer)));
      } else if (Branches.enclosing(answer, IfStmt.class::isInstance).orElse(null)
              instanceof IfStmt choice
          && atom.isMethodCallExpr()
          && (literal.getValue() != term.holds() || agreeing == 1)) {
        boolean side = Syntax.contains(choice.getThenStmt(), answer);
        Statement branch = side ? choice.getThenStmt() : choice.getElseStmt().orElse(choice);
        tests.addAll(
            within(
                choice.getCondition(),
                side == (literal.getValue() == term.holds()),
                Citations.ofGuard(choice, branch)));
      }
    }
    return tests;
  }

  /** What a witness cites for it. A guard with no code of its own is cited by the deciding term. */
  List<Node> code() {
    List<Node> own = new ArrayList<>();
    IfStmt exit = guard.exit();
    Statement stop = guard.stop();
    if (exit != null && stop != null) {
      own.addAll(Citations.ofGuard(exit, stop));
    }
    Optional.ofNullable(guard.call()).ifPresent(own::add);
    return concat(
        own.isEmpty() && Syntax.contains(guard.condition(), term.atom())
            ? List.of(term.atom())
            : own,
        via);
  }

  /** With more code to cite, less what is cited already. */
  LimitTest citing(List<? extends Node> more) {
    List<Node> cited = concat(code(), List.of(term.atom()));
    List<Node> fresh =
        more.stream()
            .filter(node -> cited.stream().noneMatch(code -> Syntax.contains(code, node)))
            .map(Node.class::cast)
            .toList();
    return new LimitTest(guard, term, concat(via, fresh), when, route);
  }

  private List<LimitTest> within(Expression condition, boolean value, List<Node> code) {
    boolean citedByTerm = via.isEmpty() && guard.exit() == null && guard.call() == null;
    List<Node> way = concat(citedByTerm ? List.of(term.atom()) : via, code);
    return Term.of(condition, value).stream()
        .map(inner -> new LimitTest(guard, inner, way, concat(when, inner.when()), route))
        .toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
