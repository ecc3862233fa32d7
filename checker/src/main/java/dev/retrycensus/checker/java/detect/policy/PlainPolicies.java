package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Finds the policies with no growth, and the clients, of one file. A template, its count and its
 * backoff may stand in three statements or three methods, and are one site.
 */
final class PlainPolicies {
  private record Use(Expression node, Form form, LibrarySteps steps) {}

  private PlainPolicies() {}

  /**
   * @param plain the nodes that a rule names as fixed or as a client, in source order
   * @param growing the file's sites of a library's growing policy
   */
  static List<Match> among(List<Expression> plain, List<Expression> growing) {
    List<LibrarySteps> kept = new ArrayList<>(growing.stream().map(LibrarySteps::of).toList());
    List<Use> uses =
        plain.stream()
            .map(
                node ->
                    new Use(node, LibraryUses.formOf(node).orElseThrow(), LibrarySteps.of(node)))
            .toList();
    IdentityHashMap<Use, Long> reach = new IdentityHashMap<>();
    uses.forEach(use -> reach.put(use, plain.stream().filter(use.steps()::includes).count()));
    List<Match> matches = new ArrayList<>();
    // Of those that take each other in, a policy comes before its client, and a whole before its
    // part.
    Comparator<Use> order =
        Comparator.comparing((Use use) -> -reach.getOrDefault(use, 0L))
            .thenComparing(Use::form)
            .thenComparing(use -> isPart(use.node()));
    for (Use use : uses.stream().sorted(order).toList()) {
      // A whole policy that also goes elsewhere is more than a part of the other.
      if (kept.stream()
          .noneMatch(
              steps ->
                  steps.includes(use.node())
                      && (isPart(use.node()) || use.steps().reaches(steps)))) {
        kept.add(use.steps());
        matches.add(match(use));
      }
    }
    return matches;
  }

  private static boolean isPart(Expression node) {
    return LibraryUses.rulesOf(node).stream().allMatch(rule -> rule.isPart() || rule.grows());
  }

  private static Match match(Use use) {
    Expression node = use.node();
    Chain chain = Chain.around(node);
    boolean isClient = use.form() == Form.CLIENT;
    boolean isLink =
        LibraryUses.rulesOf(node).stream()
            .anyMatch(
                rule ->
                    rule.kind() == LibraryRule.Kind.CALL || rule.kind() == LibraryRule.Kind.PUT);
    // The rest of a client's builder, or of a reactive chain, must be free to change.
    String code =
        isLink && node instanceof MethodCallExpr link
            ? Chain.codeOfLink(link)
            : isLink ? Code.text(node) : isClient ? chain.codeOfRetries(node) : chain.code();
    boolean isTuned =
        use.steps().all().stream()
            .anyMatch(
                step ->
                    step instanceof Expression option
                        && (option.isMethodCallExpr() || Uses.pairAt(option).isPresent())
                        && Names.speaksOfRetry(Uses.stepName(option)));
    return new Match(
        use.form(),
        node,
        Match.anchor(node),
        chain.extent(),
        code,
        !isClient || isTuned,
        isClient && use.steps().isSwitchedOff() ? Rule.SWITCHED_OFF : null);
  }
}
