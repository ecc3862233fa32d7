package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Schedule;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The first waits of a retry one by one, in milliseconds, as far as its figures bear them out.
 *
 * @param isAll whether the retry ends after them. The last attempt may be followed by a wait too
 */
record Waits(List<Double> millis, boolean isAll) {
  private static final int MOST = 64;
  private static final double ROUNDING = 1e-3;

  static Waits of(Schedule schedule, @Nullable Forecast forecast) {
    if (!(schedule.firstWaitMs() instanceof Figure.Known first)) {
      return new Waits(List.of(), false);
    }
    Figure longest = schedule.longestWaitMs();
    return Optional.ofNullable(forecast)
        .flatMap(known -> fitted(delays(known), schedule))
        .or(
            () ->
                longest instanceof Figure.Known last
                    ? fitted(
                            last.equals(first)
                                ? Collections.nCopies(MOST, first.value())
                                : List.of(first.value(), last.value()),
                            schedule)
                        .filter(waits -> waits.isAll || last.equals(first))
                    : Optional.empty())
        .orElseGet(() -> new Waits(List.of(first.value()), false));
  }

  private static List<Double> delays(Forecast forecast) {
    if (forecast.unit().isEmpty() || forecast.mayLackAClamp()) {
      return List.of();
    }
    double unit = forecast.unit().get().toNanos(1) / 1e6;
    int overflow =
        forecast.firstOverflow().map(Forecast.Overflow::attempt).orElse(Integer.MAX_VALUE);
    return forecast.points().stream()
        .takeWhile(point -> point.attempt() < overflow)
        .map(point -> point.delay().doubleValue() * unit)
        .takeWhile(delay -> Double.isFinite(delay) && delay >= 0)
        .limit(MOST)
        .toList();
  }

  /** Empty if the schedule contradicts them, as when a second pause adds to a forecast's delay. */
  private static Optional<Waits> fitted(List<Double> waits, Schedule schedule) {
    if (waits.isEmpty()
        || schedule.longestWaitMs().isUnknown()
        || !isAbout(waits.get(0), schedule.firstWaitMs())) {
      return Optional.empty();
    }
    if (!(schedule.attempts() instanceof Figure.Known attempts)
        || attempts.value() - 1 > waits.size()) {
      return Optional.of(new Waits(waits, false));
    }
    int count = (int) attempts.value();
    for (int size = Math.max(0, count - 1); size <= Math.min(count, waits.size()); size++) {
      List<Double> all = waits.subList(0, size);
      DoubleSummaryStatistics seen = all.stream().mapToDouble(wait -> wait).summaryStatistics();
      if (isAbout(seen.getSum(), schedule.totalWaitMs())
          && isAbout(seen.getMax(), schedule.longestWaitMs())) {
        return Optional.of(new Waits(all, true));
      }
    }
    return Optional.empty();
  }

  private static boolean isAbout(double millis, Figure figure) {
    return figure instanceof Figure.Known known
        && Math.abs(known.value() - millis) <= ROUNDING * known.value();
  }
}
