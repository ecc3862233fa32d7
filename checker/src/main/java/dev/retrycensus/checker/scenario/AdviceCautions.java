package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.words.Units;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What the probes show to be wrong with a reader of Retry-After. */
final class AdviceCautions {
  private AdviceCautions() {}

  static List<Caution> of(Map<Probe, Reaction> reactions, Span site) {
    Map<Fault, String> found = new EnumMap<>(Fault.class);
    reactions.forEach(
        (probe, reaction) ->
            probe
                .modelWait()
                .ifPresent(
                    asked -> {
                      double askedMs = Units.millis(asked);
                      String advice =
                          switch (probe) {
                            case DATE_FUTURE -> "a date " + Units.formatMillis(askedMs) + " ahead";
                            case DATE_PAST -> "a date in the past";
                            default -> "a Retry-After of " + asked.toSeconds();
                          };
                      Double least = reaction.leastMs();
                      Double most = reaction.mostMs();
                      if (reaction.outcome() != Outcome.UNKNOWN && !reaction.fault().isEmpty()) {
                        found.putIfAbsent(
                            Fault.ADVICE_THROWS,
                            advice
                                + " makes it throw "
                                + reaction.fault().replaceFirst("(?s): .*", ""));
                      }
                      if (probe == Probe.SECONDS_86400 && most != null && most >= askedMs) {
                        found.put(
                            Fault.ADVICE_UNCAPPED,
                            advice + " makes it wait " + Units.formatMillis(most));
                      }
                      boolean isBinding =
                          probe == Probe.SECONDS_30
                              || (probe == Probe.DATE_FUTURE && reaction.parsed());
                      if (isBinding
                          && reaction.outcome() == Outcome.WAITS
                          && least != null
                          && least < askedMs) {
                        found.putIfAbsent(
                            Fault.ADVICE_EARLY,
                            "after "
                                + advice
                                + ", it can retry "
                                + (least == 0 ? "at once" : "in " + Units.formatMillis(least)));
                      }
                    }));
    return found.entrySet().stream()
        .map(one -> one.getKey().caution(one.getValue(), site.path(), site.line()))
        .toList();
  }
}
