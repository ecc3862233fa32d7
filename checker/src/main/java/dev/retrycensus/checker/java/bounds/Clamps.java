package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Results;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the code that keeps a value below a limit: a {@code min}, an {@code if} or a ternary. */
final class Clamps extends Search {

  private final String subject;
  private final Predicate<Expression> carries;
  private final Predicate<Node> grows;

  /**
   * For one value.
   *
   * @param subject what it is called in a reason: "the delay"
   * @param carries whether an expression has the value, or one made from it
   * @param grows whether a piece of code holds what makes the value larger
   */
  Clamps(String subject, Predicate<Expression> carries, Predicate<Node> grows) {
    this.subject = subject;
    this.carries = carries;
    this.grows = grows;
  }

  /** Offers the clamp, if any, that takes or tests this very expression. */
  void at(Expression value, Route route, List<Node> via) {
    if (Syntax.parent(value) instanceof MethodCallExpr call
        && Syntax.argumentIndex(call, value) >= 0) {
      inCall(call, value, route, via);
    }
    Expression condition = Syntax.largestAround(value);
    Node test =
        Branches.enclosing(
                value,
                n ->
                    n instanceof ConditionalExpr choice
                        && Syntax.contains(choice.getCondition(), value))
            .orElse(Syntax.parent(condition));
    if (test instanceof NodeWithCondition<?> choice && !Syntax.isLoop(test)) {
      for (boolean low : List.of(true, false)) {
        for (Term term : Term.of(choice.getCondition(), low)) {
          Stream.concat(term.order().stream(), term.inequality().stream())
              .filter(order -> Code.isSame(order.small(), value) && isLimit(order.big()))
              .forEach(order -> inTest(test, low, term, order, route, via));
        }
      }
    }
  }

  private void inCall(MethodCallExpr taker, Expression value, Route route, List<Node> via) {
    String name = taker.getNameAsString();
    List<Expression> others =
        taker.getArguments().stream().filter(a -> !Code.isSame(a, value)).toList();
    if (others.isEmpty()) {
      return;
    }
    // Collections.min(List.of(a, b)), Stream.of(a, b).min(...)
    MethodCallExpr call =
        PassThroughCalls.makesList(name) && Syntax.parent(taker) instanceof MethodCallExpr outer
            ? outer
            : taker;
    name = call.getNameAsString();
    boolean range = PassThroughCalls.clampsToRange(name) && Syntax.argumentIndex(call, value) == 0;
    Expression limit =
        range
            ? others.get(others.size() - 1)
            : others.stream()
                .min(
                    Comparator.comparingDouble(
                        other -> Program.number(other).orElse(Double.MAX_VALUE)))
                .orElseThrow();
    if ((PassThroughCalls.takesLeast(name) || range) && isLimit(limit)) {
      if (!isDiscarded(call)) {
        offerClamp(
            name + " holds " + subject + " to ", limit, cited(call), switches(call), route, via);
      }
    } else if (name.equals("max") && BoundWords.isCeiling(Syntax.nameOf(Syntax.holder(limit)))) {
      caution(
          Fault.LIMIT_WITHOUT_EFFECT,
          "max makes " + Code.text(limit) + " a floor, not a ceiling",
          call);
    }
  }

  /** What stands in one expression with the growth is held by the site's id already. */
  private List<Node> cited(Expression clamp) {
    return List.of(grows.test(Syntax.largestAround(clamp)) ? clamp : Citations.ofClamp(clamp));
  }

  private static boolean isDiscarded(MethodCallExpr call) {
    return Branches.isDiscarded(call)
        || (Syntax.parent(Syntax.dressed(call)) instanceof MethodCallExpr outer
            && Calls.makesText(outer));
  }

  /** The conditions of the branches that hold the clamp, but not the growth. */
  private List<String> switches(Node clamp) {
    List<String> when = new ArrayList<>();
    Node inner = clamp;
    for (Node outer = Syntax.parent(inner);
        outer != null && !grows.test(inner);
        outer = Syntax.parent(inner)) {
      if (outer instanceof IfStmt choice
          && inner instanceof Statement
          && isSkippable(choice, inner)) {
        when.add(0, Term.spell(choice.getCondition(), Code.isSame(choice.getThenStmt(), inner)));
      }
      inner = outer;
    }
    return when;
  }

