package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Round.Gauge;
import dev.retrycensus.checker.machine.Value;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks at the last rounds of a run. Where nothing in them moves towards a change, the run is
 * endless. Where all moves in a straight line, it skips ahead to just before the next change.
 */
final class Steadiness {
  private static final int WINDOW = 4;

  /** The most rounds that are gone through one by one. */
  static final int MOST_ROUNDS = 1_200;

  /** Enough for a shift to go once round a long. */
  private static final int LONG_STRETCH = 70;

  private static final int SHORTEST_SKIP = 200;

  private final Trace trace;
  private final Machine machine;
  private final List<Round> rounds;
  private final Deque<Map<Object, Object>> states = new ArrayDeque<>();
  private int sinceWrap = -1;

  Steadiness(Trace trace, Machine machine) {
    this.trace = trace;
    this.machine = machine;
    this.rounds = trace.rounds;
  }

  /** Returns the number of rounds that were skipped. */
  long afterRound(Span site) {
    remember();
    sinceWrap += sinceWrap >= 0 || trace.last().wrap != null ? 1 : 0;
    if (rounds.size() >= MOST_ROUNDS
        || (sinceWrap > 0
            ? sinceWrap % LONG_STRETCH == 0
            : rounds.size() % (2 * LONG_STRETCH) == 0 && !climbs())) {
      boolean endless = !approachesAnything();
      if (endless) {
        throw new Trace.Stop(Trace.End.ENDLESS);
      }
      if (rounds.size() >= MOST_ROUNDS) {
        trace.cutoff = Cutoff.at(site, "it goes round more than " + MOST_ROUNDS + " times");
        throw new Trace.Stop(Trace.End.CUT_OFF);
      }
    }
    // The first rounds are shown to people, so each is run.
    if (rounds.size() < Forecasts.ALWAYS_KEPT || states.size() < WINDOW || sinceWrap >= 0) {
      return 0;
    }
    List<Round> window = rounds.subList(rounds.size() - WINDOW, rounds.size());
    double ahead =
        window.stream().allMatch(round -> isAlike(round, window.get(0)))
            ? roundsToChange(window)
            : 0;
    double[] waits = course(window, Steadiness::waited);
    boolean unknown = Double.isNaN(waits[0]);
    if (ahead == Double.POSITIVE_INFINITY && (isFlat(waits) || speedsUp(waits) || unknown)) {
      throw new Trace.Stop(Trace.End.ENDLESS);
    }
    boolean skips =
        ahead > SHORTEST_SKIP
            && ahead < Long.MAX_VALUE
            && (isStraight(waits) || unknown)
            && window.stream().noneMatch(round -> round.reshapes);
    return skips ? skip((long) ahead - WINDOW, waits) : 0;
  }

  /** How many rounds go on like these: infinite if all do, and 0 if that cannot be told. */
  private static double roundsToChange(List<Round> window) {
    double margins = Double.POSITIVE_INFINITY;
    double sizes = Double.POSITIVE_INFINITY;
    for (int i = 0; i < window.get(0).gauges.size(); i++) {
      int index = i;
      Gauge gauge = window.get(WINDOW - 1).gauges.get(i);
      double[] course = course(window, round -> round.gauges.get(index).value());
      double slope = course[WINDOW - 1] - course[WINDOW - 2];
      boolean recedes =
          gauge.kind() == Gauge.Kind.MARGIN && gauge.value() * slope > 0 && speedsUp(course);
      if (isFlat(course) || recedes) {
        continue;
      }
      if (gauge.kind() == Gauge.Kind.REMAINDER || !isStraight(course)) {
        return 0;
      }
      if (gauge.kind() == Gauge.Kind.MARGIN) {
        margins = Math.min(margins, Math.abs(gauge.value() / slope));
      } else {
        sizes = Math.min(sizes, (1 - Math.abs(gauge.value())) / Math.abs(slope));
      }
    }
    // The end of a type's range is no limit. It only matters on the way to one, or if it is near.
    return margins == Double.POSITIVE_INFINITY && sizes > MOST_ROUNDS
        ? margins
        : Math.min(margins, sizes);
  }

  private long skip(long count, double[] waits) {
    Map<Object, Cell> cells = machine.variation.cells();
    List<Map<Object, Object>> last = List.copyOf(states);
    if (count < MOST_ROUNDS / 2
        && cells.keySet().stream().anyMatch(variable -> slopeOf(variable, last) == null)) {
      return 0;
    }
    cells.forEach(
        (variable, cell) -> {
          Number slope = slopeOf(variable, last);
          if (slope == null) {
            // If the next round reads it before it writes it, the figures that depend on it are
            // unknown.
            cell.value = cell.value.holding(Value.fresh(Set.of(Gap.Plain.STATE)).content());
          } else if (slope.doubleValue() != 0 && cell.value.content() instanceof Number old) {
            Number moved =
                Arithmetic.isWhole(old)
                    ? (Number) (old.longValue() + slope.longValue() * count)
                    : (Number) (old.doubleValue() + slope.doubleValue() * count);
            cell.value =
                cell.value.holding(Arithmetic.convert(moved, Arithmetic.typeOf(old), lost -> {}));
          }
        });
    double slope = waits[WINDOW - 1] - waits[WINDOW - 2];
    double total = count * (waits[WINDOW - 1] + slope * (count + 1) / 2);
    if (!Double.isNaN(total)) {
      trace.skippedMs += total;
      machine.clock.advance(total);
    }
    trace.last().times += count;
    states.clear();
    return count;
  }

