package dev.retrycensus.checker.java.eval;

import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * One way through the code by which a Retry-After is read, or is taken from a field, for one set of
 * settings. Each probe is sent along it.
 *
 * @param found the run that showed the way
 */
record ProbePath(Subject subject, Trace found) {
  private static final int WAITS = 3;
  private static final int KEEPS = 2;
  private static final int MOST_MISSES = 4;

  /**
   * One for each caller, construction or profile. An empty one stands for those that are too many.
   */
  static List<Optional<ProbePath>> all(Subject subject, List<Probing> samples) {
    List<Optional<ProbePath>> paths = new ArrayList<>();
    Contexts contexts = new Contexts();
    Optional<List<Integer>> picks = Optional.of(List.of());
    for (int tried = 0; picks.isPresent() && (tried < MOST_MISSES || !paths.isEmpty()); tried++) {
      if (tried == Contexts.MOST || subject.surroundings().budget().isSpent()) {
        paths.add(Optional.empty());
        break;
      }
      ProbePath path = search(subject, Plan.FIRST.in(picks.get()).with(Plan.Option.SHORT), samples);
      boolean reads = path.progress() > 0 && path.found.end != Trace.End.DEAD_END;
      if (reads) {
        paths.add(Optional.of(path));
      }
      picks =
          contexts.after(
              path.found, reads ? List.of(Reaction.of(subject, path.found, null)) : null);
    }
    return paths;
  }

  /** Whether a wait is made from the header. */
  boolean waits() {
    return progress() == WAITS;
  }

  /** Whether the header is left in a field, with no wait for it yet. */
  boolean keeps() {
    return progress() == KEEPS;
  }

  Reply reply() {
    return Objects.requireNonNull(found.reply);
  }

  /** At both ends of the jitter, and whether attempts count from 0 or from 1. */
  Reaction react(Function<Plan, Trace> runner) {
    TimeUnit unit =
        Reaction.delays(subject, found).stream()
            .map(Value::unit)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Function<Plan, Reaction> bothEnds =
        plan -> {
          Trace high = runner.apply(plan);
          Reaction most = Reaction.of(subject, high, unit);
          return high.drew
              ? most.and(Reaction.of(subject, runner.apply(plan.with(Plan.Option.LOW_DRAWS)), unit))
              : most;
        };
    Reaction fromZero = bothEnds.apply(found.plan);
    return runner.apply(found.plan).countSupplied
        ? fromZero.or(bothEnds.apply(found.plan.with(Plan.Option.COUNT_FROM_ONE)))
        : fromZero;
  }

  /**
   * Where the probe leaves the way and meets an open question, the answer that retries is taken.
   */
  Trace run(Plan plan, Probing probing) {
    Trace first = subject.run(plan.trying(probing));
    for (Trace.Choice choice : first.choices) {
      if (givesUp(first)
          && found.choices.stream().noneMatch(known -> Code.isSame(known.at(), choice.at()))) {
        Trace other =
            subject.run(
                first.plan.taking(first.choices, choice, (choice.option() + 1) % choice.options()));
        if (!givesUp(other)) {
          return other;
        }
      }
    }
    return first;
  }

  private boolean givesUp(Trace trace) {
    return Reaction.of(subject, trace, null).outcome() == Outcome.GIVES_UP;
  }

  /** A cap or a parser may turn one sample away, so several are tried. */
  private static ProbePath search(Subject subject, Plan plan, List<Probing> samples) {
    ProbePath best = null;
    for (Probing sample : samples) {
      ProbePath path =
          new ProbePath(
              subject,
              Paths.backtrack(
                  subject,
                  plan.trying(sample),
                  trace -> new ProbePath(subject, trace).waits() || trace.end == Trace.End.DEAD_END,
                  trace -> new ProbePath(subject, trace).progress()));
      if (best == null || path.progress() > best.progress()) {
        best = path;
      }
      if (best.progress() >= KEEPS || best.found.end == Trace.End.DEAD_END) {
        break;
      }
    }
    return Objects.requireNonNull(best);
  }

  private int progress() {
    Reply reply = reply();
    boolean isRelayed = reply.probing.handedOver() != null;
    if (!reply.isRead() || !(isRelayed || found.passedSite())) {
      return 0;
    }
    if (Reaction.delays(subject, found).stream().anyMatch(wait -> wait.has(Trait.SITE))) {
      return WAITS;
    }
    return !isRelayed && reply.keepsHeader() ? KEEPS : 1;
  }
}
