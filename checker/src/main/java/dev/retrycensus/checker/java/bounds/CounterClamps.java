package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Results;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Carrier;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what caps a delay by holding its counter down, in the formula or where it grows. */
final class CounterClamps extends Search {
  private final Node site;
  private final List<Counter.Source> sources;

  private CounterClamps(Node site, Counter counter) {
    this.site = site;
    this.sources = counter.sources();
  }

  static Evidence of(Node site, Counter counter) {
    CounterClamps search = new CounterClamps(site, counter);
    search.find();
    return search.evidence();
  }

  private void find() {
    for (Counter.Source source : sources) {
      Expression mention = source.mention();
      String name = Syntax.nameOf(mention);
      List<Expression> uses =
          Program.variable(mention).map(Variable::mentions).orElse(List.of(mention));
      Predicate<Node> grows =
          code ->
              !Syntax.contains(code, site)
                  && Branches.within(code, Expression.class).stream()
                      .anyMatch(step -> increments(step, name));
      Clamps clamps = new Clamps(name, value -> Syntax.mentions(value, name::equals), grows);
      for (Expression use : uses) {
        for (Expression value = use; value != null; value = arithmeticAround(value)) {
          Node statement = Branches.statementOf(value);
          if (Syntax.parent(statement) instanceof IfStmt choice) {
            if (!Syntax.contains(choice, site) && !givesUp(choice)) {
              clamps.at(value, source.route(), List.of());
            }
            offerBypass(choice, value);
          } else if (feedsSite(value, name)) {
            clamps.at(value, source.route(), List.of());
          }
          Expression tested = value;
          Branches.enclosing(
                  value,
                  outer ->
                      outer instanceof ConditionalExpr
                          && Syntax.contains(outer, site)
                          && !Code.isSame(outer, site))
              .ifPresent(choice -> offerBypass((ConditionalExpr) choice, tested));
        }
      }
      include(clamps.evidence());
    }
  }

  /** A guard that ends the retries is a limit on attempts, though it also stops the count. */
  static boolean givesUp(IfStmt choice) {
    boolean leaves =
        Branches.leaves(choice.getThenStmt())
            || choice.getElseStmt().filter(Branches::leaves).isPresent();
    return !onlyCounts(choice)
        || (leaves && !onlyCounts(choice.findRootNode()))
        || !Branches.within(choice, ThrowStmt.class).isEmpty();
  }

  /** Whether the code does nothing but read, write and log. */
  private static boolean onlyCounts(Node code) {
    return Branches.within(code, MethodCallExpr.class).stream()
        .allMatch(
            call ->
                Calls.makesText(call)
                    || BoundWords.isChore(call.getNameAsString())
                    || call.getNameAsString().startsWith("get"));
  }

  /** {@code if (attempt > 10) return MAX_DELAY;} before the formula, or beside it. */
  private void offerBypass(IfStmt choice, Expression counter) {
    for (boolean low : List.of(true, false)) {
      Statement high = Branches.taken(choice, !low).map(Branches::last).orElse(null);
      Optional<Expression> instead = Optional.empty();
      if (high instanceof ReturnStmt exit) {
        instead = exit.getExpression();
      } else if (high instanceof ExpressionStmt simple && Syntax.contains(choice, site)) {
        instead = simple.getExpression().toAssignExpr().map(AssignExpr::getValue);
      }
      if (high != null && instead.isPresent() && Member.of(choice).equals(Member.of(site))) {
        offerBypass(
            Term.of(choice.getCondition(), low),
            counter,
            instead.get(),
            Citations.ofGuard(choice, high));
      }
    }
  }

  private void offerBypass(ConditionalExpr choice, Expression counter) {
    boolean low = Syntax.contains(choice.getThenExpr(), site);
    offerBypass(
        Term.of(choice.getCondition(), low),
        counter,
        low ? choice.getElseExpr() : choice.getThenExpr(),
        List.of(choice));
  }

  private void offerBypass(
      List<Term> terms, Expression counter, Expression instead, List<Node> code) {
    for (Term term : terms) {
      Term.Order order = term.order().orElse(null);
      if (order != null
          && Code.isSame(order.small(), counter)
          && !Results.givesUp(instead)
          && !Syntax.mentions(instead, Syntax.nameOf(counter)::equals)
          && standsIn(instead)
          && !Syntax.contains(instead, site)) {
        String reason = "past " + Code.text(order.big()) + " the delay is " + Code.text(instead);
        offer(
            Lead.of(Carrier.MAX_DELAY, reason, code, Route.HERE)
                .onlyWhen(term.when())
                .limitedBy(instead));
      }
    }
  }

  private static boolean increments(Expression step, String counter) {
    if (step instanceof MethodCallExpr setter
        && !Names.getterFor(setter.getNameAsString()).isEmpty()) {
      return setter.getArguments().stream()
          .anyMatch(value -> value.isBinaryExpr() && Syntax.mentions(value, counter::equals));
    }
    return Write.at(step)
        .filter(
            write -> write.kind() == Write.Kind.UP && Syntax.nameOf(write.target()).equals(counter))
        .isPresent();
  }

  private static @Nullable Expression arithmeticAround(Expression value) {
    Node parent = Syntax.parent(value);
    boolean keeps =
        parent instanceof EnclosedExpr
            || parent instanceof CastExpr
            || (parent instanceof UnaryExpr unary && Syntax.steps(unary))
            || Syntax.isSum(parent)
            || (parent instanceof MethodCallExpr call
                && (call.getNameAsString().equals("max")
                    || Code.isSame(Syntax.holder(call), value)));
    return keeps ? (Expression) parent : null;
  }

  /** Whether the value stands in the site, or goes into a variable or an argument that does. */
  private boolean feedsSite(Expression value, String counter) {
    if (Syntax.contains(site, value)
        || sources.stream()
            .anyMatch(
                source -> source.route().hops() > 0 && Syntax.contains(value, source.mention()))) {
      return true;
    }
    String target =
        Branches.enclosing(value, outer -> Write.variableOf(outer).isPresent())
            .flatMap(Write::variableOf)
            .map(Variable::name)
            .orElse("");
    return target.equals(counter)
        || (Member.of(value).equals(Member.of(site)) && Syntax.mentions(site, target::equals))
        || sources.stream().anyMatch(source -> Syntax.nameOf(source.mention()).equals(target));
  }

  /**
   * Whether the value takes the place of the site's: it is not returned by a method that returns no
   * delay.
   */
  private boolean standsIn(Expression value) {
    if (!(site instanceof Expression growth)) {
      return true;
    }
    ValueFlow flow = ValueFlow.of(growth);
    return !flow.carriers().test(value)
        && (flow.returned() || !(Syntax.parent(value) instanceof ReturnStmt));
  }
}
