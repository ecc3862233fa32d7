package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What the runs of one case show to be wrong with a retry. */
final class Cautions {
  /** An overshoot of a smaller share of the window is what any fixed pause gives. */
  private static final double NOTICEABLE = 0.05;

  private final CaseRuns runs;
  private final Trace trace;
  private final Span site;
  private final List<Caution> found = new ArrayList<>();

  private Cautions(CaseRuns runs) {
    this.runs = runs;
    this.trace = runs.shown();
    this.site = runs.subject().site().code();
  }

  static List<Caution> of(CaseRuns runs) {
    Cautions cautions = new Cautions(runs);
    if (!runs.figures().hasOpenLimit()) {
      cautions.overflow();
    }
    cautions.fault();
    cautions.limitOff();
    cautions.noWait();
    cautions.overshoot();
    cautions.interrupt();
    cautions.busy();
    cautions.blocks();
    cautions.found.addAll(new LoopEnds(runs).cautions());
    runs.escape().ifPresent(cautions::escape);
    return cautions.found;
  }

  /** Only one that shows in a wait: code may well catch a wrap, and put its cap in the place. */
  private void overflow() {
    double longest = 0;
    boolean wrapped = false;
    for (Round round : trace.rounds) {
      wrapped |= round.wrap != null;
      if (round.thrown != null) {
        add(
            Fault.OVERFLOW,
            "the wait overflows " + at(round) + ", and throws " + round.thrown,
            site);
        return;
      }
      double wait =
          round.delays().stream()
              .map(Value::amount)
              .filter(Objects::nonNull)
              .mapToDouble(Number::doubleValue)
              .max()
              .orElse(longest);
      if (wrapped
          && round.passedSite
          && wait < longest / 2
          && round.delays().stream()
              .anyMatch(value -> value.has(Trait.SITE) || value.has(Trait.VARYING) || wait == 0)) {
        String how =
            wait < 0 ? "turns negative" : wait == 0 ? "falls to zero" : "wraps and gets shorter";
        add(
            Fault.OVERFLOW,
            "the wait "
                + how
                + " "
                + at(round)
                + (runs.figures().keepsGrowing() ? "" : ", before the cap applies"),
            site);
        return;
      }
      longest = Math.max(longest, wait);
    }
  }

  private void fault() {
    Thrown thrown = trace.escaped;
    if (thrown != null
        && thrown.fault() != null
        && trace.passedSite()
        && !trace.countSupplied
        && (trace.roundCount() == 1 || !runs.figures().mayEndSooner())) {
      add(
          Fault.WAIT_THROWS,
          "working out the wait throws " + at(trace.last()) + ": " + thrown.fault(),
          thrown.at);
    }
  }

  /** A 0 may as well mean no retries or no wait, so a limit is off only if something has no end. */
  private void limitOff() {
    trace.limitsAtNone.forEach(
        (test, none) -> {
          String limit = none.limit().text();
          if (runs.schedule().figures().contains(Figure.NO_LIMIT_SEEN)) {
            add(
                Fault.LIMIT_SWITCHED_OFF,
                limit + " is " + Units.plain(none.value()) + ", which switches this limit off",
                test);
          }
        });
  }

  private void noWait() {
    if (trace.dropsDelay && !runs.subject().site().isRepetition()) {
      add(Fault.NO_WAIT, "a delay is computed, and nothing waits for it", site);
      return;
    }
    List<Value> waits =
        trace.rounds.stream()
            .flatMap(round -> round.waits.stream())
            .filter(wait -> wait.has(Trait.SITE))
            .toList();
    // A wait that is cut to a deadline which has passed is zero by design.
    boolean isCutToDeadline =
        waits.stream().anyMatch(wait -> wait.has(Trait.CLOCK))
            || trace.rounds.stream()
                .flatMap(round -> round.gauges.stream())
                .anyMatch(
                    gauge ->
                        gauge.of().has(Trait.CLOCK) && gauge.code().symbol().equals(site.symbol()));
    if (waits.size() > 1
        && !isCutToDeadline
        && runs.schedule().longestWaitMs().equals(Figure.of(0))) {
      add(Fault.NO_WAIT, "a delay is computed, and every wait is 0 ms", site);
    }
  }

