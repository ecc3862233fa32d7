package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One way through the code by which a Retry-After is read, or is taken from a field, for one set of
 * settings. Each probe is sent along it.
 *
 * @param isOfStrategy whether it starts in code that a library asks how long to wait
 * @param found the run that showed the way
 */
record ProbePath(Subject subject, boolean isOfStrategy, Trace found) {
  private static final int WAITS = 3;
  private static final int KEEPS = 2;

  /**
   * One for each caller, construction or profile.
   *
   * @param samples are sent in turn until one leads to a wait, since a cap or a parser may turn one
   *     away
   * @param probes are all sent, so that the slice has what any of them needs
   */
  static List<ProbePath> all(
      Subject subject, boolean isOfStrategy, List<Probing> samples, List<Probing> probes) {
    List<ProbePath> paths =
        Cases.of(
                subject.slice(),
                subject.budget(),
                picks -> {
                  ProbePath path =
                      search(
                          subject, isOfStrategy, Plan.of(picks).with(Plan.Option.SHORT), samples);
                  probes.forEach(probe -> path.run(path.found.plan, probe));
                  return Optional.of(path)
                      .filter(any -> path.progress() > 0 && path.found.end != Trace.End.DEAD_END);
                })
            .stream()
            .map(Cases.Case::value)
            .toList();
    // Code that nothing calls gives no case, unless there is no other.
    List<ProbePath> used =
        paths.stream()
            .filter(path -> Reaction.delays(path, path.found).stream().noneMatch(Reasons::isUnused))
            .toList();
    return used.isEmpty() ? paths : used;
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
  Reaction react(Probing probing) {
    TimeUnit unit =
        Reaction.delays(this, found).stream()
            .map(Value::unit)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    Function<Plan, Reaction> bothEnds =
        plan -> {
          Trace high = run(plan, probing);
          Reaction most = withoutGuess(high, unit);

          return high.drew
              ? most.and(Reaction.of(this, run(plan.with(Plan.Option.LOW_DRAWS), probing), unit))
              : most;
        };
    Reaction fromZero = bothEnds.apply(found.plan);
    return found.countSupplied
        ? fromZero.or(bothEnds.apply(found.plan.with(Plan.Option.COUNT_FROM_ONE)))
        : fromZero;
  }

  /**
   * Where the probe leaves the way and meets an open question, the answer that retries is taken.
   */
  Trace run(Plan plan, Probing probing) {
    Trace first = subject.run(plan.trying(probing));
    for (Trace.Choice choice : first.choices.values()) {
      if (givesUp(first) && !found.choices.containsKey(choice.at())) {
        Trace other =
            subject.run(first.plan.taking(choice, (choice.option() + 1) % choice.options()));
        if (!givesUp(other)) {
          return other;
        }
      }
    }
    return first;
  }

  /** A delay of the code's own is not known if an open test picks it, as of a cap and a setting. */
  private Reaction withoutGuess(Trace trace, @Nullable TimeUnit unit) {
    Reaction reaction = Reaction.of(this, trace, unit);
    boolean isGuessed =
        reaction.outcome() == Outcome.WAITS
            && Reaction.delays(this, trace).stream().noneMatch(delay -> delay.has(Trait.SITE))
            && trace.choices.values().stream()
                .filter(choice -> choice.isTest() && !choice.asked().isOutcome())
                .map(choice -> subject.apart().run(trace.plan.taking(choice, 1 - choice.option())))
                .filter(other -> !Reaction.delays(this, other).isEmpty())
                .map(other -> Reaction.of(this, other, unit))
                .anyMatch(other -> other.outcome() == Outcome.WAITS && !other.equals(reaction));
    return isGuessed ? new Reaction(Outcome.WAITS, null, null, reaction.parsed(), "") : reaction;
  }

  private boolean givesUp(Trace trace) {
    return Reaction.of(this, trace, null).outcome() == Outcome.GIVES_UP;
  }

  private static ProbePath search(
      Subject subject, boolean isOfStrategy, Plan plan, List<Probing> samples) {
    Function<Trace, ProbePath> along = trace -> new ProbePath(subject, isOfStrategy, trace);
    ProbePath best = null;
    for (Probing sample : samples) {
      ProbePath path =
          along.apply(
              Paths.best(
                  subject,
                  plan.trying(sample),
                  trace -> along.apply(trace).waits() || trace.end == Trace.End.DEAD_END,
                  trace -> along.apply(trace).progress()));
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
    if (!reply.isRead() || !found.passedSite()) {
      return 0;
    }
    if (Reaction.delays(this, found).stream().anyMatch(wait -> wait.has(Trait.SITE))) {
      return WAITS;
    }
    return reply.probing.handedOver() == null && !reply.carriers().isEmpty() ? KEEPS : 1;
  }
}
