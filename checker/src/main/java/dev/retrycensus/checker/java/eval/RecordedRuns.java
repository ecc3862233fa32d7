package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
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
  private final IdentityHashMap<Node, Set<Boolean>> ways = new IdentityHashMap<>();
  private final Set<Node> flags = Syntax.identitySet();
  private final List<Map<Node, Boolean>> trials = new ArrayList<>();
  private boolean isComplete = true;

  /** Each limit is tried alone, and then none is left. */
  private RecordedRuns(List<Term> limits) {
    trials.add(Map.of());
    for (int kept = limits.size() == 1 ? 1 : 0; kept <= limits.size(); kept++) {
      IdentityHashMap<Node, Boolean> forced = new IdentityHashMap<>();
      for (int i = 0; i < limits.size(); i++) {
        if (i != kept) {
          forced.put(limits.get(i).atom(), limits.get(i).holds());
        }
      }
      trials.add(forced);
    }
  }

  /**
   * Empty unless the runs are complete: nothing in them is unknown, and each test and clamp went
   * both ways.
   */
  static Optional<String> of(List<CaseRuns> cases, List<Term> limits) {
    RecordedRuns runs = new RecordedRuns(limits);
    cases.forEach(runs::add);
    boolean isComplete =
        runs.isComplete
            && !cases.isEmpty()
            && runs.ways.values().stream().allMatch(both -> both.size() == 2);
    return Optional.of(runs.flags.size() + runs.texts.toString()).filter(text -> isComplete);
  }

  private void add(CaseRuns one) {
    Subject known = one.subject();
    isComplete &= known.isInSight();
    for (Map<Node, Boolean> forced : trials) {
      Subject subject =
          new Subject(
              known.slice(),
              known.repetition(),
              known.statements(),
              known.policy(),
              new Subject.Surroundings(
                  known.surroundings().configuration(), Assumptions.none(), new Budget()));
      Plan first =
          Plan.FIRST.in(one.shown().plan.contexts()).forcing(forced).with(Plan.Option.RECORD);
      Optional<Plan> next =
          Optional.of(
              one.shown().plan.has(Plan.Option.STEER) ? first.with(Plan.Option.STEER) : first);
      for (int path = 0; isComplete && next.isPresent(); path++) {
        Trace trace = subject.run(next.get());
        List<String> variants = new ArrayList<>(List.of(forced.size() + text(trace)));
        for (Plan.Option option :
            trace.rounds.size() < 2 ? List.<Plan.Option>of() : variantsOf(trace)) {
          variants.add(option + text(subject.run(trace.plan.with(option))));
        }
        texts.add(variants.toString());
        isComplete &= path < MOST_PATHS;
        next = Paths.after(trace);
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
        trace.unseenPolicy == null
            && (trace.end == Trace.End.STOPPED || trace.end == Trace.End.CUT);
    trace.ways.forEach(
        (fork, taken) -> ways.computeIfAbsent(fork, key -> new HashSet<>()).addAll(taken));
    for (Trace.Choice choice : trace.choices) {
      isComplete &=
          !choice.asked().moves()
              && choice.asked().lack() == null
              && !(choice.at() instanceof Expression test && Figures.mayLimit(test));
      if (choice.at() instanceof Expression && choice.asked().origin() == null) {
        flags.add(choice.at());
      }
    }
    StringBuilder text =
        new StringBuilder()
            .append(trace.end)
            .append(trace.swallowedInterrupt != null)
            .append(trace.restoredInterrupt)
            .append(trace.failures);
    for (Trace.Round round : trace.rounds) {
      isComplete &= round.waits.stream().allMatch(wait -> wait.millis() != null);
      text.append(round.waits.stream().map(Value::millis).toList()).append(round.resets ? "r" : "");
    }
    return text.toString();
  }
}
