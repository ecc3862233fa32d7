package dev.retrycensus.checker.java.eval;

import dev.retrycensus.checker.facts.Forecast.Overflow;
import dev.retrycensus.checker.facts.Forecast.Point;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.words.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers the delays of a forecast, and finds where they level off or go wrong. */
final class Series {
  private final List<Point> points = new ArrayList<>();
  private final Map<Overflow.Kind, Overflow> overflows = new LinkedHashMap<>();
  private @Nullable TimeUnit unit;
  private boolean wasPositive;

  void add(int attempt, Course.Outcome outcome) {
    Number delay = wide(outcome.delay().amount().orElseThrow());
    Number raw = outcome.raw().amount().map(Series::wide).orElse(delay);
    if (unit == null) {
      unit =
          outcome.delay().content() instanceof Duration
              ? TimeUnit.MILLISECONDS
              : outcome.delay().unit();
    }
    raw = Arithmetic.compare(raw, delay) == 0 ? delay : raw;
    points.add(new Point(attempt, raw, delay));
    if (outcome.mayBeHeld()) {
      return;
    }
    outcome.wrap().ifPresent(how -> note(Overflow.Kind.WRAPS, attempt, how));
    // Without a wrap, it is only the run without clamps that went wrong.
    if (wasPositive && raw.doubleValue() <= 0 && (!overflows.isEmpty() || raw.equals(delay))) {
      String detail = overflows.isEmpty() ? "" : "before any clamp";
      if (!raw.equals(delay)) {
        detail += "; the code then makes it " + Units.format(delay, unit);
      }
      note(raw.doubleValue() < 0 ? Overflow.Kind.NEGATIVE : Overflow.Kind.ZERO, attempt, detail);
    }
    wasPositive |= raw.doubleValue() > 0;
  }

  void threw(int attempt, String why) {
    note(Overflow.Kind.THROWS, attempt, why);
  }

  void clear() {
    points.clear();
    overflows.clear();
  }

  boolean isEmpty() {
    return points.isEmpty();
  }

  boolean isFlat() {
    return points.size() > 1
        && points.stream()
            .allMatch(
                point ->
                    point.delay().equals(points.get(0).delay())
                        && point.raw().equals(point.delay()));
  }

  boolean hasEvent() {
    return !overflows.isEmpty() || capReachedAt().isPresent();
  }

  Optional<TimeUnit> unit() {
    return Optional.ofNullable(unit);
  }

  List<Overflow> overflows() {
    return List.copyOf(overflows.values());
  }

  /** The first so many, and the rest up to the one after the last event. */
  List<Point> points(int atLeast) {
    int last = capReachedAt().orElse(0);
    for (Overflow overflow : overflows.values()) {
      last = Math.max(last, overflow.attempt());
    }
    int end = points.isEmpty() ? 0 : Math.max(atLeast, last + 2 - points.get(0).attempt());
    return points.subList(0, Math.min(end, points.size()));
  }

  /** Where the delay levels off before anything overflows, other than at the end of its type. */
  OptionalInt capReachedAt() {
    int sound =
        overflows.values().stream().mapToInt(Overflow::attempt).min().orElse(Integer.MAX_VALUE);
    List<Point> before = points.stream().filter(point -> point.attempt() < sound).toList();
    if (before.size() < 2) {
      return OptionalInt.empty();
    }
    Point top = before.get(before.size() - 1);
    int from = before.size() - 1;
    while (from > 0 && before.get(from - 1).delay().equals(top.delay())) {
      from--;
    }
    double level = top.delay().doubleValue();
    boolean saturated = level == Integer.MAX_VALUE || level >= Long.MAX_VALUE / 1e6;
    boolean held = top.raw().doubleValue() > level || before.size() - from > Math.max(1, from / 4);
    return held && !saturated && level > 0
        ? OptionalInt.of(before.get(from).attempt())
        : OptionalInt.empty();
  }

  private void note(Overflow.Kind kind, int attempt, String detail) {
    overflows.putIfAbsent(kind, new Overflow(kind, attempt, detail));
  }

  private static Number wide(Number number) {
    return Arithmetic.isWhole(number) ? (Number) number.longValue() : (Number) number.doubleValue();
  }
}
