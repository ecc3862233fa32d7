package dev.retrycensus.model;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static java.time.Instant.ofEpochSecond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class RetryAfterTest {
  private static final RetryAfter RESPONSE = RetryAfter.dated(ofEpochSecond(100), ofSeconds(5));

  private static Schedule waitOf(long seconds) {
    return new Schedule.Wait(ofSeconds(seconds));
  }

  @Test
  void noAdviceIsMissing() {
    assertThat(RESPONSE.schedule()).isEqualTo(new Schedule.Missing());
  }

  @Test
  void twoAdvicesAreAmbiguousEvenIfEqual() {
    RetryAfter twice = RESPONSE.withDelay(ofSeconds(5)).withDelay(ofSeconds(5));
    assertThat(twice.schedule()).isEqualTo(new Schedule.Ambiguous());
    assertThat(twice.withDate(ofEpochSecond(110)).schedule()).isEqualTo(new Schedule.Ambiguous());
  }

  @Test
  void aDateIsMeasuredFromDatePlusAge() {
    RetryAfter advice = RESPONSE.withDate(ofEpochSecond(110));
    assertThat(advice.schedule()).isEqualTo(waitOf(5));
    assertThat(advice.advanceTo(ofSeconds(2)).schedule()).isEqualTo(waitOf(3));
    assertThat(advice).hasToString("RetryAfter[Wait[remaining=PT5S]]");
  }

  @Test
  void withNoDateTheLocalClockStandsIn() {
    RetryAfter response = RetryAfter.undated(Instant.ofEpochMilli(200_250));
    assertThat(response.withDate(ofEpochSecond(207)).schedule())
        .isEqualTo(new Schedule.Wait(ofMillis(6_750)));
  }

  @Test
  void aDelayCountsFromReceiptAndIgnoresAge() {
    assertThat(RESPONSE.advanceTo(ofSeconds(2)).withDelay(ofSeconds(5)).schedule())
        .isEqualTo(waitOf(3));
  }

  @Test
  void timeNeverGoesBack() {
    RetryAfter advice = RESPONSE.withDelay(ofSeconds(5));
    assertThat(advice.advanceTo(ofSeconds(2)).advanceTo(ZERO).schedule()).isEqualTo(waitOf(3));
    assertThat(advice.advanceTo(ofSeconds(-9)).schedule()).isEqualTo(waitOf(5));
  }

  @Test
  void aPastDateAndAWaitThatIsOverMeanZero() {
    assertThat(RESPONSE.withDate(ofEpochSecond(90)).schedule()).isEqualTo(waitOf(0));
    assertThat(RESPONSE.withDelay(ofSeconds(5)).advanceTo(ofSeconds(6)).schedule())
        .isEqualTo(waitOf(0));
  }

  @Test
  void adviceAboveTheCeilingIsItsOwnAnswer() {
    RetryAfter advice = RESPONSE.withDelay(ofSeconds(61));
    assertThat(advice.schedule(ofSeconds(60))).isEqualTo(new Schedule.AboveCeiling(ofSeconds(61)));
    assertThat(advice.schedule(ofSeconds(61))).isEqualTo(waitOf(61));
    assertThat(advice.advanceTo(ofSeconds(1)).schedule(ofSeconds(60))).isEqualTo(waitOf(60));
  }

  @Test
  void extremesDoNotWrap() {
    assertThat(RetryAfter.dated(Instant.MAX, Durations.FOREVER).withDate(Instant.MIN).schedule())
        .isEqualTo(waitOf(0));
    assertThat(RetryAfter.undated(Instant.MIN).withDate(Instant.MAX).schedule())
        .isEqualTo(new Schedule.Wait(ofSeconds(63_113_904_031_622_399L, 999_999_999)));
  }

  @Test
  void negativeDurationsAreRefusedByName() {
    Duration negative = ofSeconds(-1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RESPONSE.withDelay(negative))
        .withMessage("delay must not be negative: PT-1S");
    assertThatIllegalArgumentException().isThrownBy(() -> RESPONSE.schedule(negative));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RetryAfter.dated(Instant.EPOCH, negative));
    assertThatIllegalArgumentException().isThrownBy(() -> RetryAfter.format(negative));
  }

  @Test
  void nanoTimeMayBeNegativeOrWrap() {
    assertThat(Elapsed.between(-7, -2)).isEqualTo(ofNanos(5));
    assertThat(Elapsed.between(Long.MAX_VALUE - 1, Long.MIN_VALUE + 3)).isEqualTo(ofNanos(5));
    assertThat(Elapsed.between(9, 4)).isZero();
  }
}
