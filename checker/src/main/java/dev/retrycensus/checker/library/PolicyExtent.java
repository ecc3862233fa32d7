package dev.retrycensus.checker.library;

import dev.retrycensus.checker.library.Formula.Signature;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which rule speaks for the calls of a {@link PolicyUse}, and which of them make up its one policy.
 */
public final class PolicyExtent {
  private final List<Call> calls;
  private final LibraryRule rule;
  private final Formula formula;
  private final int from;
  private final int to;

  private PolicyExtent(PolicyUse use, LibraryRule rule) {
    this.calls = use.calls();
    this.rule = rule;
    this.formula = Formulas.named(rule.formula());
    int own = use.own();
    List<Integer> twins =
        IntStream.range(0, calls.size())
            .filter(i -> formula.first(Formula.MayRepeat.class).isPresent())
            .filter(i -> calls.get(i).rules().contains(rule))
            .boxed()
            .toList();
    from =
        twins.stream().anyMatch(i -> i < own)
            ? own
            : IntStream.rangeClosed(0, own)
                .filter(i -> CallValues.isBoundary(formula, calls.get(i), true))
                .max()
                .orElse(0);
    to =
        IntStream.range(own + 1, calls.size())
            .filter(i -> twins.contains(i) || CallValues.isBoundary(formula, calls.get(i), false))
            .findFirst()
            .orElse(calls.size());
  }

  /**
   * Empty if no formula knows the overload. Two libraries may share a method's name, and a file may
   * import both.
   */
  public static Optional<PolicyExtent> of(PolicyUse use) {
    Call own = use.calls().get(use.own());
    return own.rules().stream()
        .filter(rule -> sets(rule, own))
        .max(
            Comparator.comparing(
                rule -> use.calls().stream().filter(call -> sets(rule, call)).count()))
        .map(rule -> new PolicyExtent(use, rule));
  }

  /** Whether the call may mean something to a policy that one of these rules names. */
  public static boolean reads(List<LibraryRule> rules, Call call) {
    return signatures(rules).anyMatch(signature -> CallValues.mayBe(signature, call));
  }

  /** Whether such a policy takes a value from this argument of the call. */
  public static boolean takes(List<LibraryRule> rules, Call call, int argument) {
    return signatures(rules)
        .filter(
            signature ->
                CallValues.mayBe(signature, call) && argument < signature.parameters().size())
        .anyMatch(signature -> !signature.parameters().get(argument).variable().equals("_"));
  }

  public static boolean namesFailures(List<LibraryRule> rules, Call call) {
    return rules.stream()
        .flatMap(rule -> Formulas.named(rule.formula()).all(Formula.RetriesOn.class).stream())
        .anyMatch(on -> CallValues.mayBe(on.call(), call));
  }

  /** Whether the setters of such a policy return a copy. */
  public static boolean isImmutable(List<LibraryRule> rules) {
    return rules.stream()
        .allMatch(
            rule -> Formulas.named(rule.formula()).first(Formula.Immutable.class).isPresent());
  }

  /** Whether the call at this index, which has a rule of its own, is a part of this policy. */
  public boolean includes(int index) {
    Call call = calls.get(index);
    boolean isOfLibrary =
        call.rules().stream().anyMatch(other -> other.library().equals(rule.library()));
    // A bare method name, such as builder, is no sign that another library's call is meant.
    return contains(index)
        && signatures(List.of(rule))
            .filter(signature -> CallValues.mayBe(signature, call))
            .anyMatch(
                signature ->
                    isOfLibrary
                        || !signature.qualifier().isEmpty()
                        || Character.isUpperCase(call.name().charAt(0)));
  }

  LibraryRule rule() {
    return rule;
  }

  Formula formula() {
    return formula;
  }

  boolean contains(int index) {
    return from <= index && index < to;
  }

  /** What the call at this index may be to the policy; none if it is nothing to it. */
  List<Signature> overloadsAt(int index) {
    Call call = calls.get(index);
    List<Signature> around =
        formula.all(Formula.Around.class).stream()
            .map(Formula.Around::call)
            .filter(signature -> call.precedes() && CallValues.mayBe(signature, call))
            .toList();
    return !around.isEmpty() || !contains(index) ? around : CallValues.overloads(formula, call);
  }

  private static boolean sets(LibraryRule rule, Call call) {
    return !CallValues.overloads(Formulas.named(rule.formula()), call).isEmpty();
  }

  private static Stream<Signature> signatures(List<LibraryRule> rules) {
    return rules.stream()
        .flatMap(rule -> Formulas.named(rule.formula()).statements().stream())
        .flatMap(
            statement ->
                statement instanceof Formula.AboutCall about
                    ? Stream.of(about.call())
                    : Stream.empty());
  }
}
