package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fact;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayList;
import java.util.List;

/** One search around a site. It keeps what it finds to itself, and hands it over at the end. */
abstract class Search {
  private final List<Lead> leads = new ArrayList<>();
  private final List<Fact> facts = new ArrayList<>();
  private final List<Caution> cautions = new ArrayList<>();

  final Evidence evidence() {
    return new Evidence(List.copyOf(leads), List.copyOf(facts), List.copyOf(cautions));
  }

  final void offer(Lead lead) {
    leads.add(lead);
  }

  final void note(Fact.Topic topic, String text, Node code) {
    note(topic, text, code, Code.text(code));
  }

  final void note(Fact.Topic topic, String text, Node at, String code) {
    facts.add(new Fact(topic, text, Member.of(at).file().path(), Syntax.begin(at).line, code));
  }

  final void caution(Fault fault, String text, Node code) {
    cautions.add(fault.caution(text, Member.of(code).file().path(), Syntax.begin(code).line));
  }

  final void include(Evidence found) {
    leads.addAll(found.leads());
    facts.addAll(found.facts());
    cautions.addAll(found.cautions());
  }
}
