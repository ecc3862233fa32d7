package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.scenario.Paths.Variant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a retry does for one caller and one set of settings, on all paths that a failure can take.
 */
final class CaseRuns {
  private final Subject subject;
  private final Paths paths;
  private final Schedule schedule;
  private final boolean carriesOver;

  /** The run that the figures are read from. */
  private final Trace shown;

  /** A way round that the limit does not end, though it ends the others. */
  private final @Nullable Variant escape;

  /** The first runs of the later cases that go the same way. */
  private final List<Trace> repeated = new ArrayList<>();

  private CaseRuns(Subject subject, Paths paths) {
    this.subject = subject;
    this.paths = paths;
    Trace main = paths.main();
    List<Variant> failing =
        paths.variants().stream()
            .filter(
                variant ->
                    main.failures() == 0
                        || variant.trace().failures() > 1
                        || (variant.trace().hasWaits && testsOutcome(variant.trace())))
            .toList();
    List<Variant> throughSite =
        failing.stream()
            .filter(variant -> variant.trace().cameBack() && !isFixed(variant))
            .toList();
    Variant limited =
        isEndless(main)
            ? throughSite.stream()
                .filter(
                    variant ->
                        variant.trace().end == Trace.End.STOPPED
                            && variant.trace().lastTest != null)
                .findFirst()
                .orElse(null)
            : null;
    shown = limited == null ? main : limited.trace();
    if (limited != null) {
      escape = Optional.of(new Variant(limited.changed(), main)).filter(this::escapes).orElse(null);
    } else {
      escape =
          main.end != Trace.End.STOPPED
              ? null
              : failing.stream().filter(this::escapes).findFirst().orElse(null);
    }
    List<Trace> alike = new ArrayList<>(List.of(shown));
    throughSite.stream()
        .map(Variant::trace)
        .filter(other -> isEndless(other) == isEndless(shown) && !other.equals(shown))
        .forEach(alike::add);
    // A wait that the server names is another question, and not this site's.
    if (alike.stream()
        .anyMatch(
            one -> !waitsForAnswer(one) && (one.hasWaits || !subject.site().isRepetition()))) {
      alike.removeIf(CaseRuns::waitsForAnswer);
    }
    Schedule worst = Schedule.worstOfPaths(alike.stream().map(this::withJitter).toList());
    for (Variant variant : failing) {
      if (isFixed(variant) && variant.trace().cameBack()) {
        worst =
            worst.unknownWhereUnlike(
                withJitter(variant.trace()),
                "a figure " + Reasons.whyUnknown(variant.changed().asked()));
        // A draw that picks between two waits is jitter, though neither way shows any.
        worst =
            variant.changed().asked().has(Trait.RANDOM) && worst.longestWaitMs().isUnknown()
                ? worst.withUnknownJitter()
                : worst;
      }
    }
    if (areCountedApart(alike)) {
      worst =
          worst.withUnknownAttempts(
              "different failures have counts of their own, so it lasts longer if they alternate");
    }
    carriesOver = isCarriedOver();
    if (carriesOver) {
      worst =
          worst.withUnknownWaits(
              "the delay is not reset, so each pass through the loop starts where the last one ended");
    }
    schedule = paths.cutoff() == null ? worst : Schedule.unknown(paths.cutoff().text());
  }

  /** Empty if no failure leads through the site. */
  static Optional<CaseRuns> of(Subject subject, Plan first) {
    return of(subject, first, new HashMap<>());
  }

