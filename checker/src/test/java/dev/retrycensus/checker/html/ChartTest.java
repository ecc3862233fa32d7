package dev.retrycensus.checker.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Forecast.Overflow;
import dev.retrycensus.checker.facts.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartTest {
  private static final Figure CAP = Figure.of(40_000);
  private static final String GOES_ON = "It goes on: no limit was seen on attempts.";

  private static Optional<Chart> chart(
      int points, IntFunction<Number> delay, OptionalInt cap, Overflow... overflows) {
    return Chart.of(
        forecast(points, delay, cap, List.of(), overflows), schedule(CAP, Figure.NO_LIMIT_SEEN));
  }

  private static Schedule schedule(Figure longest, Figure attempts) {
    return new Schedule(
        Figure.UNKNOWN, longest, attempts, Figure.UNKNOWN, false, List.of(), List.of(), List.of());
  }

  private static Forecast capped(String... omissions) {
    return forecast(16, n -> Math.min(10L * n, 40), OptionalInt.of(4), List.of(omissions));
  }

  private static Forecast forecast(
      int points,
      IntFunction<Number> delay,
      OptionalInt cap,
      List<String> omissions,
      Overflow... overflows) {
    return new Forecast(
        "n",
        Optional.of(TimeUnit.SECONDS),
        IntStream.range(0, points)
            .mapToObj(n -> new Forecast.Point(n, delay.apply(n), delay.apply(n)))
            .toList(),
        cap,
        List.of(overflows),
        List.of(),
        omissions);
  }

  @Test
  void barsRunPastTheCapAndAreInProportion() {
    Chart chart = chart(22, n -> Math.min(2L * n, 40), OptionalInt.of(20)).orElseThrow();

    assertThat(chart.ends()).extracting(Chart.Bar::attempt).containsExactly(0, 21);
    assertThat(chart.peak()).isEqualTo("40 s");
    assertThat(chart.bars().get(10).height()).isEqualTo(40);
    assertThat(chart.bars().subList(19, 21))
        .extracting(Chart.Bar::tone)
        .containsExactly(Chart.Tone.GROWING, Chart.Tone.CAPPED);
    assertThat(chart.legend()).containsExactly(Chart.Tone.GROWING, Chart.Tone.CAPPED);
    assertThat(chart.events()).containsExactly("Reaches its cap at n = 20.", GOES_ON);
  }

  @Test
  void negativeAndInfiniteDelaysStayInsideThePictureAndNoNumberHasNoBar() {
    List<Number> delays = List.of(4L, -8L, Double.POSITIVE_INFINITY, Double.NaN);
    Overflow negative = new Overflow(Overflow.Kind.NEGATIVE, 1, "");
    Chart chart = chart(4, delays::get, OptionalInt.empty(), negative).orElseThrow();

    assertThat(chart.bars()).extracting(Chart.Bar::height).containsExactly(80, 1, 80);
    assertThat(chart.bars().get(1).tone()).isEqualTo(Chart.Tone.OVERFLOWED);
    assertThat(chart.events()).containsExactly("Would turn negative at n = 1.", GOES_ON);
  }

  @Test
  void itSaysWhetherTheRetryEndsWithItsLastBar() {
    assertThat(Chart.of(capped(), schedule(CAP, Figure.of(17))).orElseThrow().events())
        .contains("The retry ends here, after 17 attempts.");
    assertThat(Chart.of(capped(), schedule(CAP, Figure.of(18))).orElseThrow().events())
        .contains("These are the first 16 waits of 18 attempts.");
    assertThat(Chart.of(capped(), schedule(CAP, Figure.UNKNOWN)).orElseThrow().events())
        .contains("The number of attempts is unknown.");
  }

  @Test
  void noCapIsClaimedWhereALowerOneMayApply() {
    Figure endless = Figure.NO_LIMIT_SEEN;
    for (Optional<Chart> chart :
        List.of(
            Chart.of(capped(), schedule(Figure.UNKNOWN, endless)),
            Chart.of(capped("min(delay, most) is left out"), schedule(CAP, endless)))) {
      assertThat(chart.orElseThrow().events()).containsExactly(GOES_ON);
      assertThat(chart.orElseThrow().legend()).containsExactly(Chart.Tone.UNCERTAIN);
    }
  }

  @Test
  void withNoDelayThereIsNoChart() {
    assertThat(chart(0, n -> 1L, OptionalInt.empty())).isEmpty();
    assertThat(chart(5, n -> 0L, OptionalInt.empty())).isEmpty();
  }
}
