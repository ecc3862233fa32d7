package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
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
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Conduits;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Carrier;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what caps a delay by holding its counter down, in the formula or where it grows. */
final class CounterClamps {
  private final Node site;
  private final CounterStory story;
  private final Inquiry inquiry;

  CounterClamps(Node site, CounterStory story, Inquiry inquiry) {
    this.site = site;
    this.story = story;
    this.inquiry = inquiry;
  }

  void offer() {
    for (CounterStory.Source source : story.sources()) {
      Expression mention = source.mention();
      String name = Syntax.nameOf(mention);
      List<Expression> uses = Variable.of(mention).map(Variable::mentions).orElse(List.of(mention));
      Predicate<Node> grows =
          code ->
              !Syntax.contains(code, site)
                  && Branches.within(code, Expression.class).stream()
                      .anyMatch(step -> increments(step, name));
      Clamps clamps =
          new Clamps(inquiry, name, value -> Syntax.mentions(value, name::equals), grows);
      for (Expression use : uses) {
        for (Expression value = use; value != null; value = arithmeticAround(value)) {
          Node statement = SiteNodes.statementOf(value);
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
                    || call.getNameAsString().matches("(get|set|increment|min).*"));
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
            Excerpts.ofGuard(choice, high));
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
          && isDelay(instead)
          && !Syntax.contains(instead, site)) {
        String reason = "past " + Code.text(order.big()) + " the delay is " + Code.text(instead);
        inquiry.offer(
            Lead.of(Carrier.MAX_DELAY, reason, code, Route.HERE)
                .onlyWhen(term.when())
                .limitedBy(instead));
      }
    }
  }

  /** A number, or a name that speaks of a ceiling; -1, 0 and null give up. */
  static boolean isDelay(Expression value) {
    Words name = Words.of(Syntax.nameOf(Syntax.holder(value)));
    return Constants.valueOf(value).orElse(0) > 1
        || name.has("max")
        || name.has("cap")
        || name.has("maximum");
  }

  private static boolean increments(Expression step, String counter) {
    if (step instanceof MethodCallExpr setter
        && !Conduits.getterFor(setter.getNameAsString()).isEmpty()) {
      return setter.getArguments().stream()
          .anyMatch(value -> value.isBinaryExpr() && Syntax.mentions(value, counter::equals));
    }
    return Writes.target(step)
        .flatMap(Variable::of)
        .filter(variable -> variable.name().equals(counter))
        .stream()
        .flatMap(variable -> Updates.increments(variable).stream())
        .anyMatch(increment -> Code.isSame(increment, step));
  }

  private static @Nullable Expression arithmeticAround(Expression value) {
    Node parent = Syntax.parent(value);
    boolean keeps =
        parent instanceof EnclosedExpr
            || parent instanceof CastExpr
            || (parent instanceof UnaryExpr unary && Updates.steps(unary))
            || (parent instanceof BinaryExpr sum && sum.getOperator().asString().matches("[-+]"))
            || (parent instanceof MethodCallExpr call
                && (call.getNameAsString().equals("max")
                    || Code.isSame(Syntax.holder(call), value)));
    return keeps ? (Expression) parent : null;
  }

  /** Whether the value stands in the site, or goes into a variable or an argument that does. */
  private boolean feedsSite(Expression value, String counter) {
    if (Syntax.contains(site, value)
        || story.sources().stream()
            .anyMatch(
                source -> source.route().hops() > 0 && Syntax.contains(value, source.mention()))) {
      return true;
    }
    String target =
        Branches.enclosing(value, outer -> !Writes.targetName(outer).isEmpty())
            .map(Writes::targetName)
            .orElse("");
    return target.equals(counter)
        || (Member.of(value).equals(Member.of(site)) && Syntax.mentions(site, target::equals))
        || story.sources().stream()
            .anyMatch(source -> Syntax.nameOf(source.mention()).equals(target));
  }
}