  /** By how much a variable moves in each round; null if that is not always the same. */
  private static @Nullable Number slopeOf(Object variable, List<Map<Object, Object>> states) {
    List<Object> values =
        states.stream().map(state -> state.getOrDefault(variable, Nothing.NULL)).toList();
    if (!values.stream().allMatch(Number.class::isInstance)) {
      boolean isTime = values.get(0) instanceof Duration || Clock.instantOf(values.get(0)) != null;
      return isTime && values.stream().distinct().count() > 1 ? null : (Number) 0;
    }
    Number last = (Number) values.get(WINDOW - 1);
    Number before = (Number) values.get(WINDOW - 2);
    Number slope =
        Arithmetic.isWhole(last)
            ? (Number) (last.longValue() - before.longValue())
            : (Number) (last.doubleValue() - before.doubleValue());
    return isStraight(
            values.stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray())
        ? slope
        : null;
  }

  private void remember() {
    Map<Object, Object> state = new HashMap<>();
    machine
        .variation
        .cells()
        .forEach((variable, cell) -> state.put(variable, cell.value.content()));
    states.addLast(state);
    if (states.size() > WINDOW) {
      states.removeFirst();
    }
  }

  /**
   * Whether a margin has only shrunk over a long stretch; one that comes round again leads nowhere.
   */
  private boolean approachesAnything() {
    List<Round> stretch = rounds.subList(rounds.size() - LONG_STRETCH, rounds.size());
    for (Gauge gauge : trace.last().gauges) {
      List<Double> course =
          stretch.stream()
              .flatMap(
                  round ->
                      round.gauges.stream()
                          .filter(
                              other ->
                                  other.code().equals(gauge.code())
                                      && other.kind() == Gauge.Kind.MARGIN)
                          .limit(1))
              .map(other -> Math.abs(other.value()))
              .toList();
      if (course.size() > 1
          && !gauge.of().has(Value.Trait.WRAPPED)
          && course.get(course.size() - 1) < course.get(course.size() / 2)
          && IntStream.range(1, course.size()).allMatch(i -> course.get(i) <= course.get(i - 1))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a wait, a size or a remainder has reached a new height in the last stretch, and so may
   * lead to a change.
   */
  private boolean climbs() {
    Map<List<Object>, Double> heights = new HashMap<>();
    boolean climbs = false;
    for (int i = 0; i < rounds.size(); i++) {
      Round round = rounds.get(i);
      Map<List<Object>, Double> readings = new HashMap<>(Map.of(List.of(), waited(round)));
      round.gauges.stream()
          .filter(
              gauge ->
                  gauge.kind() == Gauge.Kind.REMAINDER
                      ? gauge.value() >= 1
                      : gauge.kind() == Gauge.Kind.SIZE && Math.abs(gauge.value()) > 1e-6)
          .forEach(
              gauge -> readings.put(List.of(gauge.code(), gauge.kind()), Math.abs(gauge.value())));
      for (Map.Entry<List<Object>, Double> reading : readings.entrySet()) {
        if (reading.getValue() > heights.getOrDefault(reading.getKey(), 0.0)) {
          heights.put(reading.getKey(), reading.getValue());
          climbs |= i >= rounds.size() - LONG_STRETCH;
        }
      }
    }
    return climbs;
  }

  private static boolean isAlike(Round one, Round other) {
    return one.gauges.size() == other.gauges.size()
        && one.waits.size() == other.waits.size()
        && IntStream.range(0, one.gauges.size())
            .allMatch(i -> one.gauges.get(i).code().equals(other.gauges.get(i).code()));
  }

  /** Not a number if a wait is not known. */
  private static double waited(Round round) {
    double sum = 0;
    for (Value wait : round.delays()) {
      Number amount = wait.millis() == null ? wait.amount() : (Number) wait.millis();
      sum += amount == null ? Double.NaN : amount.doubleValue();
    }
    return sum;
  }

  private static double[] course(List<Round> window, ToDoubleFunction<Round> measure) {
    double[] course = new double[window.size()];
    Arrays.setAll(course, i -> measure.applyAsDouble(window.get(i)));
    return course;
  }

  private static boolean isFlat(double[] course) {
    return course[0] == course[1] && isStraight(course);
  }

  private static boolean isStraight(double[] course) {
    double slope = course[0] == course[1] ? 0 : course[1] - course[0];
    for (int i = 2; i < course.length; i++) {
      double step = course[i] == course[i - 1] ? 0 : course[i] - course[i - 1];
      if (!(Math.abs(step - slope) <= 1e-6 * Math.abs(slope))) {
        return false;
      }
    }
    return true;
  }

  /** Whether it moves one way, by steps that do not shrink, and so will not level off or turn. */
  private static boolean speedsUp(double[] course) {
    return course[1] != course[0]
        && IntStream.range(2, course.length)
            .allMatch(
                i -> (course[i] - course[i - 1]) / (course[i - 1] - course[i - 2]) >= 1 - 1e-6);
  }
}
