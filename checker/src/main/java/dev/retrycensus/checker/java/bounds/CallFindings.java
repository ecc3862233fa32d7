package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * What a call does that gives shared retry code its values, or hands an operation to code with no
 * source.
 */
final class CallFindings {

  private CallFindings() {}

  /** {@code shared} works out the code that the call leads to, for a run that comes by a path. */
  static Findings of(
      List<SharedRetries.Way> ways,
      BiFunction<Construct, CallPath, Findings> shared,
      Predicate<String> isDependency) {
    List<Findings> all =
        ways.stream().map(way -> shared.apply(way.shared(), way.giver().path())).toList();
    Schedule schedule =
        Schedule.worstOfPaths(all.stream().flatMap(one -> one.schedule().stream()).toList());
    Findings first = all.get(0);
    Sharing.Giver giver = ways.get(0).giver();
    Node call = SharedRetries.nodeOf(giver);
    Evidence inside = all.stream().map(Findings::evidence).reduce(Evidence::plus).orElseThrow();
    // No witness resolves outside the tree, and the values of other calls are none of this one.
    List<Lead> leads =
        new ArrayList<>(
            inside.leads().stream()
                .filter(
                    lead ->
                        lead.citations().stream()
                            .noneMatch(cited -> isDependency.test(cited.path())))
                .map(Lead::builtIn)
                .toList());
    boolean isCapped =
        inside.leads().stream().anyMatch(lead -> lead.carrier() == Carrier.MAX_DELAY);
    boolean hasWindow =
        inside.leads().stream().anyMatch(lead -> lead.carrier() == Carrier.MAX_WINDOW);
    if (hasWindow && leads.stream().noneMatch(lead -> lead.carrier() == Carrier.MAX_WINDOW)) {
      leads.add(
          at(call, Carrier.MAX_WINDOW, "with this call's values, the attempts end at a deadline"));
    } else if (!hasWindow && schedule.attempts() instanceof Figure.Known attempts) {
      leads.removeIf(
          lead -> lead.carrier() == Carrier.MAX_ATTEMPTS || lead.carrier() == Carrier.CALLER);
      leads.add(
          at(
              call,
              Carrier.MAX_ATTEMPTS,
              "with this call's values, the attempts end after " + attempts.plain()));
    }
    if (isCapped
        && schedule.longestWaitMs() instanceof Figure.Known
        && leads.stream().noneMatch(lead -> lead.carrier() == Carrier.MAX_DELAY)) {
      leads.add(at(call, Carrier.MAX_DELAY, "with this call's values, the waits have a cap"));
    }
    return new Findings(
            new Evidence(leads, inside.facts(), inside.cautions()),
            Optional.of(all.size() == 1 ? first.schedule().orElse(schedule) : schedule),
            Optional.empty(),
            Optional.empty(),
            () -> story(first.story().get()),
            () -> all.size() == 1 ? first.runs().get() : Optional.empty(),
            () ->
                all.stream()
                    .flatMap(one -> one.retried().get().stream())
                    .distinct()
                    .sorted()
                    .toList(),
            () -> new Operation(giver.operation(), first.operation().get().retriesOn()),
            () -> all.stream().flatMap(one -> one.footprints().get().stream()).toList())
        .with(first.timeouts());
  }

  /** Only a person can tell which of its values is a bound. */
  static Findings outside(Node site, Tree tree) {
    boolean isCall = site instanceof MethodCallExpr;
    Schedule unknown =
        site instanceof AnnotationExpr annotation
            ? Schedule.unknown(
                "the code that repeats a method with @"
                    + annotation.getName().getIdentifier()
                    + " is not followed")
            : Schedule.withoutSourceOf(Calls.calledName(site));
    Optional<String> operation =
        isCall
            ? JavaProgram.pointOf(site).flatMap(call -> Sharing.operationAt(call, tree))
            : site.getParentNode()
                .filter(MethodDeclaration.class::isInstance)
                .map(method -> ((MethodDeclaration) method).getNameAsString());
    Lead own = at(site, Carrier.MAX_ATTEMPTS, "its values may limit the attempts").byNameAlone();
    return new Findings(
            new Evidence(List.of(own), List.of(), List.of()),
            Optional.of(unknown),
            () ->
                new Story(
                    new Suggestion(
                        Lifetime.IN_CYCLE, "a helper mostly counts afresh with each call"),
                    List.of()))
        .of(new Operation(operation.orElse(null), null));
  }

  /** Whether a repeat does harm is a question about this call's operation, and not the helper's. */
  private static Story story(Story ofHelper) {
    return new Story(ofHelper.lifetime(), ofHelper.facts());
  }

  private static Lead at(Node call, Carrier carrier, String reason) {
    return Lead.of(carrier, reason, List.of(call), Route.HERE)
        .citing(Citations.ofOutline(call).stream().toList());
  }
}
