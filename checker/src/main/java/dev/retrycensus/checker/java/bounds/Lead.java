package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.registry.Carrier;
import java.util.List;

/**
 * A candidate bound before its witnesses have been resolved.
 *
 * @param when the conditions under which it holds, as code or in words
 * @param limits the expressions that give the bound its size
 */
record Lead(
    Carrier carrier,
    String reason,
    List<String> when,
    List<Citation> citations,
    List<Expression> limits,
    Route route) {

  /** One that cites each node, or else the smallest piece around it that can be cited. */
  static Lead of(Carrier carrier, String reason, List<? extends Node> code, Route route) {
    List<Citation> citations =
        code.stream().flatMap(node -> Citations.of(node).stream()).distinct().toList();
    return new Lead(carrier, reason, List.of(), citations, List.of(), route);
  }

  Lead onlyWhen(List<String> conditions) {
    return new Lead(carrier, reason, conditions, citations, limits, route);
  }

  Lead limitedBy(Expression limit) {
    return new Lead(carrier, reason, when, citations, List.of(limit), route);
  }
}
