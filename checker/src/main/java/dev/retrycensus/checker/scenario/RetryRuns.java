package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a retry does by running it, once for each way in which it is repeated and each set
 * of values that the tree gives it. It compiles nothing. Not for several threads at once.
 */
public final class RetryRuns {
  /** The most places that repeat one site. */
  static final int MOST_REPETITIONS = 12;

  private static final int FEW = 3;

  private final Tree tree;
  private final Site site;
  private final @Nullable Policy policy;
  private final Assumptions assumptions;
  private final List<Repetition> repetitions;
  private Budget budget;
  private @Nullable List<RetriedFailures.Retried> retried;
  private final List<CaseRuns> cases = new ArrayList<>();
  private final List<Schedule.Case> schedules = new ArrayList<>();

  /** A test, and the value that it must have for there to be another attempt. */
  public record Test(Span code, boolean holds) {}

  public RetryRuns(Tree tree, Site site, @Nullable Policy policy, Assumptions assumptions) {
    this.tree = tree;
    this.site = site;
    this.policy = policy;
    this.assumptions = assumptions;
    repetitions = Repetitions.of(tree, site, policy == null ? use -> true : policy.isUse());
    budget = new Budget(site.code(), repetitions.size() > FEW ? 2 * Budget.STEPS : Budget.STEPS);
    // With one repetition out of sight, the others cannot make the attempts known.
    if (policy == null
        && site.kind() == Site.Kind.GROWTH
        && repetitions.size() > FEW
        && repetitions.stream().anyMatch(one -> one.kind() == Repetition.Kind.UNSEEN)
        && followAlone(
            Cutoff.at(
                site.code(),
                "it is repeated in " + repetitions.size() + " places, not all in sight"))) {
      return;
    }
    try {
      boolean needsSight = site.kind() == Site.Kind.USE || (policy != null && !policy.standsIn());
      List<Repetition> some =
          repetitions.stream()
              .filter(one -> !needsSight || one.kind() != Repetition.Kind.UNSEEN)
              .limit(MOST_REPETITIONS)
              .toList();
      // Only if the tree's values never lead to the site is it run as if they did.
      if (!followAll(some, Set.of())
          && !needsSight
          && !followAll(some, Set.of(Plan.Option.STEER))
          && site.kind() != Site.Kind.LOOP
          && policy == null
          && some.stream().anyMatch(one -> one.kind() != Repetition.Kind.UNSEEN)) {
        List<Repetition> alone = List.of(Repetitions.unseen(site.point()));
        if (!followAll(alone, Set.of())) {
          followAll(alone, Set.of(Plan.Option.STEER));
        }
      }
    } catch (Budget.Spent spent) {
      cases.clear();
      schedules.clear();
      if (site.kind() != Site.Kind.GROWTH || !followAlone(spent.cutoff)) {
        stoppedShort(spent.cutoff);
      }
    }
    if (repetitions.size() > MOST_REPETITIONS) {
      stoppedShort(
          Cutoff.at(site.code(), "it is repeated in more than " + MOST_REPETITIONS + " places"));
    }
  }

  public Schedule schedule() {
    if (schedules.isEmpty()) {
      return Schedule.unknown("with the tree's values, no failure leads through the site");
    }
    return Schedule.worstOf(schedules.stream().distinct().toList());
  }

  /**
   * Each kind once. Where the repetition is out of sight, an overflow is one only if {@code
   * mayBeLimited} is false.
   */
  public List<Caution> cautions(boolean mayBeLimited) {
    Map<Caution.Kind, Caution> found = new EnumMap<>(Caution.Kind.class);
    for (CaseRuns runs : cases) {
      for (Caution caution : withinBudget(() -> Cautions.of(runs), List.<Caution>of())) {
        boolean needsManyAttempts =
            caution.kind() == Caution.Kind.OVERFLOW
                || (caution.kind() == Caution.Kind.WAIT_THROWS && runs.shown().roundCount() > 1);
        if (!needsManyAttempts || runs.subject().isInSight() || !mayBeLimited) {
          found.putIfAbsent(caution.kind(), caution);
        }
      }
    }
    firstInSight().stream()
        .flatMap(runs -> withinBudget(() -> StatusRuns.cautions(runs), List.<Caution>of()).stream())
        .forEach(caution -> found.putIfAbsent(caution.kind(), caution));
    return List.copyOf(found.values());
  }