  /**
   * {@code earlier} keeps the cases so far. One that differs from them in nothing that a run reads
   * is not gone through again.
   */
  static Optional<CaseRuns> of(Subject subject, Plan first, Map<Object, CaseRuns> earlier) {
    Trace start = subject.budget().within(Budget.STEPS / 3, () -> Paths.search(subject, first));
    if (!start.passedSite()) {
      return Optional.empty();
    }
    Trace main = Paths.whole(subject, start);
    boolean isRetried =
        main.cameBack()
            || main.lastTest != null
            || main.escaped != null
            || subject.site().kind() == Site.Kind.LOOP;
    if (!main.passedSite() || main.end == Trace.End.DEAD_END || !isRetried) {
      return Optional.empty();
    }
    List<Object> course =
        List.of(
            subject.slice(),
            subject.slice().size(),
            Paths.summary(main),
            main.choices.keySet(),
            main.tests,
            main.inputs,
            main.drew,
            Reasons.all(main));
    CaseRuns runs = earlier.get(course);
    if (runs == null) {
      runs = new CaseRuns(subject, Paths.of(subject, start, main));
      if (runs.paths.variants().stream()
          .allMatch(other -> main.inputs.keySet().containsAll(other.trace().inputs.keySet()))) {
        earlier.put(course, runs);
      }
    } else {
      runs.repeated.add(main);
    }
    return Optional.of(runs);
  }

  /** Whether the delay goes on growing when the loop is entered again after it gave up. */
  boolean carriesOver() {
    return carriesOver;
  }

  boolean isWaitedFor() {
    return subject.isInSight()
        && shown.rounds.stream()
            .flatMap(round -> round.waits.stream())
            .anyMatch(wait -> wait.has(Trait.SITE));
  }

  Subject subject() {
    return subject;
  }

  Stream<Trace> traces() {
    return Stream.of(
            Stream.of(paths.main()),
            paths.variants().stream().map(Variant::trace),
            repeated.stream())
        .flatMap(some -> some);
  }

  Trace shown() {
    return shown;
  }

