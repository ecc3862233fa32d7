package dev.retrycensus.checker.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
  @ParameterizedTest
  @CsvSource({
    "999, 999 ms",
    "59900, 59.9 s",
    "60000, 1 min",
    "102300, 1 min 42.3 s",
    "119990, 2 min",
    "200000, 3 min 20 s",
    "3599900, 1 h",
    "16384000, 4 h 33 min",
    "460800000, 128 h",
    "864000000, 10 days",
    "-90000, -1 min 30 s"
  })
  void theSizeAlonePicksTheUnit(double millis, String text) {
    assertThat(Units.formatMillis(millis)).isEqualTo(text);
  }
}