  /** Whether a retry in sight goes through the site. */
  public boolean isRepeatedInSight() {
    return cases.stream()
        .anyMatch(
            runs ->
                runs.subject().isInSight()
                    && runs.shown().cameBack()
                    && (runs.shown().failures() > 0 || runs.shown().hasWaits));
  }

  /** Whether a run in sight waited for the site's value. */
  public boolean isWaitedFor() {
    return cases.stream().anyMatch(CaseRuns::isWaitedFor);
  }

  /** The site's repetitions, if each is in sight and waits for its value; else none. */
  public List<Repetition> waitingForSite() {
    return repetitions.stream()
            .allMatch(
                one ->
                    cases.stream()
                        .anyMatch(
                            runs -> runs.subject().repetition().equals(one) && runs.isWaitedFor()))
        ? repetitions
        : List.of();
  }

  /** Those that runs went through. */
  public List<Repetition> repetitionsInSight() {
    return cases.stream()
        .map(CaseRuns::subject)
        .filter(Subject::isInSight)
        .map(Subject::repetition)
        .distinct()
        .toList();
  }

  /** A test that ended the attempts, and whether it is one of the time. */
  public record End(Span test, boolean readsClock) {}

  /** Empty unless one test ends every case. */
  public Optional<End> end() {
    List<Optional<End>> ends =
        cases.stream()
            .map(CaseRuns::shown)
            .map(
                run ->
                    Optional.ofNullable(run.lastTest)
                        .filter(any -> run.end == Trace.End.STOPPED)
                        .map(
                            test ->
                                new End(
                                    test,
                                    run.last().gauges.stream()
                                        .anyMatch(
                                            gauge ->
                                                gauge.code().equals(test)
                                                    && gauge.of().has(Value.Trait.CLOCK)))))
            .distinct()
            .toList();
    return ends.size() == 1 && schedule().attempts() instanceof Figure.Known
        ? ends.get(0)
        : Optional.empty();
  }

  /** The loops that were found to repeat the site. */
  public List<Span> loops() {
    return cases.stream()
        .map(runs -> runs.subject().repetition().loop())
        .filter(Objects::nonNull)
        .map(Loop::span)
        .distinct()
        .toList();
  }

  /** The delays of the case that waits longest. */
  public Forecast forecast() {
    CaseRuns worst =
        cases.stream()
            .max(Comparator.comparing((CaseRuns runs) -> runs.schedule().longestWaitMs()))
            .orElse(null);
    Site.Counter counter = site.counter();
    if (worst == null || counter == null) {
      return Forecasts.none(
          counter == null
              ? "no operand was found that counts attempts"
              : schedule().lacks().get(0));
    }
    return Forecasts.of(withinBudget(worst::tabulated, worst.shown()), counter);
  }

  /** As {@link RetriedFailures} has them, for each repetition in sight. */
  public List<String> retriedFailures() {
    return retried().stream().flatMap(one -> one.reasons().stream()).distinct().sorted().toList();
  }

  /** What the repetitions in sight repeat. */
  public Operation operation() {
    List<RetriedFailures.Retried> all = retried();
    return new Operation(
        cases.stream()
            .filter(runs -> runs.subject().isInSight())
            .flatMap(runs -> new Attempts(runs.shown()).operations().stream())
            .map(Invocation::name)
            .findFirst()
            .orElse(null),
        all.isEmpty() || all.stream().anyMatch(one -> one.names() == null)
            ? null
            : all.stream().flatMap(one -> Objects.requireNonNull(one.names()).stream()).toList());
  }

  private List<RetriedFailures.Retried> retried() {
    if (retried == null) {
      retried = firstInSight().stream().map(RetriedFailures::of).toList();
    }
    return retried;
  }

  /** One case for each repetition, for what no setting has a part in. */
  private Collection<CaseRuns> firstInSight() {
    Map<Repetition, CaseRuns> first = new LinkedHashMap<>();
    cases.stream()
        .filter(runs -> runs.subject().isInSight())
        .forEach(runs -> first.putIfAbsent(runs.subject().repetition(), runs));
    return first.values();
  }

