package dev.retrycensus.checker.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Forecast.Overflow;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartTest {
  private static Optional<Chart> chart(
      int points, IntFunction<Number> delay, OptionalInt cap, Overflow... overflows) {
    return Chart.of(
        new Forecast(
            "n",
            Optional.of(TimeUnit.SECONDS),
            IntStream.range(0, points)
                .mapToObj(n -> new Forecast.Point(n, delay.apply(n), delay.apply(n)))
                .toList(),
            cap,
            List.of(overflows),
            List.of(),
            List.of()));
  }

  @Test
  void barsRunPastTheCapAndAreInProportion() {
    Chart chart = chart(64, n -> Math.min(2L * n, 40), OptionalInt.of(20)).orElseThrow();

    assertThat(chart.last()).isEqualTo(22);
    assertThat(chart.peak()).isEqualTo("40 s");
    assertThat(chart.bars().get(10).height()).isEqualTo(40);
    assertThat(chart.bars().subList(19, 21))
        .extracting(Chart.Bar::tone)
        .containsExactly("growing", "capped");
    assertThat(chart.events()).containsExactly("Reaches its cap at n = 20.");
  }

  @Test
  void delaysThatAreNegativeInfiniteOrNoNumberStayInsideThePicture() {
    List<Number> delays = List.of(4L, -8L, Double.POSITIVE_INFINITY, Double.NaN);
    Overflow negative = new Overflow(Overflow.Kind.NEGATIVE, 1, "");
    Chart chart = chart(4, delays::get, OptionalInt.empty(), negative).orElseThrow();

    assertThat(chart.bars()).extracting(Chart.Bar::height).containsExactly(80, 1, 80, 1);
    assertThat(chart.bars().get(1).tone()).isEqualTo("overflowed");
    assertThat(chart.events()).containsExactly("Would turn negative at n = 1.");
  }

  @Test
  void withNoDelayThereIsNoChart() {
    assertThat(chart(0, n -> 1L, OptionalInt.empty())).isEmpty();
    assertThat(chart(5, n -> 0L, OptionalInt.empty())).isEmpty();
  }
}
