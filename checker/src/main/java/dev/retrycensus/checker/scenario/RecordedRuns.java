package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * All that a retry does, as one text: on every path, for every caller and profile, at both ends of
 * the jitter, with an interrupt, with slow attempts, and with its limits out of the way. Two
 * versions of the code with the same text behave alike, provided that the runs left nothing out.
 */
final class RecordedRuns {
  private static final int MOST_PATHS = 48;

  private final Set<String> texts = new TreeSet<>();
  private final Map<Span, Set<Boolean>> ways = new HashMap<>();
  private final Set<Instruction> flags = new HashSet<>();
  private final List<Map<Span, Boolean>> trials = new ArrayList<>();
  private boolean isComplete = true;

  /** Each limit is tried alone, and then none is left. */
  private RecordedRuns(List<RetryRuns.Test> limits) {
    trials.add(Map.of());
    for (int kept = limits.size() == 1 ? 1 : 0; kept <= limits.size(); kept++) {
      Map<Span, Boolean> forced = new HashMap<>();
      for (int i = 0; i < limits.size(); i++) {
        if (i != kept) {
          forced.put(limits.get(i).code(), limits.get(i).holds());
        }
      }
      trials.add(forced);
    }
  }

  /**
   * Empty unless the runs are complete: nothing in them is unknown, and each test and clamp went
   * both ways.
   */
  static Optional<String> of(List<CaseRuns> cases, List<RetryRuns.Test> limits) {
    RecordedRuns runs = new RecordedRuns(limits);
    cases.forEach(runs::add);
    boolean isComplete =
        runs.isComplete
            && !cases.isEmpty()
            && runs.ways.values().stream().allMatch(both -> both.size() == 2);
    return Optional.of(runs.flags.size() + runs.texts.toString()).filter(text -> isComplete);
  }

  private void add(CaseRuns one) {
    isComplete &= one.subject().isInSight();
    for (Map<Span, Boolean> forced : trials) {
      Subject subject =
          one.subject()
              .with(Assumptions.none(), new Budget(one.subject().site().code(), Budget.STEPS));
      Deque<Plan> pending =
          new ArrayDeque<>(
              List.of(
                  one.shown()
                      .plan
                      .afresh()
                      .without(Plan.Option.SHORT)
                      .forcing(forced)
                      .with(Plan.Option.RECORD)));
      Set<Map<Instruction, Integer>> seen = new HashSet<>();
      while (isComplete && !pending.isEmpty()) {
        Trace trace = subject.run(pending.remove());
        Map<Instruction, Integer> taken = new HashMap<>();
        trace.choices.forEach((at, choice) -> taken.put(at, choice.option()));
        if (seen.add(taken)) {
          List<String> variants = new ArrayList<>(List.of(forced.size() + text(trace)));
          for (Plan.Option option : trace.cameBack() ? variantsOf(trace) : List.<Plan.Option>of()) {
            variants.add(option + text(subject.run(trace.plan.with(option))));
          }
          texts.add(variants.toString());
          isComplete &= seen.size() <= MOST_PATHS;
          pending.addAll(Paths.neighbours(trace));
        }
      }
    }
  }

  private static List<Plan.Option> variantsOf(Trace trace) {
    return Stream.of(
            Plan.Option.LOW_DRAWS,
            Plan.Option.INTERRUPT,
            Plan.Option.ALTERNATE,
            Plan.Option.SLOW_ATTEMPTS,
            Plan.Option.TWICE)
        .filter(option -> option != Plan.Option.LOW_DRAWS || trace.drew)
        .toList();
  }

  private String text(Trace trace) {
    isComplete &=
        trace.doubt == null
            && trace.policyMayWait == null
            && (trace.end == Trace.End.STOPPED || trace.end == Trace.End.CUT);
    trace.ways.forEach(
        (fork, taken) -> ways.computeIfAbsent(fork, key -> new HashSet<>()).addAll(taken));
    Attempts attempts = new Attempts(trace);
    for (Trace.Choice choice : trace.choices.values()) {
      isComplete &=
          !(choice.isTest() && Reasons.isFixed(choice.asked())) && !attempts.mayLimit(choice);
      if (choice.isTest()
          && choice.asked().gaps().stream().noneMatch(Gap.Answer.class::isInstance)) {
        flags.add(choice.at());
      }
    }
    StringBuilder text =
        new StringBuilder()
            .append(trace.end)
            .append(trace.swallowedInterrupt != null)
            .append(trace.restoredInterrupt)
            .append(trace.failures());
    for (Round round : trace.rounds) {
      isComplete &= round.waits.stream().allMatch(wait -> wait.millis() != null);
      if (!round.work.isEmpty() || !round.waits.isEmpty()) {
        text.append(round.waits.stream().map(Value::millis).toList())
            .append(round.resets ? "r" : "");
      }
    }
    return text.toString();
  }
}
