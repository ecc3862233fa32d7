package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.eval.Forecaster;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Declarations;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** The search around one site: the means to follow names, and what has been found so far. */
final class Inquiry {
  private final Declarations declarations;
  private final Callers callers;
  private final Forecaster forecaster;
  private final List<Lead> leads = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();

  Inquiry(Declarations declarations, Callers callers, Forecaster forecaster) {
    this.declarations = declarations;
    this.callers = callers;
    this.forecaster = forecaster;
  }

  /** A search on the side, whose results stay apart. */
  Inquiry aside() {
    return new Inquiry(declarations, callers, forecaster);
  }

  Declarations declarations() {
    return declarations;
  }

  Forecaster forecaster() {
    return forecaster;
  }

  Callers.Found callersOf(CallableDeclaration<?> callee) {
    return callers.of(callee);
  }

  /** Visits each call of the method that holds the node, if the route may go on. */
  void forEachCaller(Node node, Route route, BiConsumer<Node, Route> visit) {
    if (route.goesOn()
        && Branches.enclosing(node, CallableDeclaration.class::isInstance).orElse(null)
            instanceof CallableDeclaration<?> callee) {
      Callers.Found found = callers.of(callee);
      if (!found.complete() && !callee.hasParentNode()) {
        note(
            Topic.CAUTION,
            "not every caller of " + callee.getName() + " was read",
            callee.getName(),
            "");
      }
      found.calls().forEach(call -> visit.accept(call.node(), route.through(call, found)));
    }
  }

  void offer(Lead lead) {
    leads.add(lead);
  }

  void note(Topic topic, String text, Node code) {
    note(topic, text, code, Code.text(code));
  }

  void note(Topic topic, String text, Node at, String code) {
    facts.add(new Fact(topic, text, Member.of(at).file().path(), Syntax.begin(at).line, code));
  }

  void note(Fact fact) {
    facts.add(fact);
  }

  List<Lead> leads() {
    return List.copyOf(leads);
  }

  List<Fact> facts() {
    return List.copyOf(facts);
  }
}
