package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.RetryRuns;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Carrier;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds each lead against runs of the retry. One that they do not obey is no bound, and gets a
 * caution.
 */
final class Confirmation extends Search {

  private final List<Lead> leads;

  private Confirmation(List<Lead> leads) {
    this.leads = leads;
  }

  /** The evidence without the leads that are shown not to hold. */
  static Evidence of(Evidence found, RetryRuns runs) {
    Confirmation check = new Confirmation(found.leads());
    List<Lead> clamps =
        found.leads().stream()
            .filter(
                lead ->
                    lead.test() == null
                        && lead.carrier() == Carrier.MAX_DELAY
                        && lead.when().isEmpty()
                        && lead.place() != null
                        && runs.trials().covers(new NodeSpan(lead.place())))
            .toList();
    boolean outgrown = !clamps.isEmpty() && runs.trials().outgrowsClamps(check.tests(null));
    for (Lead lead : found.leads()) {
      Term test = lead.test();
      if (outgrown && clamps.contains(lead)) {
        check.caution(
            Fault.LIMIT_WITHOUT_EFFECT,
            "the waits grow past this clamp",
            Objects.requireNonNull(lead.place()));
      } else if (test != null
          && test.atom().isBinaryExpr()
          && !changesElsewhere(test.atom(), runs)
          && runs.trials().disobeys(Scenarios.testOf(test), check.tests(test))) {
        // Where another limit ends the retry first, a test that never fails does no harm.
        if (runs.schedule().attempts().equals(Figure.NO_LIMIT_SEEN)) {
          check.caution(
              Fault.LIMIT_WITHOUT_EFFECT,
              "the retry never fails the test " + Term.spell(test.atom(), test.holds()),
              test.atom());
        }
      } else if (test == null
          || lead.carrier() != Carrier.MAX_ATTEMPTS
          || !runs.trials().outlastsLimit()) {
        check.offer(lead);
      }
    }
    if (check.evidence().leads().stream().allMatch(lead -> lead.carrier() == Carrier.MAX_DELAY)
        && !runs.trials().outlastsLimit()) {
      runs.end()
          .filter(
              end ->
                  found.leads().stream()
                      .noneMatch(
                          lead ->
                              lead.place() != null
                                  && new NodeSpan(lead.place()).contains(end.test())))
          .ifPresent(check::offerEnd);
    }
    return new Evidence(List.of(), found.facts(), found.cautions()).plus(check.evidence());
  }

  /** The runs show what ends them, in whatever spelling. */
  private void offerEnd(RetryRuns.End end) {
    offer(
        Lead.of(
            end.readsClock() ? Carrier.MAX_WINDOW : Carrier.MAX_ATTEMPTS,
            "the runs end at the test " + end.test().text(),
            List.of(NodeSpan.nodeOf(end.test())),
            Route.HERE));
  }

  /** The tests of the leads, but for one. */
  private List<RetryRuns.Test> tests(@Nullable Term but) {
    return leads.stream()
        .map(Lead::test)
        .filter(test -> test != null && (but == null || !Code.isSame(test.atom(), but.atom())))
        .map(Scenarios::testOf)
        .toList();
  }

  /** Whether the test reads a field that code outside the runs moves, such as a cached time. */
  private static boolean changesElsewhere(Expression test, RetryRuns runs) {
    return Syntax.mentionsVariable(
        test,
        variable ->
            variable.outlivesCall()
                && variable.writes().stream()
                    .anyMatch(
                        write ->
                            (write.kind() != Write.Kind.SET || Names.isClock(variable.name()))
                                && !runs.trials().covers(new NodeSpan(write.code()))));
  }
}
