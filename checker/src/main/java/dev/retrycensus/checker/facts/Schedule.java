package dev.retrycensus.checker.facts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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
  public record Input(String text, String path, int line) {}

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

  public List<Figure> figures() {
    return List.of(firstWaitMs, longestWaitMs, attempts, totalWaitMs);
  }

  private static Figure worst(List<Schedule> all, Function<Schedule, Figure> figure) {
    return all.stream().map(figure).reduce(Figure::worst).orElseThrow();
  }
}
