package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.words.TypeNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The one object of a backoff class to run with.
 *
 * @param made where it is made and configured
 * @param type the class whose code the runs go through
 * @param isUse whether a call into that class is one on this object
 * @param standsIn whether it may be taken for an object of its class that a run has not seen made
 */
public record Policy(Point made, Type type, Predicate<Span> isUse, boolean standsIn) {

  /** The calls that it flows to count as its uses too. */
  public static Policy of(Tree tree, Point made, Type type, Predicate<Span> isNearUse) {
    List<Span> uses = Flows.invocationsOf(tree, made).stream().map(Point::span).toList();
    return new Policy(made, type, isNearUse.or(uses::contains), true);
  }

  /** For wherever its class is used. Only runs that see it get there count. */
  public Policy anywhere() {
    return new Policy(made, type, use -> true, false);
  }

  /** Whether a repetition is in sight of each call that asks it for an answer, or has it wait. */
  public boolean isOnlyUsedInSight(Tree tree) {
    return Flows.invocationsOf(tree, made).stream()
        .filter(
            use ->
                ((Instruction.Call) use.instruction())
                    .callee().targets().stream()
                        .anyMatch(
                            method ->
                                TypeNames.isAmount(method.resultType())
                                    || (method.hasBody() && tree.effects().of(method).waits())))
        .flatMap(
            use ->
                Repetitions.of(tree, new Site(Site.Kind.USE, use.span(), use, null), any -> true)
                    .stream())
        .noneMatch(one -> one.kind() == Repetition.Kind.UNSEEN);
  }

  /** One site for each retry that makes calls on it, or that is its own. */
  public List<Site> repeatedUses(Tree tree) {
    Map<Object, Site> found = new LinkedHashMap<>();
    for (Point use : Flows.invocationsOf(tree, made)) {
      Site site = new Site(Site.Kind.USE, use.span(), use, null);
      Repetitions.of(tree, site, any -> true).stream()
          .filter(one -> one.kind() != Repetition.Kind.UNSEEN)
          .forEach(one -> found.putIfAbsent(one.loop() == null ? one.root() : one.loop(), site));
    }
    for (Procedure method : type.methods(any -> true)) {
      method.body().loops().stream()
          .filter(loop -> tree.effects().isRetry(loop, method.body()))
          .forEach(
              loop ->
                  found.putIfAbsent(
                      loop,
                      new Site(
                          Site.Kind.LOOP, loop.span(), new Point(method, loop.header(), 0), null)));
    }
    return found.values().stream().distinct().toList();
  }
}
