package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.registry.Carrier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A candidate bound before runs have confirmed it.
 *
 * @param when the conditions under which it holds, as code or in words
 * @param limits the expressions that give the bound its size
 * @param place the first piece of code that it cites
 * @param test for a guard, what must hold for there to be another attempt
 */
record Lead(
    Carrier carrier,
    String reason,
    List<String> when,
    List<Citation> citations,
    List<Expression> limits,
    Route route,
    @Nullable Node place,
    @Nullable Term test) {

  /** One that cites each node, or else the smallest piece around it that can be cited. */
  static Lead of(Carrier carrier, String reason, List<? extends Node> code, Route route) {
    List<Citation> citations =
        code.stream().flatMap(node -> Citations.of(node).stream()).distinct().toList();
    return new Lead(
        carrier,
        reason,
        List.of(),
        citations,
        List.of(),
        route,
        code.isEmpty() ? null : code.get(0),
        null);
  }

  Lead onlyWhen(List<String> conditions) {
    return new Lead(carrier, reason, conditions, citations, limits, route, place, test);
  }

  Lead limitedBy(Expression limit) {
    return new Lead(carrier, reason, when, citations, List.of(limit), route, place, test);
  }

  Lead citing(List<Citation> settings) {
    return new Lead(carrier, reason, when, settings, limits, route, place, test);
  }

  Lead byNameAlone() {
    return new Lead(carrier, reason, when, citations, limits, route.byName(), place, test);
  }

  Lead testing(Term term) {
    return new Lead(carrier, reason, when, citations, limits, route, place, term);
  }

  /**
   * As a bound of a policy whose class holds it. Only a constant gives it its size for every
   * object.
   */
  Lead builtIn() {
    return new Lead(
        carrier,
        "in the policy, " + reason,
        when,
        citations,
        limits.stream().filter(Program::isConstant).toList(),
        route,
        place,
        test);
  }
}
