package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.scenario.Trace.Choice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the figures of a schedule off one run. */
final class Figures {
  private final Subject subject;
  private final Trace trace;
  private final Attempts attempts;
  private final List<Value> waits;
  private final List<String> lacks = new ArrayList<>();

  /** A test that may have ended the run sooner than it ended; null if there is none. */
  private final @Nullable Choice openTest;

  /** Why an endless run does not show that there is no limit; null if it does. */
  private final @Nullable String openLimit;

  Figures(Subject subject, Trace trace, Set<Instruction> exits) {
    this.subject = subject;
    this.trace = trace;
    attempts = new Attempts(trace);
    waits = trace.rounds.stream().flatMap(round -> trace.delaysOf(round).stream()).toList();
    openTest =
        trace.choices.values().stream()
            .filter(attempts::mayLimit)
            .filter(
                choice ->
                    exits.contains(choice.at())
                        || (choice.asked().moves()
                            && !choice.asked().has(Trait.SITE)
                            && Reasons.isFixed(choice.asked())))
            .findFirst()
            .orElse(null);
    openLimit = trace.end == Trace.End.STOPPED && subject.isInSight() ? null : findOpenLimit();
  }

  boolean hasOpenLimit() {
    return openLimit != null;
  }

  /** Whether a test that the run could not decide may have ended it sooner. */
  boolean mayEndSooner() {
    return openTest != null;
  }

  /** The values that it would have to know. */
  Stream<Value> unknowns() {
    return Stream.concat(waits.stream(), Stream.ofNullable(openTest).map(Choice::asked))
        .filter(value -> !value.isKnown());
  }

  /** False if the retry goes round, and the site's value plays no part in its waits. */
  boolean waitsForSite() {
    return subject.site().isRepetition()
        || trace.dropsDelay
        || !trace.cameBack()
        || trace.rounds.stream().anyMatch(round -> round.clampedBy != 1)
        || waits.stream().anyMatch(wait -> wait.has(Trait.SITE));
  }

  Schedule schedule() {
    if (!waitsForSite()) {
      return Schedule.unknown("the site's value reaches no wait that is in sight");
    }
    if (subject.isInSight()
        && !subject.site().isRepetition()
        && !trace.hasWaits
        && trace.rounds.stream().allMatch(round -> round.work.isEmpty())) {
      return Schedule.unknown("its rounds make no call that can fail, and no wait");
    }
    Figure count = attempts();
    Value unknown =
        waits.stream()
            .filter(wait -> wait.millis() == null && !wait.has(Trait.WRAPPED))
            .findFirst()
            .orElse(waits.isEmpty() ? trace.policyMayWait : null);
    if (unknown != null) {
      lacks.add("the wait " + Reasons.whyUnknown(unknown));
    }
    boolean waitIsUnseen = waits.isEmpty() && !subject.isInSight();
    if (waitIsUnseen) {
      lacks.add("the code that starts the next attempt may wait, out of sight");
    }
    boolean known = unknown == null && !waitIsUnseen;
    List<Double> pauses = pauses(Long.MAX_VALUE);
    double first =
        pauses.isEmpty()
            ? (known && (trace.cameBack() || !count.isUnknown()) ? 0 : Double.NaN)
            : pauses.get(0);
    return new Schedule(
            Double.isNaN(first) || trace.countSupplied ? Figure.UNKNOWN : millis(first),
            known ? longest(count, pauses) : Figure.UNKNOWN,
            count,
            total(count, known),
            jitter(known),
            List.copyOf(trace.inputs.values()),
            lacks,
            List.of())
        .reaching(reached());
  }

  /** Whether the waits were still getting longer when the run ended, or its arithmetic gave out. */
  boolean keepsGrowing() {
    List<Double> sound =
        trace.rounds.stream()
            .takeWhile(round -> round.wrap == null && !round.saturated)
            .flatMap(round -> ownWaits(round).stream())
            .map(Value::amount)
            .filter(Objects::nonNull)
            .map(Number::doubleValue)
            .toList();
    if (sound.size() < 2) {
      return false;
    }
    double last = sound.get(sound.size() - 1);
    // Growth in steps stands still for a few rounds, but never for half of a long run.
    int earlier = sound.size() > 1_000 ? sound.size() / 2 : sound.size() - 1;
    return last > Collections.max(sound.subList(0, earlier))
        || Arithmetic.isEndOfRange(last)
        || waits.stream()
            .anyMatch(
                wait ->
                    wait.moves()
                        && (wait.has(Trait.SITE) || subject.site().isRepetition())
                        && !wait.has(Trait.WRAPPED)
                        && Arithmetic.isEndOfRange(wait.content()));
  }

