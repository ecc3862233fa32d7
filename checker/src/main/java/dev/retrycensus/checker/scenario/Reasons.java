package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a value is not known. */
final class Reasons {
  private Reasons() {}

  /** The setting that keeps it from being known, as {@code --assume} takes it. */
  static Optional<String> lack(Value value) {
    return value.gaps().stream()
        .flatMap(
            gap -> gap instanceof Gap.Setting setting ? Stream.of(setting.name()) : Stream.empty())
        .findFirst();
  }

  static Optional<Cutoff> cutoff(Value value) {
    return value.gaps().stream()
        .flatMap(
            gap ->
                gap instanceof Gap.Stopped stopped ? Stream.of(stopped.cutoff()) : Stream.empty())
        .findFirst();
  }

  /** Whether it has a value of its own, which the tool does not know. An outcome may have any. */
  static boolean isFixed(Value value) {
    return lack(value).isPresent() || cutoff(value).isPresent();
  }

  /** Whether it lacks what code that nothing calls would pass. */
  static boolean isUnused(Value value) {
    return value.gaps().stream()
        .anyMatch(gap -> gap instanceof Gap.Setting setting && setting.isUnused());
  }

  /** Why each of a run's waits and tests is not known. */
  static List<String> all(Trace trace) {
    return Stream.concat(
            trace.choices.values().stream().map(Trace.Choice::asked),
            trace.rounds.stream().limit(3).flatMap(round -> round.delays().stream()))
        .filter(Reasons::isFixed)
        .map(value -> isUnused(value) + whyUnknown(value))
        .toList();
  }

  /** Why it is not known, or is no time, as the end of a sentence. */
  static String whyUnknown(Value value) {
    Optional<String> cutoff = cutoff(value).map(Cutoff::text);
    Optional<String> lack = lack(value).map(name -> "needs --assume " + name + "=VALUE");
    if (lack.isPresent()) {
      return lack.get() + cutoff.map(why -> ", since " + why).orElse("");
    }
    if (cutoff.isPresent()) {
      return "is not followed: " + cutoff.get();
    }
    if (value.amount() != null) {
      return "has no unit that the code states";
    }
    return value.gaps().stream()
        .flatMap(
            gap ->
                gap instanceof Gap.Answer answer
                    ? Stream.of("depends on what " + answer.call().callee().name() + " answers")
                    : Stream.empty())
        .findFirst()
        .orElse(
            value.isOutcome()
                ? "depends on what the operation answers"
                : "depends on code that is not followed");
  }
}
