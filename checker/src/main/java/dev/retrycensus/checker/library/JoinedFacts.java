package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Timeouts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Joins the facts of several readings of one policy. */
public final class JoinedFacts {
  /** In the order of {@link Schedule#figures}. */
  static final List<String> FIGURES =
      List.of("the first wait", "the longest wait", "the number of attempts", "the total");

  private JoinedFacts() {}

  /** Each of the cases can happen: the worst figures, every caution, the limits that all have. */
  static PolicyFacts worst(Map<String, PolicyFacts> byCase) {
    List<PolicyFacts> all = List.copyOf(byCase.values());
    List<Schedule.Case> cases = new ArrayList<>();
    byCase.forEach((name, facts) -> cases.add(new Schedule.Case(name, facts.schedule())));
    return new PolicyFacts(
        Schedule.worstOf(cases),
        all.stream().flatMap(facts -> facts.cautions().stream()).toList(),
        all.stream()
            .flatMap(facts -> facts.limits().stream())
            .filter(limit -> all.stream().allMatch(facts -> counterpart(limit, facts).isPresent()))
            .toList(),
        all.get(0).lifetime(),
        all.get(0).lifetimeReason(),
        operationOf(all),
        timeoutsOf(all, Figure::worst));
  }

  /** As {@link #worst(Map)}, for cases that have no names. */
  public static PolicyFacts worst(List<PolicyFacts> all) {
    Map<String, PolicyFacts> byCase = new LinkedHashMap<>();
    all.forEach(facts -> byCase.put("case " + byCase.size(), facts));
    return worst(byCase);
  }

  /** Only one of the readings is right: what they agree on. */
  static PolicyFacts agreed(List<PolicyFacts> all, String question) {
    PolicyFacts first = all.get(0);
    return new PolicyFacts(
        agreedSchedule(all.stream().map(PolicyFacts::schedule).toList(), question),
        first.cautions().stream()
            .filter(caution -> all.stream().allMatch(facts -> shares(caution, facts)))
            .toList(),
        first.limits().stream().flatMap(limit -> agreedLimit(limit, all).stream()).toList(),
        first.lifetime(),
        first.lifetimeReason(),
        all.stream().map(PolicyFacts::operation).distinct().count() == 1
            ? first.operation()
            : Operation.UNKNOWN,
        timeoutsOf(all, (one, other) -> one.equals(other) ? one : Figure.UNKNOWN));
  }

  /** What any of them retries. */
  private static Operation operationOf(List<PolicyFacts> all) {
    List<String> names = new ArrayList<>();
    for (PolicyFacts facts : all) {
      List<String> own = facts.operation().retriesOn();
      if (own == null) {
        return Operation.UNKNOWN;
      }
      names.addAll(own);
    }
    return new Operation(null, names);
  }

  private static Timeouts timeoutsOf(List<PolicyFacts> all, BinaryOperator<Figure> join) {
    return all.stream()
        .map(PolicyFacts::timeouts)
        .reduce(
            (one, other) ->
                new Timeouts(
                    join.apply(one.attemptMs(), other.attemptMs()),
                    join.apply(one.deadlineMs(), other.deadlineMs()),
                    one.cutsAttempt() && other.cutsAttempt()))
        .orElseThrow();
  }

  private static Schedule agreedSchedule(List<Schedule> all, String question) {
    Schedule first = all.get(0);
    List<String> lacks = new ArrayList<>();
    all.forEach(schedule -> lacks.addAll(schedule.lacks()));
    List<Figure> figures = new ArrayList<>(first.figures());
    for (int i = 0; i < figures.size(); i++) {
      for (Schedule other : all) {
        if (!other.figures().get(i).equals(first.figures().get(i))) {
          figures.set(i, Figure.UNKNOWN);
          lacks.add(FIGURES.get(i) + " depends on " + question);
        }
      }
    }
    boolean sameJitter = all.stream().allMatch(one -> Objects.equals(one.jitter(), first.jitter()));
    return new Schedule(
        figures.get(0),
        figures.get(1),
        figures.get(2),
        figures.get(3),
        sameJitter ? first.jitter() : null,
        first.restsOn().stream()
            .filter(input -> all.stream().allMatch(other -> other.restsOn().contains(input)))
            .toList(),
        lacks,
        List.of());
  }

  private static boolean shares(Caution caution, PolicyFacts facts) {
    return facts.cautions().stream()
        .anyMatch(other -> other.kind() == caution.kind() && other.line() == caution.line());
  }

  private static Optional<Limit> agreedLimit(Limit limit, List<PolicyFacts> all) {
    List<Limit> same =
        all.stream()
            .flatMap(facts -> counterpart(limit, facts).stream())
            .filter(other -> other.origin().equals(limit.origin()))
            .toList();
    String reason =
        same.stream().map(Limit::reason).distinct().collect(Collectors.joining("; or "));
    return same.size() < all.size()
        ? Optional.empty()
        : Optional.of(new Limit(limit.carrier(), reason, limit.when(), limit.origin()));
  }

  private static Optional<Limit> counterpart(Limit limit, PolicyFacts facts) {
    return facts.limits().stream().filter(other -> other.carrier() == limit.carrier()).findFirst();
  }
}
