package dev.retrycensus.checker.facts;

import java.util.ArrayList;
import java.util.List;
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
 */
public record Schedule(
    Figure firstWaitMs,
    Figure longestWaitMs,
    Figure attempts,
    Figure totalWaitMs,
    @Nullable Boolean jitter,
    List<Input> restsOn,
    List<String> lacks,
    List<Case> cases) {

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
  }

  public static Schedule unknown(String reason) {
    Figure unknown = Figure.UNKNOWN;
    return new Schedule(
        unknown, unknown, unknown, unknown, null, List.of(), List.of(reason), List.of());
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
        differ ? cases : List.of());
  }

  public Schedule withoutCases() {
    return new Schedule(
        firstWaitMs, longestWaitMs, attempts, totalWaitMs, jitter, restsOn, lacks, List.of());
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
        cases);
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
}