  /**
   * One for each repetition. Of those of a policy's class, only the ones that were seen to use the
   * policy count.
   */
  public List<Footprint> footprints() {
    Map<Repetition, List<CaseRuns>> all = new LinkedHashMap<>();
    if (policy == null) {
      repetitions.forEach(one -> all.put(one, new ArrayList<>()));
    }
    cases.forEach(
        runs ->
            all.computeIfAbsent(runs.subject().repetition(), key -> new ArrayList<>()).add(runs));
    List<Footprint> found = new ArrayList<>();
    all.forEach(
        (repetition, own) ->
            found.add(
                own.isEmpty()
                    ? Footprint.without(site, repetition)
                    : new Footprint(
                        site,
                        repetition,
                        own.get(0).subject().slice(),
                        own.stream().flatMap(CaseRuns::traces).toList())));
    return found;
  }

  public BoundTrials trials() {
    return new BoundTrials(cases);
  }

  /** As {@link RecordedRuns} has it. {@code limits} are the tests that end the retry. */
  public Optional<String> recorded(List<Test> limits) {
    return schedule().figures().stream().anyMatch(Figure::isUnknown)
        ? Optional.empty()
        : withinBudget(() -> RecordedRuns.of(cases, limits), Optional.empty());
  }

  /**
   * Where the code around it is too much to follow, a delay's own procedure still shows its course.
   */
  private boolean followAlone(Cutoff why) {
    Budget outer = budget;
    budget = new Budget(site.code(), Budget.STEPS / 4);
    boolean isFollowed =
        withinBudget(() -> followAll(List.of(Repetitions.unseen(site.point())), Set.of()), false);
    schedules.replaceAll(one -> new Schedule.Case(one.name(), one.schedule().lacking(why.text())));
    budget = outer;
    return isFollowed;
  }

  private boolean followAll(List<Repetition> repetitions, Set<Plan.Option> options) {
    record Found(String name, CaseRuns runs) {}
    List<Found> found = new ArrayList<>();
    Map<Object, CaseRuns> earlier = new HashMap<>();
    for (Repetition repetition : repetitions) {
      Subject subject =
          new Subject(
              tree, site, repetition, policy, assumptions, budget, new Slice(Slice.Reach.NEAR));
      String place = "in " + repetition.root().span().symbol();
      Cases.farOrNear(
              subject,
              own ->
                  Cases.of(
                      own.slice(),
                      own.budget(),
                      picks ->
                          CaseRuns.of(
                              own,
                              options.stream()
                                  .reduce(Plan.of(picks), Plan::with, (one, other) -> other),
                              earlier)))
          .forEach(
              one ->
                  found.add(
                      new Found(
                          one.name().isEmpty() ? place : place + ", " + one.name(), one.value())));
    }
    // Code that nothing calls gives no case, unless there is no other.
    Predicate<Found> isUnused =
        one ->
            !one.runs().shown().picks.isEmpty()
                && one.runs().unknowns().stream().anyMatch(Reasons::isUnused);
    if (!found.stream().allMatch(isUnused)) {
      found.removeIf(isUnused);
    }
    // A clock for tests, whose sleep only adds to a number, makes no schedule of the site's value.
    if (found.stream().anyMatch(one -> one.runs().figures().waitsForSite())) {
      found.removeIf(one -> !one.runs().figures().waitsForSite());
    }
    for (Found one : found) {
      if (!cases.contains(one.runs())) {
        cases.add(one.runs());
      }
      Schedule schedule = one.runs().schedule();
      schedules.add(
          new Schedule.Case(
              one.name(),
              found.stream().map(Found::runs).distinct().count() == 1 && one.equals(found.get(0))
                  ? schedule.withFormulas(Formulas.of(one.runs()))
                  : schedule));
    }
    return !found.isEmpty();
  }

  private void stoppedShort(Cutoff cutoff) {
    schedules.add(new Schedule.Case("elsewhere", Schedule.unknown(cutoff.text())));
  }

  /** For runs that can only add a caution or take a candidate away. */
  static <T> T withinBudget(Supplier<T> work, T otherwise) {
    try {
      return work.get();
    } catch (Budget.Spent spent) {
      return otherwise;
    }
  }
}
