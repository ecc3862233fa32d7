package dev.retrycensus.model;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperationTest {
  private static final TimeLimits LIMITS = new TimeLimits(ofMinutes(10), ofMinutes(2));
  private static final Operation STARTED = Operation.start(LIMITS);

  private static Operation streamFor300Seconds(TimeLimits limits) {
    Operation operation = Operation.start(limits);
    for (int second = 30; second <= 300; second += 30) {
      operation = operation.advanceTo(ofSeconds(second)).progress();
    }
    return operation.complete();
  }

  @Test
  void aStreamThatProgressesOutlivesTheTransportTimeout() {
    assertThat(streamFor300Seconds(LIMITS).outcome()).contains(Outcome.COMPLETED);
  }

  @Test
  void theLocalDeadlineCutsTheSameStreamOff() {
    assertThat(streamFor300Seconds(LIMITS.withDeadline(ofMinutes(2))).outcome())
        .contains(Outcome.DEADLINE_EXHAUSTED);
  }

  @Test
  void limitsAreInclusive() {
    assertThat(STARTED.advanceTo(ofMinutes(2)).outcome()).isEmpty();
    assertThat(STARTED.advanceTo(ofSeconds(120, 1)).outcome()).contains(Outcome.TRANSPORT_STALLED);
    Operation patient = Operation.start(TimeLimits.NONE.withDeadline(ofMinutes(10)));
    assertThat(patient.advanceTo(ofMinutes(10)).outcome()).isEmpty();
    assertThat(patient.advanceTo(ofSeconds(600, 1)).outcome()).contains(Outcome.DEADLINE_EXHAUSTED);
  }

  @ParameterizedTest
  @CsvSource({
    "119, false, DEADLINE_EXHAUSTED",
    "120, false, DEADLINE_EXHAUSTED",
    "121, true, TRANSPORT_STALLED"
  })
  void theLimitReachedFirstEndsASilentAttempt(long deadline, boolean canFire, Outcome outcome) {
    TimeLimits limits = LIMITS.withDeadline(ofSeconds(deadline));
    assertThat(limits.timeoutCanFireFirst()).isEqualTo(canFire);
    assertThat(Operation.start(limits).advanceTo(ofSeconds(999)).outcome()).contains(outcome);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 9_999})
  void anOverrideIsKeptExactly(long seconds) {
    Duration override = ofSeconds(seconds);
    assertThat(LIMITS.withDeadline(override)).isEqualTo(new TimeLimits(override, ofMinutes(2)));
    assertThat(LIMITS.withTransportTimeout(override))
        .isEqualTo(new TimeLimits(ofMinutes(10), override));
  }

  @Test
  void cancellationNeverBecomesATimeoutOrASuccess() {
    Operation cancelled = STARTED.cancel().advanceTo(ofSeconds(999)).complete();
    assertThat(cancelled.outcome()).contains(Outcome.CANCELLED);
    assertThat(cancelled.nextAttempt().outcome()).contains(Outcome.CANCELLED);
  }

  @Test
  void cancellationBetweenAttemptsEndsTheNext() {
    Operation cancelled = STARTED.complete().cancel();
    assertThat(cancelled.outcome()).contains(Outcome.COMPLETED);
    assertThat(cancelled.admitsWait(ZERO)).isFalse();
    assertThat(cancelled.nextAttempt().outcome()).contains(Outcome.CANCELLED);
  }

  @Test
  void aRetryRestartsTheTransportTimeoutButNotTheDeadline() {
    Operation second = STARTED.advanceTo(ofSeconds(500)).nextAttempt();
    assertThat(second.remaining()).isEqualTo(ofSeconds(100));
    assertThat(second.advanceTo(ofMinutes(10))).hasToString("Operation[running at PT10M]");
    Operation late = second.advanceTo(ofSeconds(601)).nextAttempt();
    assertThat(late.outcome()).contains(Outcome.DEADLINE_EXHAUSTED);
    assertThat(late.remaining()).isZero();
  }

  @Test
  void aWaitThatWouldEndPastTheDeadlineIsRefused() {
    Operation operation = STARTED.complete().advanceTo(ofSeconds(590));
    assertThat(operation.admitsWait(ofSeconds(10))).isTrue();
    assertThat(operation.admitsWait(ofSeconds(11))).isFalse();
    assertThat(operation.admitsWait(Durations.FOREVER)).isFalse();
    assertThat(operation.advanceTo(ofSeconds(601)).admitsWait(ZERO)).isFalse();
  }

  @Test
  void timeNeverGoesBack() {
    assertThat(STARTED.advanceTo(ofSeconds(9)).advanceTo(ofSeconds(4)).elapsed())
        .isEqualTo(ofSeconds(9));
  }

  @Test
  void negativeDurationsAreRefused() {
    assertThatIllegalArgumentException().isThrownBy(() -> LIMITS.withDeadline(ofNanos(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> LIMITS.withTransportTimeout(ofNanos(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> STARTED.admitsWait(ofNanos(-1)));
  }
}
