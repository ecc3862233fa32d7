package shop;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** Waits a short while for the lock on an article's stock. */
final class StockLock {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private StockLock() {}

  static boolean acquire(BooleanSupplier tryLock, Clock clock) throws InterruptedException {
    Instant deadline = clock.instant().plus(PATIENCE);
    long waitMs = 5;
    while (clock.instant().isBefore(deadline)) {
      if (tryLock.getAsBoolean()) {
        return true;
      }
      Thread.sleep(waitMs);
      waitMs <<= 1;
    }
    return false;
  }
}
