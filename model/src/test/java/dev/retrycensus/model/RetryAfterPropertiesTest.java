package dev.retrycensus.model;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

class RetryAfterPropertiesTest {
  private static final String SEED = "9110";
  private static final long YEAR_3000 = 32_503_680_000L;

  /** Arbitrary text seldom gets past a parser's first check, so most of this is nearly valid. */
  @Provide
  Arbitrary<String> headerText() {
    Arbitrary<String> valid =
        Arbitraries.of(
            "120",
            "99999999999999999999",
            "Tue, 29 Feb 2000 23:59:60 GMT",
            "Tuesday, 29-Feb-00 23:59:60 GMT",
            "Sun Nov  6 08:49:37 1994");
    Arbitrary<String> damaged =
        valid.flatMap(
            text ->
                Arbitraries.integers()
                    .between(0, text.length() - 1)
                    .flatMap(
                        at ->
                            Arbitraries.strings()
                                .withChars("0139 ,-:\t٣")
                                .ofMaxLength(2)
                                .map(
                                    other ->
                                        text.substring(0, at) + other + text.substring(at + 1))));
    return Arbitraries.oneOf(valid, damaged, Arbitraries.strings().ofMaxLength(40));
  }

  @Provide
  Arbitrary<Instant> anyInstant() {
    return Arbitraries.longs()
        .between(Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond())
        .map(Instant::ofEpochSecond);
  }

  @Property(seed = SEED)
  void noHeaderTextThrows(
      @ForAll("headerText") String advice,
      @ForAll("headerText") String date,
      @ForAll("headerText") String age,
      @ForAll("anyInstant") Instant wall) {
    var headers =
        Map.of("Retry-After", List.of(advice), "Date", List.of(date), "Age", List.of(age));
    assertThat(RetryAfter.read(headers, wall).schedule()).isNotEqualTo(new Schedule.Missing());
  }

  @Property(seed = SEED)
  void aWaitIsNeverNegativeAndNeverGrows(
      @ForAll("anyInstant") Instant date,
      @ForAll @LongRange long age,
      @ForAll("anyInstant") Instant due,
      @ForAll List<Long> times) {
    RetryAfter advice = RetryAfter.dated(date, ofSeconds(age)).withDate(due);
    for (long time : times) {
      Duration before = remaining(advice);
      advice = advice.advanceTo(ofSeconds(time));
      assertThat(remaining(advice)).isBetween(ZERO, before);
    }
  }

  @Property(seed = SEED)
  void shiftingBothWallClocksChangesNothing(
      @ForAll boolean dated,
      @ForAll @LongRange(max = 99) long age,
      @ForAll @LongRange(max = 999) long due,
      @ForAll @LongRange(max = 999) long wall,
      @ForAll @LongRange(max = YEAR_3000) long shift) {
    assertThat(read(dated, shift, age, due + shift, wall + shift))
        .isEqualTo(read(dated, 0, age, due, wall));
  }

  @Property(seed = SEED)
  void shiftingAllMonotonicReadingsChangesNothing(
      @ForAll @LongRange(max = 9_000_000_000L) long nanos, @ForAll long shift) {
    RetryAfter advice = RetryAfter.undated(Instant.EPOCH).withDelay(ofSeconds(5));
    assertThat(remaining(advice.advanceTo(Elapsed.between(shift, shift + nanos))))
        .isEqualTo(ofNanos(Math.max(0, 5_000_000_000L - nanos)));
  }

  @Property(seed = SEED)
  void writtenDatesReadBack(
      @ForAll @LongRange(min = -62_167_219_200L, max = 253_402_300_799L) long second,
      @ForAll("anyInstant") Instant now) {
    Instant instant = ofEpochSecond(second);
    assertThat(HttpDate.parse(HttpDate.format(instant), now)).contains(instant);
  }

  private static Duration remaining(RetryAfter advice) {
    return ((Schedule.Wait) advice.schedule()).remaining();
  }

  private static Schedule read(boolean dated, long date, long age, long due, long wall) {
    var headers =
        Map.of(
            "Date", dated ? List.of(HttpDate.format(ofEpochSecond(date))) : List.<String>of(),
            "Age", List.of(Long.toString(age)),
            "Retry-After", List.of(RetryAfter.format(ofEpochSecond(due))));
    return RetryAfter.read(headers, ofEpochSecond(wall)).schedule();
  }
}
