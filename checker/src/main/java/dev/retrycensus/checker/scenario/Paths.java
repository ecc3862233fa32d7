package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.scenario.Trace.Choice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways that a failure can take through a retry, for one set of settings: the likeliest that
 * leads through the site, and those that differ from it in what they count or wait.
 *
 * @param exits the choices that end the retry if they go the other way
 * @param cutoff null unless there are more ways than were gone through
 */
record Paths(Trace main, List<Variant> variants, Set<Instruction> exits, @Nullable Cutoff cutoff) {
  private static final int MOST_SEARCHES = 32;

  /** The most ways that differ. */
  static final int MOST_VARIANTS = 32;

  /** A run that goes on, though it takes another option at one choice. */
  record Variant(Choice changed, Trace trace) {}

  /** {@code start} is what {@link #search} found, and {@code main} the whole of that run. */
  static Paths of(Subject subject, Trace start, Trace main) {
    List<Variant> variants = new ArrayList<>();
    Set<Instruction> exits = new HashSet<>();
    Set<Instruction> settled = new HashSet<>();
    Set<List<Object>> seen = new HashSet<>(Set.of(summary(start)));
    seen.add(summary(main));
    double longest = -1;
    Set<Instruction> differing = new HashSet<>();
    for (int i = -1; i < variants.size() && main.passedSite(); i++) {
      Trace base = i < 0 ? main : variants.get(i).trace();
      // Ways that add to each other's waits are tried together, from the longest so far.
      boolean isLongest = waited(base) > longest;
      longest = Math.max(longest, waited(base));
      for (Choice choice : List.copyOf(base.choices.values())) {
        if ((settled.contains(choice.at()) && !(isLongest && differing.contains(choice.at())))
            || (i >= 0 && choice.at().equals(variants.get(i).changed().at()))) {
          continue;
        }
        int before = variants.size();
        for (int option = 0; option < choice.options(); option++) {
          if (option == choice.option()) {
            continue;
          }
          Plan plan = base.plan.taking(choice, option);
          Trace other = subject.run(choice.round() <= 2 ? plan.with(Plan.Option.SHORT) : plan);
          if (endsSooner(other, base, choice)) {
            exits.add(choice.at());
          } else if (other.end != Trace.End.DEAD_END && seen.add(summary(other))) {
            need(subject, choice, other, base);
            variants.add(new Variant(choice, whole(subject, other)));
          }
        }
        settled.add(choice.at());
        if (before < variants.size() && choice.isTest()) {
          differing.add(choice.at());
        }
        if (variants.size() > MOST_VARIANTS) {
          return new Paths(
              main,
              variants,
              exits,
              Cutoff.at(
                  subject.site().code(),
                  "a failure can take more than " + MOST_VARIANTS + " ways"));
        }
      }
    }
    byAnswer(subject, main).filter(way -> seen.add(summary(way.trace()))).ifPresent(variants::add);
    return new Paths(main, variants, exits, null);
  }

  /** Code that counts exceptions may count refusals apart, with another limit. */
  private static Optional<Variant> byAnswer(Subject subject, Trace main) {
    Choice thrown =
        main.choices.values().stream().filter(choice -> !choice.isTest()).findFirst().orElse(null);
    if (thrown == null || main.failures() == 0 || main.end != Trace.End.STOPPED) {
      return Optional.empty();
    }
    Trace start =
        subject.run(main.plan.afresh().with(Plan.Option.SHORT).with(Plan.Option.NOTHING_THROWS));
    Stream<Trace> others =
        start.choices.values().stream()
            .filter(
                choice ->
                    start.cameBack()
                        && choice.isTest()
                        && choice.asked().isOutcome()
                        && !main.choices.containsKey(choice.at()))
            .map(choice -> subject.run(start.plan.taking(choice, 1)));
    return Stream.concat(Stream.of(start), others)
        .filter(Trace::cameBack)
        .map(again -> whole(subject, again))
        .filter(
            way ->
                way.end == Trace.End.STOPPED
                    && way.lastTest != null
                    && way.hasWaits
                    && !way.lastTest.equals(main.lastTest))
        .findFirst()
        .map(way -> new Variant(thrown, way));
  }

  /**
   * A short run that passes the site and comes back, or else the one that comes nearest to that.
   */
  static Trace search(Subject subject, Plan first) {
    Trace best = best(subject, first.with(Plan.Option.SHORT), Paths::isEnough, Paths::progress);
    if (!isEnough(best) && subject.isInSight() && best.failures() == 0) {
      Trace any =
          best(
              subject,
              first.with(Plan.Option.SHORT).with(Plan.Option.ANY_CALL_FAILS),
              Paths::isEnough,
              Paths::progress);
      best = progress(any) > progress(best) ? any : best;
    }
    if (!best.passedSite()
        && best.end == Trace.End.CUT
        && best.lastTest != null
        && best.rounds.stream().allMatch(round -> round.delay == null)) {
      // The first attempts may follow each other with no delay.
      Trace later = whole(subject, best);
      best = later.passedSite() ? later : best;
    }
    boolean startsTooLow =
        (!best.passedSite() && !subject.isInSight() && subject.site().counter() != null)
            || (best.countSupplied
                && (best.negativeExponent
                    || (best.roundCount() == 1 && best.end == Trace.End.STOPPED)));
    return startsTooLow && !first.has(Plan.Option.COUNT_FROM_ONE)
        ? search(subject, first.with(Plan.Option.COUNT_FROM_ONE))
        : best;
  }

