package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;

/**
 * What a piece of work may use in all, over every retry and continuation. Amounts are exact, in a
 * unit of the caller's choice, and never negative.
 *
 * @param deadline an instant and no duration, since it must outlive the process
 * @param cap the most that may be spent
 * @param reported cost that is known
 * @param uncertain cost that may have been incurred, such as that of a request with no answer
 */
public record Budget(Instant deadline, BigDecimal cap, BigDecimal reported, BigDecimal uncertain) {
  /**
   * An explicit permission to spend.
   *
   * @param reference who gave it, or where it is recorded; not blank
   * @param ceiling the highest cap that it allows
   */
  public record Authorization(String reference, BigDecimal ceiling) {
    public Authorization {
      if (reference.isBlank()) {
        throw new IllegalArgumentException("an authorization needs a reference");
      }
      requireNotNegative(ceiling, "ceiling");
    }

    boolean covers(BigDecimal cap) {
      return cap.compareTo(ceiling) <= 0;
    }
  }

  public Budget {
    requireNonNull(deadline, "deadline");
    requireNotNegative(cap, "cap");
    requireNotNegative(reported, "reported");
    requireNotNegative(uncertain, "uncertain");
  }

  /** Returns a budget of which nothing is spent. */
  public static Budget of(Instant deadline, BigDecimal cap) {
    return new Budget(deadline, cap, BigDecimal.ZERO, BigDecimal.ZERO);
  }

  /** Records a known cost, even one that passes the cap: it has been incurred. */
  public Budget spend(BigDecimal cost) {
    return new Budget(deadline, cap, reported.add(requireNotNegative(cost, "cost")), uncertain);
  }

  /** Records a cost that may have been incurred. It counts as spent. */
  public Budget spendUncertain(BigDecimal cost) {
    return new Budget(deadline, cap, reported, uncertain.add(requireNotNegative(cost, "cost")));
  }

  /** Returns reported and uncertain cost together. */
  public BigDecimal spent() {
    return reported.add(uncertain);
  }

  /** Returns whether work of this cost may start now: in time, and within the cap. */
  public boolean admits(BigDecimal cost, Instant now) {
    return spend(cost).spent().compareTo(cap) <= 0 && !now.isAfter(deadline);
  }

  /**
   * Sets another cap. The deadline and what was spent stay as they are.
   *
   * @return empty if the cap is above the authorization's ceiling
   */
  public Optional<Budget> withCap(BigDecimal newCap, Authorization authorization) {
    return authorization.covers(newCap)
        ? Optional.of(new Budget(deadline, newCap, reported, uncertain))
        : Optional.empty();
  }

  private static BigDecimal requireNotNegative(BigDecimal amount, String name) {
    if (amount.signum() < 0) {
      throw new IllegalArgumentException(name + " must not be negative: " + amount);
    }
    return amount;
  }
}
