package shop;

import java.time.Duration;
import java.time.Instant;

/** A row of the invoices table. Its count of failed charges survives a restart. */
record Invoice(Status status, int failures, Instant nextCharge) {
  enum Status {
    OPEN,
    WRITTEN_OFF
  }

  private static final int MAX_FAILURES = 5;

  Invoice afterFailedCharge(Instant now) {
    if (failures >= MAX_FAILURES) {
      return new Invoice(Status.WRITTEN_OFF, failures, Instant.MAX);
    }
    long delayMinutes = (long) (30 * Math.pow(2, failures));
    return new Invoice(Status.OPEN, failures + 1, now.plus(Duration.ofMinutes(delayMinutes)));
  }
}
