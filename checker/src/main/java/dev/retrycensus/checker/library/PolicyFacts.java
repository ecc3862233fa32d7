package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.registry.Lifetime;
import java.util.List;
import java.util.Optional;

/**
 * What a library makes of one policy.
 *
 * @param limits only those that hold; one that is written and void is a caution
 * @param lifetime that which the library gives its counter; empty where its user decides
 */
public record PolicyFacts(
    Schedule schedule,
    List<Caution> cautions,
    List<Limit> limits,
    Optional<Lifetime> lifetime,
    String lifetimeReason,
    Operation operation,
    Timeouts timeouts) {
  static final String USER_KEEPS_COUNT = "it depends on who keeps the count for this policy";

  public PolicyFacts {
    cautions = cautions.stream().distinct().toList();
    limits = limits.stream().distinct().toList();
  }

  public static PolicyFacts unknown(String reason) {
    return unknown(reason, List.of());
  }

  static PolicyFacts unknown(String reason, List<Caution> cautions) {
    return new PolicyFacts(
        Schedule.unknown(reason),
        cautions,
        List.of(),
        Optional.empty(),
        USER_KEEPS_COUNT,
        Operation.UNKNOWN,
        Timeouts.UNKNOWN);
  }
}
