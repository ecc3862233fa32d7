package dev.retrycensus.checker.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimeLineTest {
  private static final double ENDLESS = Double.POSITIVE_INFINITY;
  private static final double UNKNOWN = Double.NaN;
  private static final Forecast DOUBLING =
      new Forecast(
          "attempt",
          Optional.of(TimeUnit.SECONDS),
          IntStream.range(0, 20).mapToObj(n -> new Forecast.Point(n, 1L << n, 1L << n)).toList(),
          OptionalInt.empty(),
          List.of(),
          List.of(),
          List.of());

  private static Figure figure(double value) {
    return Double.isNaN(value)
        ? Figure.UNKNOWN
        : value == ENDLESS ? Figure.NO_LIMIT_SEEN : Figure.of(value);
  }

  private static Behaviour does(double attempts, double first, double longest, double total) {
    Schedule schedule =
        new Schedule(
            figure(first),
            figure(longest),
            figure(attempts),
            figure(total),
            false,
            List.of(),
            List.of(),
            List.of());
    return new Behaviour(
        Optional.of(schedule),
        Operation.UNKNOWN,
        Layering.UNKNOWN,
        List.of(),
        Optional.empty(),
        Optional.empty());
  }

  @Test
  void anImmediateSecondTryIsShortAndStops() {
    TimeLine line = TimeLine.of(does(2, 0, 0, 0), null).orElseThrow();

    assertThat(line.attempts()).hasSize(2);
    assertThat(line.end()).isLessThan(10);
    assertThat(line.stops()).isTrue();
    assertThat(line.caption()).isEqualTo("2 attempts at once");
  }

  @Test
  void anEndlessDoublingFillsTheLineAndGoesOn() {
    TimeLine line = TimeLine.of(does(ENDLESS, 1000, ENDLESS, ENDLESS), DOUBLING).orElseThrow();

    assertThat(line.end()).isGreaterThan(90);
    assertThat(line.stops()).isFalse();
    assertThat(line.description()).startsWith("1 s, 2 s, 4 s").endsWith("2 min 8 s, and more");
  }

  @Test
  void aWaitAfterTheLastAttemptEndsInNoDot() {
    TimeLine line = TimeLine.of(does(3, 1000, 4000, 7000), DOUBLING).orElseThrow();

    assertThat(line.attempts()).hasSize(3).allMatch(x -> x < line.end());
    assertThat(line.skips()).isFalse();
  }

  @Test
  void aForecastThatTheTotalContradictsIsNotDrawn() {
    assertThat(TimeLine.of(does(4, 1000, 9000, 15_000), DOUBLING).orElseThrow().description())
        .isEqualTo("1 s, and more");
  }

  @Test
  void aLongRetrySkipsToItsLastAttempt() {
    TimeLine line = TimeLine.of(does(600, 100, 100, 59_900), null).orElseThrow();

    assertThat(line.skips()).isTrue();
    assertThat(line.attempts()).hasSizeLessThan(20).endsWith(line.end());
  }

  @Test
  void unknownAttemptsHaveNoLine() {
    assertThat(TimeLine.of(does(UNKNOWN, 1000, 4000, UNKNOWN), DOUBLING)).isEmpty();
  }
}
