package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.flow.Syntax;
import java.util.ArrayList;
import java.util.List;

/** What a guard leads to, and the code on the way there. */
record Reading(Guard guard, Term term, List<Node> via, List<String> when, Route route) {
  /** With more code to cite, less what is cited already. */
  Reading through(List<? extends Node> more) {
    List<Node> cited = new ArrayList<>(guard.code());
    cited.addAll(via);
    cited.add(term.atom());
    List<Node> all = new ArrayList<>(via);
    more.stream()
        .filter(node -> cited.stream().noneMatch(code -> Syntax.contains(code, node)))
        .forEach(all::add);
    return new Reading(guard, term, all, when, route);
  }
}
