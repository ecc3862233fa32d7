package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Forecast.Overflow;
import dev.retrycensus.checker.facts.Forecast.Point;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a table of the delays of one run, with where they level off or go wrong. */
final class Forecasts {
  static final int ALWAYS_KEPT = 16;

  private final Trace trace;
  private final List<Point> points = new ArrayList<>();
  private final Map<Overflow.Kind, Overflow> overflows = new LinkedHashMap<>();
  private final List<String> unevaluated = new ArrayList<>();
  private @Nullable TimeUnit unit;

  private Forecasts(Trace trace) {
    this.trace = trace;
  }

  static Forecast none(String why) {
    return new Forecast(
        "step",
        Optional.empty(),
        List.of(),
        OptionalInt.empty(),
        List.of(),
        List.of(),
        List.of(why));
  }

  static Forecast of(Trace trace, Site.Counter counter) {
    Forecasts table = new Forecasts(trace);
    List<Number> counts =
        trace.rounds.stream().map(round -> round.count).filter(Objects::nonNull).toList();
    boolean byCount =
        !counter.feedsBack()
            && !counts.isEmpty()
            && Arithmetic.isWhole(counts.get(0))
            && (counts.size() == 1 || counts.get(1).longValue() == counts.get(0).longValue() + 1);
    long before =
        trace.rounds.stream()
            .filter(round -> round.count != null)
            .findFirst()
            .map(round -> round.number)
            .orElse(1L);
    table.fill(byCount ? counts.get(0).longValue() - before : 0);
    List<String> inputs = trace.inputs.values().stream().map(Schedule.Input::withPlace).toList();
    for (Trace.Choice choice : trace.choices.values()) {
      if (choice.asked().has(Value.Trait.SITE) && Reasons.isFixed(choice.asked())) {
        table.leftOut(choice.at().span(), choice.asked());
      }
    }
    trace.openCaps.forEach(table::leftOut);
    if (trace.rounds.stream()
        .flatMap(round -> trace.delaysOf(round).stream())
        .anyMatch(delay -> delay.has(Value.Trait.RANDOM))) {
      table.unevaluated.add("a part of the delay is random; the table has its upper end");
    }
    return new Forecast(
        byCount ? counter.operand().text().replace("this.", "") : "step",
        Optional.ofNullable(table.unit),
        table.kept(),
        table.capReachedAt(),
        List.copyOf(table.overflows.values()),
        inputs,
        table.unevaluated);
  }

  private void leftOut(Span clamp, Value unknown) {
    unevaluated.add(
        clamp.text()
            + " at line "
            + clamp.line()
            + " is left out; it "
            + Reasons.whyUnknown(unknown));
  }

  private void fill(long offset) {
    for (Round round : trace.rounds) {
      int attempt = (int) (round.number + offset);
      List<Value> delays = trace.delaysOf(round);
      Value delay =
          delays.stream()
              .filter(value -> value.has(Value.Trait.SITE))
              .findFirst()
              .or(() -> delays.stream().findFirst())
              .orElse(null);
      Number amount = delay == null ? null : delay.amount();
      if (!trace.openCaps.isEmpty() && (round.wrap != null || round.thrown != null)) {
        // A cap that is left out may well prevent it.
        return;
      }
      if (round.thrown != null) {
        note(Overflow.Kind.THROWS, attempt, round.thrown);
        return;
      }
      if (delay != null && amount == null) {
        unevaluated.add(
            "the delay"
                + (points.isEmpty() ? "" : " from " + attempt + " on")
                + "; it "
                + Reasons.whyUnknown(delay));
        return;
      }
      if (delay != null && amount != null) {
        unit =
            unit != null
                ? unit
                : delay.content() instanceof Duration ? TimeUnit.MILLISECONDS : delay.unit();
        add(
            attempt,
            Arithmetic.isWhole(amount)
                ? (Number) amount.longValue()
                : (Number) amount.doubleValue(),
            round);
      }
    }
    String fault = trace.escaped == null ? null : trace.escaped.fault();
    if (fault != null && !trace.rounds.isEmpty()) {
      note(Overflow.Kind.THROWS, (int) (trace.roundCount() + offset), fault);
    }
  }

  private void add(int attempt, Number delay, Round round) {
    boolean wasPositive = points.stream().anyMatch(point -> point.delay().doubleValue() > 0);
    double unclamped = delay.doubleValue() * round.clampedBy;
    int last = points.size() - 1;
    if (last >= 0
        && overflows.isEmpty()
        && points.get(last).delay().doubleValue() < delay.doubleValue()) {
      // A delay that still grew was not the one that a clamp held down.
      Point before = points.get(last);
      points.set(last, new Point(before.attempt(), before.delay(), before.delay()));
    }
    points.add(
        new Point(
            attempt,
            round.clampedBy == 1
                ? delay
                : delay instanceof Long && unclamped < Long.MAX_VALUE
                    ? (Number) Math.round(unclamped)
                    : (Number) unclamped,
            delay));
    if (round.wrap != null) {
      note(Overflow.Kind.WRAPS, attempt, round.wrap);
    }
    if (wasPositive && delay.doubleValue() <= 0 && !overflows.isEmpty()) {
      note(delay.doubleValue() < 0 ? Overflow.Kind.NEGATIVE : Overflow.Kind.ZERO, attempt, "");
    }
  }

  /** The first so many, and the rest up to the one after the last event. */
  private List<Point> kept() {
    int last =
        Stream.concat(
                capReachedAt().stream().boxed(), overflows.values().stream().map(Overflow::attempt))
            .max(Integer::compare)
            .orElse(0);
    return points.stream()
        .filter(
            point ->
                point.attempt() <= Math.max(last + 1, points.get(0).attempt() + ALWAYS_KEPT - 1))
        .toList();
  }

  /** Where a clamp first holds the delay at the level that it keeps until anything overflows. */
  private OptionalInt capReachedAt() {
    int sound =
        overflows.values().stream().mapToInt(Overflow::attempt).min().orElse(Integer.MAX_VALUE);
    List<Point> before = points.stream().filter(point -> point.attempt() < sound).toList();
    if (before.size() < 2
        || trace.rounds.stream().anyMatch(round -> round.saturated && round.clampedBy == 1)) {
      return OptionalInt.empty();
    }
    Point top = before.get(before.size() - 1);
    int from = before.size() - 1;
    while (from > 0 && before.get(from - 1).delay().equals(top.delay())) {
      from--;
    }
    boolean held =
        top.raw().doubleValue() > top.delay().doubleValue()
            || (from > 0 && before.size() - from > 1);
    return held && top.delay().doubleValue() > 0 && !Arithmetic.isEndOfRange(top.delay())
        ? OptionalInt.of(before.get(from).attempt())
        : OptionalInt.empty();
  }

  private void note(Overflow.Kind kind, int attempt, String detail) {
    overflows.putIfAbsent(kind, new Overflow(kind, attempt, detail));
  }
}
