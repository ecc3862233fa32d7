package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Says how a figure depends on the one setting that it lacks, where that is a straight line. It
 * runs the retry with values that lie far apart, so that a cap or another limit would show.
 */
final class Formulas {
  private static final List<Long> TRIALS = List.of(4L, 5L, 11L, 1_000_003L);

  /** A trial that takes this many times the steps of the last is not skipping its rounds. */
  private static final int MOST_GROWTH = 8;

  private Formulas() {}

  static Map<Schedule.Key, String> of(CaseRuns runs) {
    Set<String> lacking = new TreeSet<>();
    runs.unknowns()
        .forEach(
            value ->
                value
                    .gaps()
                    .forEach(
                        gap ->
                            lacking.add(gap instanceof Gap.Setting setting ? setting.name() : "")));
    Map<Schedule.Key, String> formulas = new EnumMap<>(Schedule.Key.class);
    for (String name : lacking.size() > 3 ? Set.<String>of() : lacking) {
      List<Schedule> trials = name.isEmpty() ? List.of() : trials(runs, name);
      for (Schedule.Key key : Schedule.Key.values()) {
        if (key.of(runs.schedule()).isUnknown()) {
          line(name, trials.stream().map(key::of).toList())
              .ifPresent(text -> formulas.put(key, text));
        }
      }
    }
    return formulas;
  }

  private static List<Schedule> trials(CaseRuns runs, String name) {
    Subject known = runs.subject();
    List<Schedule> trials = new ArrayList<>();
    try {
      int steps = Budget.STEPS / 20;
      for (long value : TRIALS) {
        Budget budget = new Budget(known.site().code(), steps);
        Subject subject = known.with(known.assumptions().trying(name, value), budget);

        Optional<Schedule> schedule =
            CaseRuns.of(subject, runs.shown().plan.afresh().without(Plan.Option.SHORT))
                .map(CaseRuns::schedule);
        if (schedule.isEmpty() || schedule.get().figures().equals(runs.schedule().figures())) {
          return List.of();
        }
        trials.add(schedule.get());
        steps = Math.min(Budget.STEPS / 20, MOST_GROWTH * (steps - budget.left()));
      }
    } catch (Budget.Spent | NoVerdictException unfit) {
      return List.of();
    }
    return trials;
  }

  private static Optional<String> line(String name, List<Figure> figures) {
    if (figures.isEmpty() || !figures.stream().allMatch(Figure.Known.class::isInstance)) {
      return Optional.empty();
    }
    List<Double> values = figures.stream().map(figure -> ((Figure.Known) figure).value()).toList();
    double slope = values.get(1) - values.get(0);
    double offset = values.get(0) - slope * TRIALS.get(0);
    if (slope <= 0
        || IntStream.range(0, values.size())
            .anyMatch(i -> values.get(i) != slope * TRIALS.get(i) + offset)) {
      return Optional.empty();
    }
    return Optional.of(
        (slope == 1 ? "" : Units.plain(slope) + " * ")
            + name
            + (offset == 0 ? "" : (offset < 0 ? " - " : " + ") + Units.plain(Math.abs(offset))));
  }
}
