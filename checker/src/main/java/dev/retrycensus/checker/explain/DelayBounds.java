package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.List;

/** The bounds on a value that the site computes or reads: a growth site's, or a server's advice. */
final class DelayBounds {
  private final Node site;
  private final Inquiry inquiry;

  DelayBounds(Node site, Inquiry inquiry) {
    this.site = site;
    this.inquiry = inquiry;
  }

  /** Follows the value, and offers the clamps on it. Returns the calls that wait for it. */
  List<Trail.Step> followValue() {
    List<Expression> origins = new ArrayList<>();
    if (site instanceof Expression value) {
      origins.add(value);
    } else {
      Branches.within(site, ReturnStmt.class)
          .forEach(exit -> exit.getExpression().ifPresent(origins::add));
      origins.addAll(Branches.within(site, AssignExpr.class));
    }
    List<Trail.Step> waits = new ArrayList<>();
    for (Expression origin : origins) {
      Trail trail = new Trail(origin, inquiry);
      Clamps clamps =
          new Clamps(inquiry, "the value", trail::carries, code -> Syntax.contains(code, site));
      for (Trail.Step step : trail.steps()) {
        List<Node> via = new ArrayList<>();
        for (Trail.Step entry = step.entry(); entry != null; entry = entry.entry()) {
          via.add(entry.value());
        }
        clamps.at(step.value(), step.route(), via);
      }
      waits.addAll(trail.waits());
    }
    return waits;
  }

  /** A table, and a choice between fixed delays, can give no more than they hold. */
  void offerFixedSteps(Form form) {
    if (form == Form.STEP) {
      inquiry.offer(
          Lead.of(
              Carrier.MAX_DELAY,
              "it picks one of the delays that it lists",
              List.of(site),
              Route.HERE));
    } else if (form == Form.TABLE) {
      Expression table =
          site instanceof ArrayAccessExpr element
              ? element.getName()
              : site instanceof MethodCallExpr call ? call.getScope().orElse(call) : null;
      Lead lead =
          Lead.of(
              Carrier.MAX_DELAY,
              "it picks one of the delays of a table",
              List.of(site),
              Route.HERE);
      inquiry.offer(table == null ? lead : lead.limitedBy(table));
    }
  }
}