  /**
   * The run to make a table of: with the longest draws, and past a clamp whose value is not known.
   */
  Trace tabulated() {
    Stream<Trace> unclamped =
        paths.variants().stream()
            .filter(variant -> isFixed(variant) && variant.changed().asked().has(Trait.SITE))
            .map(Variant::trace);
    Stream<Trace> least =
        shown.drew
            ? Stream.of(subject.run(shown.plan.with(Plan.Option.LOW_DRAWS)))
            : Stream.empty();
    Stream<Trace> uncapped =
        schedule.longestWaitMs().isUnknown()
            ? Stream.of(subject.run(shown.plan.with(Plan.Option.NO_OPEN_CAPS)))
            : Stream.empty();
    ToDoubleFunction<Trace> early =
        trace ->
            trace.rounds.stream()
                .limit(Forecasts.ALWAYS_KEPT)
                .flatMap(round -> trace.delaysOf(round).stream())
                .map(Value::amount)
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue)
                .sum();
    return Stream.of(Stream.of(shown), unclamped, uncapped, least)
        .flatMap(some -> some)
        .max(Comparator.comparingDouble(early))
        .orElse(shown);
  }

  Schedule schedule() {
    return schedule;
  }

  Optional<Variant> escape() {
    return Optional.ofNullable(escape);
  }

  Figures figures() {
    return new Figures(subject, shown, paths.exits());
  }

  /** The values that keep its figures from being known. */
  List<Value> unknowns() {
    return Stream.concat(
            figures().unknowns(),
            paths.variants().stream()
                .filter(CaseRuns::isFixed)
                .map(variant -> variant.changed().asked()))
        .toList();
  }

  private static boolean isFixed(Variant variant) {
    Value asked = variant.changed().asked();
    return variant.changed().isTest()
        && (Reasons.isFixed(asked) || (asked.moves() && !asked.isOutcome()));
  }

  private boolean isEndless(Trace trace) {
    return trace.end == Trace.End.ENDLESS
        && new Figures(subject, trace, paths.exits())
            .schedule()
            .attempts()
            .equals(Figure.NO_LIMIT_SEEN);
  }

  /**
   * The round must have failed: it threw or, in code that throws nothing, it waited as the counted
   * rounds do and reset no count. A call that only prepares the attempt, and fails before it is
   * counted, is left out.
   */
  private boolean escapes(Variant variant) {
    Trace way = variant.trace();
    if (way.rounds.isEmpty() || !isEndless(way) || isFixed(variant)) {
      return false;
    }
    Round last = way.last();
    Round.Work usual =
        shown.rounds.stream()
            .map(round -> round.failure)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (last.failure == null) {
      return usual == null && shown.hasWaits && !last.waits.isEmpty() && !last.resets;
    }
    boolean onlyPrepares =
        usual != null
            && !last.failure.invocation().call().equals(usual.invocation().call())
            && last.failure.handlers().equals(usual.handlers())
            && !last.resets;
    return !onlyPrepares;
  }

  /** Whether two ways each have a count and a test that the other never comes to. */
  private static boolean areCountedApart(List<Trace> ways) {
    List<Trace> limited =
        ways.stream().filter(way -> way.end == Trace.End.STOPPED && way.lastTest != null).toList();
    return limited.stream()
        .anyMatch(
            one -> limited.stream().anyMatch(other -> isApart(one, other) && isApart(other, one)));
  }

  private static boolean isApart(Trace one, Trace other) {
    return !other.tests.contains(one.lastTest) && !other.counts.containsAll(one.counts);
  }

  private boolean isCarriedOver() {
    Loop loop = subject.repetition().loop();
    if (loop == null
        || shown.end != Trace.End.STOPPED
        || !shown.hasWaits
        || (shown.kept.isEmpty() && loop.outer() == null)) {
      return false;
    }
    Trace twice = subject.run(shown.plan.without(Plan.Option.SHORT).with(Plan.Option.TWICE));
    boolean grows =
        twice.firstPass > 0
            && longest(twice.rounds) > longest(twice.rounds.subList(0, twice.firstPass));
    // Its callers may make a new object for each pass.
    return grows
        && !(shown.start != null
            && !shown.kept.isEmpty()
            && subject.slice().add(new Dependency.Callers(shown.start, true)));
  }

  private static double longest(List<Round> rounds) {
    return rounds.stream()
        .flatMap(round -> round.waits.stream())
        .map(Value::amount)
        .filter(Objects::nonNull)
        .mapToDouble(Number::doubleValue)
        .max()
        .orElse(0);
  }

  /** A round in which nothing throws can only have failed if the code looked at an answer. */
  private static boolean testsOutcome(Trace trace) {
    return trace.choices.values().stream()
            .anyMatch(
                choice ->
                    choice.isTest() && (choice.workBefore() > 0 || choice.asked().isOutcome()))
        || trace.failures() > 0;
  }

  private static boolean waitsForAnswer(Trace trace) {
    return trace.rounds.stream()
        .flatMap(round -> round.waits.stream())
        .anyMatch(new Attempts(trace)::isAnswer);
  }

  /** Both ends of each draw are run, since {@code delay - random} waits longest with the least. */
  private Schedule withJitter(Trace trace) {
    Schedule high = new Figures(subject, trace, paths.exits()).schedule();
    if (!trace.drew || (high.firstWaitMs().isUnknown() && high.longestWaitMs().isUnknown())) {
      return high;
    }
    Trace least = subject.run(trace.plan.with(Plan.Option.LOW_DRAWS));
    Schedule low = new Figures(subject, least, paths.exits()).schedule();
    Function<Trace, List<Optional<Number>>> amounts =
        run ->
            run.rounds.stream()
                .limit(Math.min(trace.rounds.size(), least.rounds.size()))
                .flatMap(round -> round.delays().stream())
                .map(wait -> Optional.ofNullable(wait.amount()))
                .toList();
    boolean varies = !amounts.apply(trace).equals(amounts.apply(least));
    // Waits of nothing never reach a deadline, and say nothing of the longest.
    boolean stalls = low.attempts().isUnknown() && !high.attempts().isUnknown();
    return new Schedule(
            high.firstWaitMs().worst(low.firstWaitMs()),
            stalls ? high.longestWaitMs() : high.longestWaitMs().worst(low.longestWaitMs()),
            high.attempts().worst(low.attempts()),
            stalls ? high.totalWaitMs() : high.totalWaitMs().worst(low.totalWaitMs()),
            varies ? Boolean.TRUE : high.longestWaitMs().isUnknown() ? null : Boolean.FALSE,
            high.restsOn(),
            Stream.concat(high.lacks().stream(), low.lacks().stream()).toList(),
            List.of())
        .reaching(high.atLeast());
  }
}