  /**
   * The first run that is enough, or else the one that gets furthest. The most promising goes
   * first.
   */
  static Trace best(
      Subject subject, Plan first, Predicate<Trace> isEnough, ToLongFunction<Trace> progress) {
    Trace best = subject.run(first);
    Deque<Plan> pending = new ArrayDeque<>(neighbours(best));
    Set<Map<Instruction, Integer>> tried = new HashSet<>(Set.of(first.choices()));
    while (!isEnough.test(best) && !pending.isEmpty() && tried.size() < MOST_SEARCHES) {
      Plan plan = pending.remove();
      if (tried.add(plan.choices())) {
        Trace next = subject.run(plan);
        List<Plan> more = neighbours(next);
        if (progress.applyAsLong(next) > progress.applyAsLong(best) || isEnough.test(next)) {
          best = next;
          for (int i = more.size() - 1; i >= 0; i--) {
            pending.addFirst(more.get(i));
          }
        } else if (plan.choices().size() <= best.plan.choices().size() + 1) {
          pending.addAll(more);
        }
      }
    }
    return best;
  }

  /** The plans that differ from the run's in one choice, the latest first. */
  static List<Plan> neighbours(Trace run) {
    List<Plan> plans = new ArrayList<>();
    for (Choice choice : run.choices.values()) {
      for (int option = choice.options() - 1; option >= 0; option--) {
        if (option != choice.option()) {
          plans.add(0, run.plan.taking(choice, option));
        }
      }
    }
    return plans;
  }

  private static double waited(Trace trace) {
    return trace.rounds.stream()
        .limit(3)
        .flatMap(round -> round.waits.stream())
        .mapToDouble(wait -> Objects.requireNonNullElse(wait.millis(), 0.0))
        .sum();
  }

  static Trace whole(Subject subject, Trace start) {
    return start.end == Trace.End.CUT ? subject.run(start.plan.without(Plan.Option.SHORT)) : start;
  }

  /** A way that waits otherwise is worth knowing whether a setting switches it off. */
  private static void need(Subject subject, Choice choice, Trace other, Trace base) {
    boolean differs = other.cameBack() && choice.isTest() && !course(other).equals(course(base));
    for (Gap gap : differs ? choice.asked().gaps() : Set.<Gap>of()) {
      if (gap instanceof Gap.Unfollowed open
          && !PossibleLimits.isData(open.dependency(), false)
          && mayBeSetting(subject.tree(), open.dependency())) {
        subject.slice().add(open.dependency());
      }
    }
  }

  private static boolean mayBeSetting(Tree tree, Dependency dependency) {
    if (dependency instanceof Dependency.Content content) {
      return tree.fields().isSetting(content.field())
          || PossibleLimits.mayHoldCount(content.field());
    }
    return !(dependency instanceof Dependency.Result result)
        || result
            .call()
            .callee()
            .implementations()
            .match(
                all -> all.stream().map(tree.effects()::of).allMatch(Effects::isGetter),
                cutoff -> false);
  }

  /** The waits and the counts of the first rounds. */
  private static List<Object> course(Trace trace) {
    List<Object> course = new ArrayList<>();
    for (Round round : trace.rounds.subList(0, Math.min(3, trace.rounds.size()))) {
      round.delays().forEach(wait -> course.add(Optional.ofNullable(wait.amount())));
      round.gauges.stream()
          .filter(gauge -> gauge.kind() == Round.Gauge.Kind.MARGIN)
          .forEach(gauge -> course.add(gauge.value()));
    }
    return course;
  }

  private static boolean endsSooner(Trace other, Trace base, Choice choice) {
    return other.end == Trace.End.STOPPED
        && other.roundCount() <= choice.round() + 1
        && (base.end != Trace.End.STOPPED || other.roundCount() < base.roundCount())
        && new Attempts(other).count() <= choice.round();
  }

  private static boolean isEnough(Trace trace) {
    return trace.end == Trace.End.DEAD_END
        || trace.end == Trace.End.CUT_OFF
        || (trace.passedSite() && trace.faults())
        || (trace.cameBack() && (trace.end == Trace.End.CUT || trace.lastTest != null));
  }

  private static long progress(Trace trace) {
    return (trace.passedSite() ? 100 : 0)
        + 4 * new Attempts(trace).count()
        + (trace.end == Trace.End.CUT ? 4 : 0)
        + (trace.failures() > 0 ? 2 : 0)
        + (trace.hasWaits ? 1 : 0);
  }

  /** All that a run did with its counts and its waits. */
  static List<Object> summary(Trace trace) {
    List<Object> summary = new ArrayList<>(List.of(trace.end, trace.doubt != null, trace.counts));
    for (Round round : trace.rounds) {
      summary.addAll(List.of(round.passedSite, round.failure != null));
      round.delays().forEach(wait -> summary.add(Optional.ofNullable(wait.amount())));
      round.gauges.forEach(gauge -> summary.add(gauge.value()));
    }
    Attempts attempts = new Attempts(trace);
    trace.choices.values().stream()
        .filter(attempts::mayLimit)
        .forEach(choice -> summary.add(choice.at()));
    return summary;
  }
}