  /**
   * The margin to a deadline moves with the clock, so its last two readings show where it was
   * passed.
   */
  private void overshoot() {
    Span test = trace.lastTest;
    List<Round.Gauge> readings =
        trace.rounds.stream()
            .flatMap(round -> round.gauges.stream())
            .filter(
                gauge ->
                    test != null
                        && test.contains(gauge.code())
                        && gauge.kind() == Round.Gauge.Kind.MARGIN)
            .toList();
    List<Value> waits = trace.rounds.stream().flatMap(round -> round.waits.stream()).toList();
    if (test == null
        || trace.end != Trace.End.STOPPED
        || readings.size() < 2
        || waits.isEmpty()
        || !(runs.schedule().totalWaitMs() instanceof Figure.Known total)) {
      return;
    }
    Round.Gauge last = readings.get(readings.size() - 1);
    double step = Math.abs(last.value() - readings.get(readings.size() - 2).value());
    double late =
        Objects.requireNonNullElse(waits.get(waits.size() - 1).millis(), 0.0)
            * Math.abs(last.value())
            / step;
    if (last.of().has(Trait.CLOCK)
        && !last.of().has(Trait.SITE)
        && late > NOTICEABLE * (total.value() - late)) {
      double window =
          waits.stream().mapToDouble(wait -> Objects.requireNonNullElse(wait.millis(), 0.0)).sum()
              - late;
      add(
          Fault.OVERSHOOTS_WINDOW,
          "the last wait ends "
              + Units.formatMillis(late)
              + " after the deadline of "
              + Units.formatMillis(window),
          test);
    }
  }

  private void interrupt() {
    if (trace.mayBeInterrupted && runs.subject().isInSight() && trace.cameBack()) {
      Trace interrupted =
          runs.subject().run(trace.plan.with(Plan.Option.INTERRUPT).with(Plan.Option.SHORT));
      Span clause = interrupted.swallowedInterrupt;
      if (clause != null
          && interrupted.rounds.stream()
              .anyMatch(round -> round.number > interrupted.interruptedIn && round.enteredBody)) {
        add(
            Fault.INTERRUPT,
            "an interrupt of the wait is swallowed, and the retry goes on",
            clause);
      }
    }
  }

  private void escape(Paths.Variant way) {
    String how =
        way.trace().last().resets
            ? "resets the count before its attempt has succeeded, and never reaches"
            : "can go round again without reaching";
    Span test = trace.lastTest;
    add(
        Fault.PATH_SKIPS_LIMIT,
        "a failure " + how + " the limit" + (test == null ? "" : " " + test.text()),
        way.changed().at().span());
  }

  private String at(Round round) {
    return trace.countSupplied && round.count != null
        ? "at a count of " + Units.plain(round.count)
        : "at attempt " + round.number;
  }

  private void add(Fault fault, String text, Span at) {
    found.add(fault.caution(text, at.path(), at.line()));
  }

  /**
   * An attempt that takes its time, or that lost a race, paces itself. A recursion ends with its
   * stack, and a failure of the tree's own is one that the code knows how to get past.
   */
  private void busy() {
    Round.Work failed = trace.rounds.isEmpty() ? null : trace.rounds.get(0).failure;
    if (failed != null
        && runs.subject().repetition().loop() != null
        && failed.handlers().stream()
            .flatMap(handler -> handler.types().stream())
            .anyMatch(type -> !type.hasSource())
        && runs.schedule().attempts().equals(Figure.NO_LIMIT_SEEN)
        && !trace.hasWaits
        && runs.schedule().longestWaitMs().equals(Figure.of(0))
        && Stream.of(trace.answers.getOrDefault(failed.invocation().call(), "").split("\\|", -1))
            .anyMatch(Vocabulary::mayComeAtOnceAndLast)
        && trace.rounds.get(0).work.stream().noneMatch(work -> mayWait(work.invocation()))) {
      add(
          Fault.BUSY,
          "a failure of " + failed.invocation().name() + " goes round with no wait and no limit",
          failed.invocation().span());
    }
  }

  private boolean mayWait(Invocation call) {
    return Vocabulary.mayBlock(call.call())
        || call.callee().targets().stream()
            .map(runs.subject().tree().effects()::of)
            .anyMatch(effects -> effects.waits() || effects.retries());
  }

  private void blocks() {
    Sleep sleep = trace.firstSleep;
    if (sleep != null
        && runs.subject().isInSight()
        && trace.cameBack()
        && !runs.schedule().longestWaitMs().equals(Figure.of(0))) {
      String time =
          runs.schedule().totalWaitMs() instanceof Figure.Known total
              ? " for " + Units.formatMillis(total.value()) + " in all"
              : "";
      sleep.caution(time, runs.subject().tree().program()).ifPresent(found::add);
    }
  }
}
