package dev.retrycensus.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class BudgetTest {
  static final Instant DEADLINE = Instant.parse("2030-06-01T12:00:00Z");
  static final Budget.Authorization UP_TO_500 =
      new Budget.Authorization("OPS-7", new BigDecimal("500"));
  static final Budget USED =
      Budget.of(DEADLINE, new BigDecimal("300"))
          .spend(new BigDecimal("128.20996350"))
          .spendUncertain(new BigDecimal("12.21728"));

  @Test
  void uncertainCostCountsAsSpent() {
    assertThat(USED.spent()).isEqualTo(new BigDecimal("140.42724350"));
  }

  @Test
  void admitsWorkUpToTheCapAndTheDeadline() {
    assertThat(USED.admits(new BigDecimal("159.5727565"), DEADLINE)).isTrue();
    assertThat(USED.admits(new BigDecimal("159.57275651"), DEADLINE)).isFalse();
    assertThat(USED.admits(BigDecimal.ZERO, DEADLINE.plusNanos(1))).isFalse();
  }

  @Test
  void theCapRisesUpToTheCeilingAndNothingIsRenewed() {
    assertThat(USED.withCap(new BigDecimal("500.00"), UP_TO_500))
        .contains(
            new Budget(DEADLINE, new BigDecimal("500.00"), USED.reported(), USED.uncertain()));
    assertThat(USED.withCap(new BigDecimal("500.01"), UP_TO_500)).isEmpty();
  }

  @Test
  void spendingCannotBeTakenBack() {
    BigDecimal refund = new BigDecimal("-1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> USED.spend(refund))
        .withMessage("cost must not be negative: -1");
    assertThatIllegalArgumentException().isThrownBy(() -> USED.spendUncertain(refund));
  }

  @Test
  void anAuthorizationNeedsAReference() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Budget.Authorization(" ", BigDecimal.TEN));
  }
}
