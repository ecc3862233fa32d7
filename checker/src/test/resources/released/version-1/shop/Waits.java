package shop;

import java.time.Instant;

class Waits {
  private static final long MAX_PAUSE_MS = 30_000;
  private long pauseMs = 500;

  void reconnect() throws InterruptedException {
    Thread.sleep(pauseMs);
    pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS);
  }

  void awaitStock(Store store, long deadline) throws InterruptedException {
    long delayMs = 10;
    while (System.nanoTime() < deadline) {
      store.refresh();
      Thread.sleep(delayMs);
      delayMs *= 2;
    }
  }

  void afterFailedCharge(Invoice invoice, int failures) {
    if (failures >= 5) {
      invoice.writeOff();
      return;
    }
    invoice.setNextAttempt(Instant.now().plusSeconds(60L << failures));
  }

  static long delayFor(int attempt) {
    return 100L << attempt;
  }

  void poll(int attempt) throws InterruptedException {
    Thread.sleep(100L * attempt);
  }

  void resend(int attempt) throws InterruptedException {
    Thread.sleep(attempt * attempt * 100L);
  }

  Object paced() {
    return Pacer.doubling(100, 5_000);
  }

  static double ease(double t) {
    return Math.pow(t, 3);
  }

  static double area(double side) {
    log(Math.pow(side, 2));
    return Math.pow(side, 2);
  }
}
