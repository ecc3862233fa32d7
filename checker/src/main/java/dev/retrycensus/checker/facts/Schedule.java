package dev.retrycensus.checker.facts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happens if every attempt fails and takes no time. With jitter, the figures are upper ends.
 *
 * @param attempts the first included
 * @param jitter null if it is not known
 * @param restsOn the settings whose values the figures depend on
 * @param lacks why a figure is unknown, each as one line
 * @param cases the callers or profiles one by one, where they differ; the figures are their worst
 * @param atLeast for a figure that is unknown, the number that the runs did reach
 * @param formula for a figure that is unknown for want of a value, an expression for people
 */
public record Schedule(
    Figure firstWaitMs,
    Figure longestWaitMs,
    Figure attempts,
    Figure totalWaitMs,
    @Nullable Boolean jitter,
    List<Input> restsOn,
    List<String> lacks,
    List<Case> cases,
    Map<Key, Double> atLeast,
    Map<Key, String> formula) {

  private static final String NO_SOURCE =
      " is not in the tree; scope.sources, or --sources, gives the figures";

  /** Names one of the four figures. */
  public enum Key {
    FIRST_WAIT("firstWaitMs"),
    LONGEST_WAIT("longestWaitMs"),
    ATTEMPTS("attempts"),
    TOTAL_WAIT("totalWaitMs");

    private final String label;

    Key(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }

    public Figure of(Schedule schedule) {
      return among(schedule.figures());
    }

    private Figure among(List<Figure> figures) {
      return figures.get(List.of(values()).indexOf(this));
    }
  }

  /** A setting with its value, such as {@code maxAttempts = 6, by default}, and where it is set. */
  public record Input(String text, String path, int line) {
    private static final String ASSUMED_BRANCH = ", assumed so that the site runs";

    /**
     * A condition that the tree's settings do not meet, and without which the site does not run.
     */
    public static Input assumedBranch(String condition, String path, int line) {
      return new Input(condition + ASSUMED_BRANCH, path, line);
    }

    /** {@code maxAttempts = 6 (Settings.java:9)}. */
    public String withPlace() {
      return text + " (" + path.substring(path.lastIndexOf('/') + 1) + ":" + line + ")";
    }

    public boolean isAssumedBranch() {
      return text.endsWith(ASSUMED_BRANCH);
    }
  }

  /** The schedule for one caller or profile. */
  public record Case(String name, Schedule schedule) {}

  public Schedule {
    restsOn = restsOn.stream().distinct().toList();
    lacks = lacks.stream().distinct().toList();
    cases = List.copyOf(cases);
    List<Figure> figures = List.of(firstWaitMs, longestWaitMs, attempts, totalWaitMs);
    atLeast = ofUnknown(atLeast, figures);
    formula = ofUnknown(formula, figures);
  }

  /** With nothing said of the figures that are unknown. */
  public Schedule(
      Figure firstWaitMs,
      Figure longestWaitMs,
      Figure attempts,
      Figure totalWaitMs,
      @Nullable Boolean jitter,
      List<Input> restsOn,
      List<String> lacks,
      List<Case> cases) {
    this(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        jitter,
        restsOn,
        lacks,
        cases,
        Map.of(),
        Map.of());
  }

  public static Schedule unknown(String reason) {
    Figure unknown = Figure.UNKNOWN;
    return new Schedule(
        unknown, unknown, unknown, unknown, null, List.of(), List.of(reason), List.of());
  }

  /** For a call of a helper whose source is not at hand. */
  public static Schedule withoutSourceOf(String helper) {
    return unknown("the source of " + helper + NO_SOURCE);
  }

  public boolean lacksSource() {
    return lacks.stream().anyMatch(lack -> lack.endsWith(NO_SOURCE));
  }

  /** Each figure at its worst. It has jitter only if every case has. There is at least one case. */
  public static Schedule worstOf(List<Case> cases) {
    List<Schedule> all = cases.stream().map(Case::schedule).toList();
    List<@Nullable Boolean> jitters = new ArrayList<>();
    all.forEach(schedule -> jitters.add(schedule.jitter));
    Boolean jitter =
        jitters.contains(false) ? Boolean.FALSE : jitters.contains(null) ? null : Boolean.TRUE;
    boolean differ = all.stream().map(Schedule::figures).distinct().count() > 1;
    return new Schedule(
        worst(all, Schedule::firstWaitMs),
        worst(all, Schedule::longestWaitMs),
        worst(all, Schedule::attempts),
        worst(all, Schedule::totalWaitMs),
        jitter,
        all.stream().flatMap(schedule -> schedule.restsOn.stream()).toList(),
        all.stream().flatMap(schedule -> schedule.lacks.stream()).toList(),
        differ ? cases : List.of(),
        reachedByAny(all),
        all.stream().map(Schedule::formula).distinct().count() == 1
            ? all.get(0).formula
            : Map.of());
  }

  /** As {@link #worstOf}, for the ways that a failure can take within one case. */
  public static Schedule worstOfPaths(List<Schedule> paths) {
    return worstOf(paths.stream().map(path -> new Case("", path)).toList()).withoutCases();
  }

  public Schedule withUnknownJitter() {
    return new Schedule(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        null,
        restsOn,
        lacks,
        cases,
        atLeast,
        formula);
  }

  public Schedule lacking(String reason) {
    return new Schedule(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        jitter,
        restsOn,
        Stream.concat(lacks.stream(), Stream.of(reason)).toList(),
        cases,
        atLeast,
        formula);
  }

  public Schedule reaching(Map<Key, Double> reached) {
    return new Schedule(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        jitter,
        restsOn,
        lacks,
        cases,
        reached,
        formula);
  }

  public Schedule withFormulas(Map<Key, String> formulas) {
    return new Schedule(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        jitter,
        restsOn,
        lacks,
        cases,
        atLeast,
        formulas);
  }

  /** For waits that start as these do, and may get longer. */
  public Schedule withUnknownWaits(String reason) {
    return withUnknownTotal(Figure.UNKNOWN, attempts, reason);
  }

  /** The attempts so far are then the least that it makes. */
  public Schedule withUnknownAttempts(String reason) {
    return withUnknownTotal(
        firstWaitMs.equals(longestWaitMs) ? longestWaitMs : Figure.UNKNOWN, Figure.UNKNOWN, reason);
  }

  private Schedule withUnknownTotal(Figure longest, Figure count, String reason) {
    return new Schedule(
        firstWaitMs,
        longest,
        count,
        Figure.UNKNOWN,
        jitter,
        restsOn,
        Stream.concat(lacks.stream(), Stream.of(reason)).toList(),
        cases,
        reachedByAny(List.of(this)),
        formula);
  }

  public Schedule withoutCases() {
    return new Schedule(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        jitter,
        restsOn,
        lacks,
        List.of(),
        atLeast,
        formula);
  }

  public Schedule restingOn(List<Input> more) {
    return new Schedule(
        firstWaitMs,
        longestWaitMs,
        attempts,
        totalWaitMs,
        jitter,
        Stream.concat(more.stream(), restsOn.stream()).toList(),
        lacks,
        cases,
        atLeast,
        formula);
  }

  /** For a schedule that may as well be the other: only what they share is known. */
  public Schedule unknownWhereUnlike(Schedule other, String reason) {
    BinaryOperator<Figure> shared = (one, two) -> one.equals(two) ? one : Figure.UNKNOWN;
    boolean alike = figures().equals(other.figures()) && Objects.equals(jitter, other.jitter);
    return alike
        ? this
        : new Schedule(
            shared.apply(firstWaitMs, other.firstWaitMs),
            shared.apply(longestWaitMs, other.longestWaitMs),
            shared.apply(attempts, other.attempts),
            shared.apply(totalWaitMs, other.totalWaitMs),
            Objects.equals(jitter, other.jitter) ? jitter : null,
            restsOn,
            Stream.concat(lacks.stream(), Stream.of(reason)).toList(),
            cases);
  }

  public List<Figure> figures() {
    return List.of(firstWaitMs, longestWaitMs, attempts, totalWaitMs);
  }

  private static Figure worst(List<Schedule> all, Function<Schedule, Figure> figure) {
    return all.stream().map(figure).reduce(Figure::worst).orElseThrow();
  }

  private static Map<Key, Double> reachedByAny(List<Schedule> all) {
    Map<Key, Double> reached = new EnumMap<>(Key.class);
    for (Schedule schedule : all) {
      schedule.atLeast.forEach((key, value) -> reached.merge(key, value, Math::max));
      for (Key key : Key.values()) {
        if (key.of(schedule) instanceof Figure.Known known && known.value() > 0) {
          reached.merge(key, known.value(), Math::max);
        }
      }
    }
    return reached;
  }

  private static <T> Map<Key, T> ofUnknown(Map<Key, T> all, List<Figure> figures) {
    Map<Key, T> kept = new EnumMap<>(Key.class);
    kept.putAll(all);
    kept.keySet().removeIf(key -> !key.among(figures).isUnknown());
    return Collections.unmodifiableMap(kept);
  }
}