  /** Whether the value is used further on, and so goes unclamped when the branch is not taken. */
  private boolean isSkippable(IfStmt choice, Node branch) {
    return Branches.within(choice.findRootNode(), NameExpr.class).stream()
        .filter(
            use ->
                !Syntax.contains(branch, use)
                    && Syntax.begin(use).isAfter(Syntax.end(choice.getCondition())))
        .anyMatch(carries);
  }

  /** {@code low} is the value of the condition while the tested value is below the limit. */
  private void inTest(
      Node test, boolean low, Term term, Term.Order order, Route route, List<Node> via) {
    Expression limit = order.big();
    boolean mustStop = term.order().isEmpty();
    if (test instanceof ConditionalExpr choice && !mustStop) {
      Expression high = low ? choice.getElseExpr() : choice.getThenExpr();
      if (!carries.test(high) && !grows.test(high)) {
        offerClamp(
            "a ternary holds " + subject + " to ", limit, cited(choice), term.when(), route, via);
      }
    } else if (test instanceof IfStmt choice) {
      Optional<Statement> high = Branches.taken(choice, !low);
      boolean gated =
          (Branches.taken(choice, low).filter(grows).isPresent() || growsAfter(choice, !low))
              && high.filter(grows).isEmpty();
      if (high.filter(branch -> replaces(branch, order.small())).isPresent() && !mustStop) {
        offerClamp(
            "an if holds " + subject + " to ",
            limit,
            Citations.ofGuard(choice, high.get()),
            term.when(),
            route,
            via);
      } else if (gated) {
        Statement branch = high.orElse(choice.getThenStmt());
        offerClamp(
            subject + " stops growing at ",
            limit,
            Citations.ofGuard(choice, branch),
            term.when(),
            route,
            via);
      }
    }
  }

  /** {@code if (n == LIMIT) return; n++;} */
  private boolean growsAfter(IfStmt choice, boolean high) {
    return high
        && Branches.last(choice.getThenStmt()).isReturnStmt()
        && choice.getParentNode().filter(grows).isPresent()
        && !grows.test(choice);
  }

  /** Whether the branch puts another amount in the place of the value, or gives up. */
  private boolean replaces(Statement branch, Expression tested) {
    Statement last = Branches.last(branch);
    if (last instanceof ReturnStmt exit && exit.getExpression().filter(this::isLimit).isPresent()) {
      return Branches.function(exit).stream()
          .flatMap(function -> Branches.results(function).stream())
          .anyMatch(carries.or(grows));
    }
    return Write.in(branch).stream()
        .filter(write -> Syntax.mentions(tested, Syntax.nameOf(write.target())::equals))
        .anyMatch(
            write ->
                write.kind() == Write.Kind.SET && isLimit(Objects.requireNonNull(write.value())));
  }

  /** A test against zero asks whether there is a value at all, or whether it has wrapped. */
  private boolean isLimit(Expression limit) {
    return !carries.test(limit)
        && !Results.givesUp(limit)
        && !Syntax.nameOf(limit).equals("ZERO")
        && !Clocks.passes(limit);
  }

  private void offerClamp(
      String how,
      Expression limit,
      List<? extends Node> code,
      List<String> when,
      Route route,
      List<Node> via) {
    if (Program.isEndless(limit)) {
      note(Topic.CAUTION, "this only keeps " + subject + " within its type", code.get(0));
      return;
    }
    List<Node> cited = new ArrayList<>(code);
    cited.addAll(via);
    boolean deadline =
        Clocks.runsOut(limit)
            || (code.get(0) instanceof IfStmt choice
                && Syntax.mentions(choice.getCondition(), Names::isClock));
    if (deadline) {
      // Cutting the last wait short stops nothing by itself, so this comes after any real check.
      List<String> conditions = new ArrayList<>(when);
      conditions.add("other code stops the retries there");
      offer(
          Lead.of(Carrier.MAX_WINDOW, "no wait runs past the deadline", cited, route.last())
              .onlyWhen(conditions));
    } else {
      offer(
          Lead.of(Carrier.MAX_DELAY, how + Code.text(Syntax.bare(limit)), cited, route)
              .onlyWhen(when)
              .limitedBy(limit));
    }
  }
}
