package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.checker.facts.WrittenValue;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the searches and runs of one site found.
 *
 * @param story is only worked out for a reviewer
 * @param runs is only worked out for the gate; empty unless the runs are complete
 * @param retried which failures lead to another attempt; only worked out for the gate
 * @param footprints what the runs went through; none if no run was made
 */
record Findings(
    Evidence evidence,
    Optional<Schedule> schedule,
    Optional<Advice> advice,
    Optional<WrittenValue> written,
    Supplier<Story> story,
    Supplier<Optional<String>> runs,
    Supplier<List<String>> retried,
    Supplier<Operation> operation,
    Supplier<List<Footprint>> footprints,
    Supplier<Served> served,
    Timeouts timeouts) {

  Findings(
      Evidence evidence,
      Optional<Schedule> schedule,
      Optional<Advice> advice,
      Optional<WrittenValue> written,
      Supplier<Story> story,
      Supplier<Optional<String>> runs,
      Supplier<List<String>> retried,
      Supplier<Operation> operation,
      Supplier<List<Footprint>> footprints) {
    this(
        evidence,
        schedule,
        advice,
        written,
        story,
        runs,
        retried,
        operation,
        footprints,
        () -> Served.OUT_OF_SIGHT,
        Timeouts.NONE);
  }

  Findings(Evidence evidence, Optional<Schedule> schedule, Supplier<Story> story) {
    this(evidence, schedule, Optional.empty(), Optional.empty(), story);
  }

  Findings(
      Evidence evidence,
      Optional<Schedule> schedule,
      Optional<Advice> advice,
      Optional<WrittenValue> written,
      Supplier<Story> story) {
    this(
        evidence,
        schedule,
        advice,
        written,
        story,
        Optional::empty,
        List::of,
        () -> Operation.UNKNOWN,
        List::of);
  }

  static Findings nothing(Optional<Schedule> schedule, String why) {
    return new Findings(
        Evidence.NONE, schedule, () -> new Story(new Suggestion(null, why), List.of()));
  }

  static Findings unknown(Form form, String why) {
    return new Findings(
        Evidence.NONE,
        Optional.of(Schedule.unknown(why)).filter(any -> form.family() != Family.RETRY_AFTER),
        Optional.of(Advice.unknown(Advice.Use.UNKNOWN, why)).filter(any -> form == Form.READ),
        Optional.empty(),
        () -> new Story(new Suggestion(null, why), List.of()));
  }

  Findings of(Operation repeated) {
    return new Findings(
        evidence,
        schedule,
        advice,
        written,
        story,
        runs,
        retried,
        () -> repeated,
        footprints,
        served,
        timeouts);
  }

  Findings with(Schedule other) {
    return new Findings(
        evidence,
        Optional.of(other),
        advice,
        written,
        story,
        runs,
        retried,
        operation,
        footprints,
        served,
        timeouts);
  }

  /** With the timeouts that a library's policy sets. */
  Findings with(Timeouts limits) {
    return new Findings(
        evidence,
        schedule,
        advice,
        written,
        story,
        runs,
        retried,
        operation,
        footprints,
        served,
        limits);
  }

  Findings serving(Supplier<Served> retries) {
    return new Findings(
        evidence,
        schedule,
        advice,
        written,
        story,
        runs,
        retried,
        operation,
        footprints,
        retries,
        timeouts);
  }

  Behaviour behaviour() {
    // A limit that is switched off beside one that holds is a choice.
    boolean ends =
        schedule
                .filter(
                    one ->
                        one.attempts() instanceof Figure.Known
                            || one.totalWaitMs() instanceof Figure.Known)
                .isPresent()
            && schedule.get().figures().stream().noneMatch(Figure.NO_LIMIT_SEEN::equals);
    boolean isLimited =
        ends
            || timeouts.deadlineMs() instanceof Figure.Known
            || evidence.leads().stream()
                .anyMatch(lead -> lead.carrier() == Carrier.MAX_WINDOW && lead.when().isEmpty());
    List<Caution> cautions =
        evidence.cautions().stream()
            .filter(one -> !isLimited || !Fault.LIMIT_SWITCHED_OFF.isShownBy(one))
            .toList();
    return new Behaviour(schedule, operation.get(), Layering.UNKNOWN, cautions, advice, written);
  }
}