  /** Those that the site makes or, where a cap has taken its place, all as one. */
  private List<Value> ownWaits(Round round) {
    List<Value> all = trace.delaysOf(round);
    List<Value> own = all.stream().filter(wait -> wait.has(Trait.SITE)).toList();
    List<Value> some = own.isEmpty() ? all : own;
    return some.size() < 2 || some.stream().anyMatch(wait -> wait.millis() == null)
        ? some
        : List.of(Value.of(sum(some)));
  }

  private Figure attempts() {
    if (openLimit != null) {
      return unknown(openLimit);
    }
    if (trace.cutoff != null) {
      return unknown(trace.cutoff.text());
    }
    if (!subject.isInSight()) {
      boolean endsItself =
          trace.end == Trace.End.STOPPED
              && (!trace.countSupplied || trace.plan.has(Plan.Option.COUNT_FROM_ONE))
              && trace.cameBack();
      return endsItself
          ? Figure.of((double) trace.roundCount())
          : unknown(
              "the code that repeats "
                  + subject.repetition().root().span().symbol()
                  + " is out of sight");
    }

    if (trace.end == Trace.End.ENDLESS) {
      return deadline().isPresent()
          ? unknown("the number of attempts depends on how long each takes")
          : Figure.NO_LIMIT_SEEN;
    }
    if (subject.repetition().kind() == Repetition.Kind.REENTRY
        && !trace.cameBack()
        && !trace.faults()) {
      return unknown("no run came back to a second attempt");
    }
    boolean isDecided =
        trace.cameBack()
            || trace.faults()
            || trace.lastTest != null
            || (trace.failures() > 0 && trace.choices.values().stream().noneMatch(Choice::isTest));
    return trace.end == Trace.End.STOPPED && isDecided && attempts.count() > 0
        ? Figure.of((double) attempts.count())
        : unknown("the retry could not be followed to its end");
  }

  /** Not a number for one that is not known. */
  private List<Double> pauses(long lastRound) {
    return attempts.pauses(lastRound).stream().map(Figures::sum).toList();
  }

  private Figure longest(Figure count, List<Double> pauses) {
    Figure longest =
        millis(pauses.stream().filter(pause -> !pause.isNaN()).max(Double::compare).orElse(0.0));
    if (trace.end == Trace.End.STOPPED && openLimit == null) {
      return !count.isUnknown() || !subject.isInSight()
          ? pauses.contains(Double.NaN) ? Figure.UNKNOWN : longest
          : Figure.UNKNOWN;
    }
    if (!keepsGrowing()) {
      return trace.end == Trace.End.CUT_OFF && trace.rounds.size() < 2 ? Figure.UNKNOWN : longest;
    }
    boolean nobodyCalls =
        !subject.isInSight()
            && openLimit == null
            && !trace.countSupplied
            && trace.end == Trace.End.ENDLESS
            && subject.repetition().root().kind() == Procedure.Kind.METHOD
            && subject
                .tree()
                .program()
                .callers(subject.repetition().root())
                .match(List::isEmpty, cutoff -> false);
    return count.equals(Figure.NO_LIMIT_SEEN) || nobodyCalls
        ? Figure.NO_LIMIT_SEEN
        : Figure.UNKNOWN;
  }

  private Figure total(Figure count, boolean known) {
    double sum = trace.skippedMs + sum(waits);
    if (count.equals(Figure.NO_LIMIT_SEEN)) {
      boolean waitsAtAll =
          waits.stream()
              .anyMatch(
                  wait ->
                      wait.has(Trait.SITE)
                          || Reasons.lack(wait).isPresent()
                          || Objects.requireNonNullElse(wait.millis(), 0.0) > 0);
      return known && sum == 0 ? Figure.of(0) : known || waitsAtAll ? count : Figure.UNKNOWN;
    }
    // A wait that is cut to the time left ends at the deadline, however many attempts follow there.
    boolean atDeadline =
        openLimit == null
            && trace.end == Trace.End.ENDLESS
            && deadline().filter(gauge -> gauge.value() == 0).isPresent();
    return known && !Double.isNaN(sum) && (atDeadline || !count.isUnknown())
        ? millis(sum)
        : Figure.UNKNOWN;
  }

