package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.List;

/** Where the value of a site goes, and the clamps on its way. */
final class DelayBounds extends Search {
  private final Slice slice;

  private DelayBounds(Slice slice) {
    this.slice = slice;
  }

  static Evidence of(Slice slice) {
    DelayBounds search = new DelayBounds(slice);
    Clamps clamps =
        new Clamps("the value", slice::carries, code -> Syntax.contains(code, slice.site()));
    for (ValueFlow.Step step : slice.steps()) {
      List<Node> via = new ArrayList<>();
      for (ValueFlow.Step entry = step.entry(); entry != null; entry = entry.entry()) {
        via.add(entry.value());
      }
      clamps.at(step.value(), step.route(), via);
      if (step.entry() == null) {
        search.noteUse(step);
      }
      search.noteFormat(step);
    }
    search.offerFixedSteps();
    return search.evidence().plus(clamps.evidence());
  }

  private void noteUse(ValueFlow.Step step) {
    Expression value = step.value();
    Node user = Syntax.parent(value);
    Variable kept =
        Write.at(value).flatMap(Write::variable).filter(Variable::outlivesCall).orElse(null);
    if (kept != null) {
      use("is kept in " + kept.name(), value, step);
    }
    if (user instanceof ReturnStmt
        && step.route().hops() == 0
        && Branches.function(user).orElse(null) instanceof MethodDeclaration method) {
      use("is returned by " + method.getName(), user, step);
    } else if (user instanceof Expression call
        && call instanceof NodeWithArguments<?> taker
        && Syntax.argumentIndex(taker, value) >= 0) {
      if (slice.waits().stream().anyMatch(wait -> Code.isSame(wait.outermost().value(), call))) {
        use("is waited for", call, step);
      } else if (isHandedOver(call)) {
        use(
            "is handed to " + (call.isMethodCallExpr() ? "" : "new ") + Calls.calledName(call),
            call,
            step);
      }
    }
  }

  private boolean isHandedOver(Expression call) {
    return call instanceof MethodCallExpr method
        ? !Calls.makesText(method)
            && Write.at(method).isEmpty()
            && !JdkMethods.hasMethod(method.getNameAsString())
            && (!slice.carries(call) || Branches.isDiscarded(call))
        : !slice.carries(call);
  }

  /** Which forms of Retry-After a read accepts shows in how it parses the text. */
  private void noteFormat(ValueFlow.Step step) {
    Words name = Words.of(Calls.calledName(step.value()));
    if (slice.form() == Form.READ && name.first().equals("parse")) {
      boolean date = name.all().size() == 1 || name.has("date");
      if (date || TypeNames.isNumber(name.last())) {
        use("is parsed as a " + (date ? "date" : "number"), step.value(), step);
      }
    }
  }

  private void use(String what, Node code, ValueFlow.Step step) {
    note(Topic.USE, what + (step.route().byNameAlone() ? Route.DOUBT : ""), code);
  }

  /** A table, and a choice between fixed delays, can give no more than they hold. */
  private void offerFixedSteps() {
    Node site = slice.site();
    if (slice.form() == Form.STEP) {
      offer(
          Lead.of(
              Carrier.MAX_DELAY,
              "it picks one of the delays that it lists",
              List.of(site),
              Route.HERE));
    } else if (slice.form() == Form.TABLE && site instanceof Expression lookup) {
      Expression table =
          lookup instanceof MethodCallExpr call
              ? call.getScope().orElse(call)
              : Syntax.holder(lookup);
      offer(
          Lead.of(
                  Carrier.MAX_DELAY,
                  "it picks one of the delays of a table",
                  List.of(site),
                  Route.HERE)
              .limitedBy(table));
    }
  }
}
