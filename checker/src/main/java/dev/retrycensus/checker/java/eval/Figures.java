package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.eval.Trace.Choice;
import dev.retrycensus.checker.java.eval.Trace.Round;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the figures of a schedule off one run. */
final class Figures {
  private final Subject subject;
  private final Trace trace;
  private final List<Choice> exits;
  private final List<Value> waits;
  private final ReentryDoubts doubts;
  private final List<String> lacks = new ArrayList<>();

  /** Why the run may have ended sooner than it did; null if nothing suggests that. */
  private final @Nullable String openLimit;

  Figures(Subject subject, Trace trace, List<Choice> exits) {
    this.subject = subject;
    this.trace = trace;
    this.exits = exits;
    waits = trace.rounds.stream().flatMap(round -> trace.delaysOf(round).stream()).toList();
    doubts = new ReentryDoubts(subject, trace);
    openLimit = doubts.onEndlessness().or(() -> Optional.ofNullable(findOpenLimit())).orElse(null);
  }

  boolean hasOpenLimit() {
    return openLimit != null;
  }

  Schedule schedule() {
    if (trace.end == Trace.End.OUT_OF_STEPS && subject.surroundings().budget().isSpent()) {
      return Schedule.unknown(Budget.SPENT);
    }
    if (!subject.slice().isRepetition()
        && trace.cameBack()
        && waits.stream().noneMatch(wait -> wait.has(Trait.SITE))) {
      return Schedule.unknown("the site's value reaches no wait that is in sight");
    }
    if (!trace.hasWaits
        && !subject.isInSight()
        && subject.slice().waits().stream()
            .anyMatch(
                wait ->
                    Syntax.contains(subject.repetition().function(), wait.outermost().value()))) {
      return Schedule.unknown("the way from the site to its wait could not be followed");
    }
    Figure attempts = attempts();
    Value unknown =
        waits.stream()
            .filter(wait -> wait.millis() == null && !wait.has(Trait.WRAPPED))
            .findFirst()
            .orElse(null);
    if (unknown != null) {
      lacks.add("the wait " + unknown.whyUnknown());
    }
    boolean waitIsUnseen = waits.isEmpty() && doubts.mayWaitUnseen();
    if (waitIsUnseen) {
      lacks.add("the code that starts the next attempt may wait, out of sight");
    }
    // A policy that is not followed may wait, too.
    boolean known =
        unknown == null
            && !waitIsUnseen
            && !(waits.isEmpty()
                && (trace.unseenPolicy != null
                    || exits.stream()
                        .anyMatch(
                            exit ->
                                exit.at() instanceof Expression test && Calls.asksPolicy(test))));
    Double first = waits.isEmpty() ? (Double) 0.0 : waits.get(0).millis();
    return new Schedule(
        first == null || trace.countSupplied || (waits.isEmpty() && !known)
            ? Figure.UNKNOWN
            : millis(first),
        known ? longest(attempts) : Figure.UNKNOWN,
        attempts,
        total(attempts, known),
        jitter(known),
        List.copyOf(trace.inputs.values()),
        lacks,
        List.of());
  }

