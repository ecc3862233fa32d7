package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.eval.Paths.Variant;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a retry does for one caller and one set of settings, on all the paths that a failure can
 * take.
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

  CaseRuns(Subject subject, Paths paths) {
    this.subject = subject;
    this.paths = paths;
    Trace main = paths.main();
    List<Variant> failing =
        paths.variants().stream()
            .filter(variant -> main.failures == 0 || variant.trace().failures > 1)
            .toList();
    List<Variant> throughSite =
        failing.stream()
            .filter(
                variant -> variant.trace().cameBack() && variant.changed().asked().lack() == null)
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
      escape = new Variant(limited.changed(), main);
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
    if (!alike.stream().allMatch(CaseRuns::waitsForAnswer)) {
      alike.removeIf(CaseRuns::waitsForAnswer);
    }
    Schedule worst =
        Schedule.worstOf(
                alike.stream().map(trace -> new Schedule.Case("", withJitter(trace))).toList())
            .withoutCases();
    for (Variant variant : failing) {
      if (variant.changed().asked().lack() != null && variant.trace().cameBack()) {
        worst =
            worst.unknownWhereUnlike(
                withJitter(variant.trace()), "a figure " + variant.changed().asked().whyUnknown());
      }
    }
    carriesOver = CarryOver.isIn(subject, shown);
    schedule =
        carriesOver
            ? worst.unknownWhereUnlike(
                new Schedule(
                    worst.firstWaitMs(),
                    Figure.UNKNOWN,
                    worst.attempts(),
                    Figure.UNKNOWN,
                    worst.jitter(),
                    List.of(),
                    List.of(),
                    List.of()),
                "the delay is not reset, so each pass through the loop starts where the last one ended")
            : worst;
  }

  /** Whether the delay goes on growing when the loop is entered again after it gave up. */
  boolean carriesOver() {
    return carriesOver;
  }

  Subject subject() {
    return subject;
  }

  Trace shown() {
    return shown;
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

  /** The callers, constructions and profiles that it stands for. */
  String name() {
    Set<String> parts = new LinkedHashSet<>(List.of("in " + subject.repetition().name()));
    parts.addAll(shown.contextNames);
    return String.join(", ", parts);
  }

  private boolean isEndless(Trace trace) {
    return trace.end == Trace.End.ENDLESS
        && new Figures(subject, trace, paths.exits())
            .schedule()
            .attempts()
            .equals(Figure.NO_LIMIT_SEEN)
        && trace.choices.stream()
            .noneMatch(choice -> choice.asked().moves() && !isAmong(choice, paths.main()));
  }

  private static boolean isAmong(Trace.Choice choice, Trace trace) {
    return trace.choices.stream().anyMatch(other -> Code.isSame(other.at(), choice.at()));
  }

  /**
   * The round must have failed: it threw or, in code that throws nothing, it waited and reset no
   * count.
   */
  private boolean escapes(Variant variant) {
    Trace.Round last = variant.trace().rounds.isEmpty() ? null : variant.trace().last();
    return last != null
        && !contradictsItself(variant)
        && isEndless(variant.trace())
        && variant.changed().asked().lack() == null
        && (last.failed || (paths.main().failures == 0 && !last.waits.isEmpty() && !last.resets));
  }

  /** A round that tests {@code reply == null} twice cannot have it both ways. */
  private static boolean contradictsItself(Variant variant) {
    Node changed = variant.changed().at();
    return changed instanceof BinaryExpr
        && variant.trace().choices.stream()
            .anyMatch(other -> !Code.isSame(other.at(), changed) && other.at().equals(changed));
  }

  private static boolean waitsForAnswer(Trace trace) {
    return trace.rounds.stream()
        .flatMap(round -> round.waits.stream())
        .anyMatch(wait -> !wait.isKnown() && wait.has(Value.Trait.OUTCOME));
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
        List.of());
  }
}