  /** What the run got to before it first had to guess that the retry goes on. */
  private Map<Schedule.Key, Double> reached() {
    long sure =
        !subject.isInSight() || trace.doubt != null
            ? 0
            : openTest == null ? Long.MAX_VALUE : openTest.round();
    long waitedUpTo = openTest == null ? sure : sure - 1;
    List<Double> known =
        attempts.pauses(waitedUpTo).stream()
            .map(pause -> sum(pause.stream().filter(wait -> wait.millis() != null).toList()))
            .toList();
    Map<Schedule.Key, Double> reached = new EnumMap<>(Schedule.Key.class);
    long tested = openTest != null && !attempts.comesAfterAttempt(openTest) ? sure - 1 : sure;
    reached.put(Schedule.Key.ATTEMPTS, (double) attempts.upTo(tested));
    reached.put(Schedule.Key.FIRST_WAIT, known.isEmpty() ? 0 : known.get(0));
    reached.put(Schedule.Key.LONGEST_WAIT, known.stream().reduce(0.0, Math::max));
    reached.put(Schedule.Key.TOTAL_WAIT, known.stream().reduce(0.0, Double::sum));
    reached.values().removeIf(value -> value <= 0 || !Double.isFinite(value));
    return reached;
  }

  /** A draw may still have no effect; {@link CaseRuns} tells by a run with the least draws. */
  private @Nullable Boolean jitter(boolean known) {
    if (waits.stream().anyMatch(wait -> wait.has(Trait.RANDOM))) {
      return true;
    }
    if (trace.drew && !known) {
      return null;
    }
    boolean onlyLacksSettings =
        !waits.isEmpty()
            && waits.stream()
                .allMatch(
                    wait ->
                        wait.isKnown()
                            || (wait.has(Trait.SITE)
                                && wait.gaps().stream()
                                    .noneMatch(
                                        gap ->
                                            gap instanceof Gap.Answer || gap instanceof Gap.Plain)
                                && Reasons.lack(wait).isPresent()));
    return (known || onlyLacksSettings) ? Boolean.FALSE : null;
  }

  /** A test against the clock in the last round. */
  private Optional<Round.Gauge> deadline() {
    return trace.last().gauges.stream()
        .filter(gauge -> gauge.kind() == Round.Gauge.Kind.MARGIN && gauge.of().has(Trait.CLOCK))
        .filter(gauge -> trace.rounds.size() < 2 || sum(trace.last().waits) == 0)
        .min(Comparator.comparingDouble(gauge -> Math.abs(gauge.value())));
  }

  private @Nullable String findOpenLimit() {
    if (openTest != null) {
      Value asked = openTest.asked();
      return "the number of attempts "
          + (Reasons.isFixed(asked)
              ? Reasons.whyUnknown(asked)
              : "depends on " + openTest.at().span().text());
    }
    return trace.doubt != null
        ? trace.doubt
        : trace.inputs.values().stream()
            .filter(input -> subject.site().kind() == Site.Kind.REENTRY && input.isAssumedBranch())
            .findFirst()
            .map(assumed -> "the number of attempts depends on " + assumed.text())
            .orElse(null);
  }

  private Figure unknown(String why) {
    lacks.add(why);
    return Figure.UNKNOWN;
  }

  private static double sum(List<Value> waits) {
    return waits.stream()
        .mapToDouble(wait -> Math.max(0, Objects.requireNonNullElse(wait.millis(), Double.NaN)))
        .sum();
  }

  /** To the microsecond, which hides what a double cannot hold. */
  private static Figure millis(double value) {
    return Double.isInfinite(value)
        ? Figure.NO_LIMIT_SEEN
        : Figure.of(value < 1e12 ? Math.rint(value * 1e3) / 1e3 : value);
  }
}