  /**
   * Whether the waits were still getting longer when the run ended, or when its arithmetic gave
   * out.
   */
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
    return last > Collections.max(sound.subList(0, earlier)) || Arithmetic.isEndOfRange(last);
  }

  /** Those that the site makes or, where a cap has taken its place, all. */
  private List<Value> ownWaits(Round round) {
    List<Value> all = trace.delaysOf(round);
    List<Value> own = all.stream().filter(wait -> wait.has(Trait.SITE)).toList();
    return own.isEmpty() ? all : own;
  }

  private Figure attempts() {
    if (openLimit != null) {
      return unknown(openLimit);
    }
    if (!subject.isInSight()) {
      boolean endsItself =
          trace.end == Trace.End.STOPPED
              && (!trace.countSupplied || trace.plan.has(Plan.Option.COUNT_FROM_ONE))
              && trace.cameBack();
      return endsItself
          ? Figure.of((double) trace.roundCount())
          : unknown("the code that repeats " + subject.repetition().name() + " is out of sight");
    }
    if (trace.end == Trace.End.ENDLESS) {
      return deadline().isPresent()
          ? unknown("the number of attempts depends on how long each takes")
          : Figure.NO_LIMIT_SEEN;
    }
    if (doubts.neverCameBack()) {
      return unknown("no run came back to a second attempt");
    }
    boolean faults = trace.escaped != null && trace.escaped.fault != null;
    return trace.end == Trace.End.STOPPED && (trace.cameBack() || faults || trace.lastTest != null)
        ? Figure.of((double) count())
        : unknown("the retry could not be followed to its end");
  }

  /**
   * How often the operation ran: it may stand before the limit's test, after it, or before the loop
   * too.
   */
  private long count() {
    if (trace.failures > 0 && trace.failures >= trace.roundCount() - 1) {
      return trace.failures;
    }
    long answers =
        exits.stream()
            .mapToLong(
                exit ->
                    trace.answers.getOrDefault(exit.at(), Set.of()).stream()
                        .filter(call -> Operations.isOperation((MethodCallExpr) call))
                        .mapToLong(call -> trace.calls.getOrDefault(call, 0L))
                        .sum())
            .max()
            .orElse(0);
    if (answers > 0 && Math.abs(answers - trace.roundCount()) <= 1) {
      return answers;
    }
    List<Round> rounds = trace.rounds;
    Set<Node> before = rounds.size() < 2 ? Set.of() : rounds.get(rounds.size() - 2).work;
    boolean onlyGivesUp =
        !before.isEmpty() && trace.last().work.stream().noneMatch(before::contains);
    return trace.roundCount() - (onlyGivesUp ? 1 : 0);
  }

  private Figure longest(Figure attempts) {
    Figure longest =
        millis(
            waits.stream()
                .map(Value::millis)
                .filter(Objects::nonNull)
                .max(Double::compare)
                .orElse(0.0));
    if (trace.end == Trace.End.STOPPED && openLimit == null) {
      return waits.stream().anyMatch(wait -> wait.millis() == null) ? Figure.UNKNOWN : longest;
    }
    if (!keepsGrowing()) {
      return trace.end == Trace.End.OUT_OF_STEPS && trace.rounds.size() < 2
          ? Figure.UNKNOWN
          : longest;
    }
    boolean nobodyCalls =
        !subject.isInSight()
            && openLimit == null
            && !trace.countSupplied
            && trace.end == Trace.End.ENDLESS
            && subject.repetition().function() instanceof CallableDeclaration<?> method
            && Program.callers(method).equals(new Callers(List.of(), true));
    return attempts.equals(Figure.NO_LIMIT_SEEN) || nobodyCalls
        ? Figure.NO_LIMIT_SEEN
        : Figure.UNKNOWN;
  }

  private Figure total(Figure attempts, boolean known) {
    double sum =
        trace.skippedMs
            + waits.stream()
                .mapToDouble(
                    wait -> Math.max(0, Objects.requireNonNullElse(wait.millis(), Double.NaN)))
                .sum();
    if (attempts.equals(Figure.NO_LIMIT_SEEN)) {
      return known && sum == 0
          ? Figure.of(0)
          : known || !waits.isEmpty() ? attempts : Figure.UNKNOWN;
    }
    // A wait that is cut to the time left ends at the deadline, however many attempts follow there.
    boolean atDeadline =
        openLimit == null
            && trace.end == Trace.End.ENDLESS
            && deadline().filter(gauge -> gauge.value() == 0).isPresent();
    boolean waited =
        waits.isEmpty()
            || trace.rounds.stream().anyMatch(round -> !round.waits.isEmpty())
            || !subject.isInSight();
    return known && waited && !Double.isNaN(sum) && (atDeadline || !attempts.isUnknown())
        ? millis(sum)
        : Figure.UNKNOWN;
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
                            || (wait.lack() != null
                                && !wait.has(Trait.OUTCOME)
                                && wait.has(Trait.SITE)));
    return (known || onlyLacksSettings) ? Boolean.FALSE : null;
  }

  /** A test against the clock in the last round. */
  private Optional<Trace.Gauge> deadline() {
    return trace.last().gauges.stream()
        .filter(
            gauge ->
                gauge.kind() == Trace.Gauge.Kind.MARGIN
                    && gauge.of().has(Trait.CLOCK)
                    && !(gauge.code() instanceof MethodCallExpr call
                        && call.getScope().filter(Syntax::isTypeName).isPresent()))
        .min(Comparator.comparingDouble(gauge -> Math.abs(gauge.value())));
  }

  private @Nullable String findOpenLimit() {
    for (Choice choice : trace.choices) {
      boolean isExit = exits.stream().anyMatch(exit -> Code.isSame(exit.at(), choice.at()));
      boolean testsCount =
          trace.end == Trace.End.ENDLESS
              && choice.asked().moves()
              && choice.asked().lack() != null
              && !choice.asked().has(Trait.SITE);
      if ((isExit || testsCount)
          && (choice.asked().moves()
              || doubts.mayChange(choice)
              || (choice.at() instanceof Expression test && mayLimit(test)))) {
        String lack = choice.asked().lack();
        return "the number of attempts "
            + (lack != null ? choice.asked().whyUnknown() : "depends on " + Code.text(choice.at()));
      }
    }
    return trace.unseenPolicy == null
        ? null
        : "the number of attempts depends on " + Code.text(trace.unseenPolicy);
  }

  /** A question whose answer may run out, though the run cannot see what it counts. */
  static boolean mayLimit(Expression test) {
    String name = Syntax.nameOf(Syntax.holder(test));
    boolean comparesAmounts =
        new Term(test, true, List.of()).order().isPresent()
            || (test instanceof BinaryExpr equal
                && Syntax.mentions(equal, Names::countsAttempts)
                && !equal.getRight().isNullLiteralExpr());
    return Calls.asksPolicy(test)
        || BoundWords.mayRunOut(
            name, test instanceof MethodCallExpr call && call.getArguments().isEmpty())
        || (comparesAmounts
            && !Syntax.mentions(test, BoundWords::isStatus)
            && Syntax.mentions(
                test,
                word ->
                    Names.speaksOfRetry(word)
                        || Names.timing(word) != Timing.NONE
                        || BoundWords.passes(word)
                        || BoundWords.isCeiling(word)
                        || Names.isSize(word)));
  }

  private Figure unknown(String why) {
    lacks.add(why);
    return Figure.UNKNOWN;
  }

  /** To the microsecond, which hides what a double cannot hold. */
  private static Figure millis(double value) {
    return Figure.of(Math.max(0, value < 1e12 ? Math.rint(value * 1e3) / 1e3 : value));
  }
}
