package dev.retrycensus.checker.java.eval;

import dev.retrycensus.checker.java.eval.Trace.Choice;
import dev.retrycensus.checker.java.flow.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * The ways that a failure can take through a retry, for one set of settings: the likeliest that
 * leads through the site, and those that differ from it in one choice.
 *
 * @param exits the choices that end the retry if they go the other way
 */
record Paths(Trace main, List<Variant> variants, List<Choice> exits) {
  private static final int MOST_SEARCHES = 48;
  private static final int MOST_SEARCH_STEPS = 6_000;
  private static final int MOST_VARIANTS = 32;

  /** A run that goes on, though it takes another option at one choice. */
  record Variant(Choice changed, Trace trace) {}

  /** {@code main} may not pass the site, if no run does. */
  static Paths of(Subject subject, Plan first) {
    Trace start = search(subject, first);
    Trace main =
        start.end == Trace.End.CUT ? subject.run(start.plan.without(Plan.Option.SHORT)) : start;
    List<Variant> variants = new ArrayList<>();
    List<Choice> exits = new ArrayList<>();
    for (Choice choice :
        main.passedSite()
            ? main.choices.stream().limit(MOST_VARIANTS).toList()
            : List.<Choice>of()) {
      for (int option = 0; option < choice.options(); option++) {
        Plan plan = main.plan.without(Plan.Option.SHORT).taking(main.choices, choice, option);
        Trace other =
            option == choice.option()
                ? null
                : subject.run(choice.round() <= 1 ? plan.with(Plan.Option.SHORT) : plan);
        if (other != null && other.end == Trace.End.CUT) {
          other = beginAlike(other, start) ? null : subject.run(plan);
        }
        if (other != null
            && other.end == Trace.End.STOPPED
            && other.roundCount() <= choice.round() + 1
            && (main.end != Trace.End.STOPPED || other.roundCount() < main.roundCount())) {
          exits.add(choice);
        } else if (other != null && other.end != Trace.End.DEAD_END) {
          variants.add(new Variant(choice, other));
        }
      }
    }
    return new Paths(main, variants, exits);
  }

  /**
   * A short run that passes the site and comes back, or else the one that comes nearest to that.
   */
  static Trace search(Subject subject, Plan first) {
    Trace best =
        backtrack(subject, first.with(Plan.Option.SHORT), Paths::isEnough, Paths::progress);
    if (!best.passedSite() && best.end != Trace.End.DEAD_END) {
      Trace steered =
          backtrack(
              subject,
              first.with(Plan.Option.SHORT).with(Plan.Option.STEER),
              Paths::isEnough,
              Paths::progress);
      best = steered.passedSite() ? steered : best;
    }
    boolean startsTooLow =
        best.countSupplied
            && (best.negativeExponent || (best.roundCount() == 1 && best.end == Trace.End.STOPPED));
    // A check of the count may have turned every run away.
    boolean mayBeRefused =
        !best.passedSite()
            && best.end != Trace.End.DEAD_END
            && !subject.isInSight()
            && subject.slice().counter().isPresent();
    return (startsTooLow || mayBeRefused) && !first.has(Plan.Option.COUNT_FROM_ONE)
        ? search(subject, first.with(Plan.Option.COUNT_FROM_ONE))
        : best;
  }

  /**
   * The first run that is enough, or else the one that gets furthest, with the latest choice
   * changed first.
   */
  static Trace backtrack(
      Subject subject, Plan first, Predicate<Trace> isEnough, ToLongFunction<Trace> progress) {
    Trace best = subject.run(first);
    Trace last = best;
    Budget budget = subject.surroundings().budget();
    int leastLeft = budget.left() - MOST_SEARCH_STEPS;
    for (int tried = 1;
        tried < MOST_SEARCHES && !isEnough.test(best) && budget.left() > leastLeft;
        tried++) {
      Plan next = after(last).orElse(null);
      if (next == null || last.end == Trace.End.OUT_OF_STEPS) {
        break;
      }
      last = subject.run(next);
      best = progress.applyAsLong(last) > progress.applyAsLong(best) ? last : best;
    }
    return best;
  }

  /**
   * The plan that differs from the run's in its latest choice with an option left; empty after the
   * last.
   */
  static Optional<Plan> after(Trace run) {
    for (int open = run.choices.size() - 1; open >= 0; open--) {
      Choice choice = run.choices.get(open);
      if (choice.option() + 1 < choice.options()) {
        return Optional.of(
            run.plan.taking(run.choices.subList(0, open), choice, choice.option() + 1));
      }
    }
    return Optional.empty();
  }

  private static boolean isEnough(Trace trace) {
    boolean faults = trace.escaped != null && trace.escaped.fault != null;
    return trace.end == Trace.End.DEAD_END
        || (trace.passedSite() && faults)
        || (trace.cameBack() && (trace.end == Trace.End.CUT || trace.lastTest != null));
  }

  private static long progress(Trace trace) {
    return trace.passedSite() ? trace.roundCount() + (trace.end == Trace.End.CUT ? 1 : 0) : 0;
  }

  /** Whether two short runs did all the same with their counts and their waits. */
  private static boolean beginAlike(Trace one, Trace other) {
    return other.end == Trace.End.CUT && summary(one).equals(summary(other));
  }

  private static List<Object> summary(Trace trace) {
    List<Object> summary = new ArrayList<>();
    for (Trace.Round round : trace.rounds) {
      summary.addAll(List.of(round.passedSite, round.failed));
      round.delays().forEach(wait -> summary.add(Optional.ofNullable(wait.amount())));
      round.gauges.forEach(gauge -> summary.add(gauge.value()));
    }
    trace.choices.stream()
        .filter(choice -> choice.asked().moves())
        .forEach(choice -> summary.add(Syntax.begin(choice.at())));
    return summary;
  }
}
