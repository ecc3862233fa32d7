package shop;

import java.time.Duration;

class Growth {
  private static final long[] DELAYS = {100, 500, 2_000};
  private long delayMs = 100;
  private Duration backoff = Duration.ofMillis(100);

  void pow(int attempt) throws InterruptedException {
    Thread.sleep(Math.min((long) (100 * Math.pow(2, attempt)), 30_000));
  }

  void exp(int attempt) throws InterruptedException {
    Thread.sleep((long) (100 * Math.exp(attempt)));
  }

  void shift(int attempt) throws InterruptedException {
    Thread.sleep(100L << Math.min(attempt, 10));
  }

  void xor(int attempt) throws InterruptedException {
    Thread.sleep(100 * (2 ^ attempt));
  }

  void compound() throws InterruptedException {
    Thread.sleep(delayMs);
    delayMs *= 2;
  }

  void selfMultiply() throws InterruptedException {
    Thread.sleep(delayMs);
    delayMs = Math.min(delayMs * 2, 30_000);
  }

  void selfMultiplyByCall() throws InterruptedException {
    Thread.sleep(backoff.toMillis());
    backoff = backoff.multipliedBy(2);
  }

  void polynomial(int attempt) throws InterruptedException {
    Thread.sleep(attempt * attempt * 100L);
  }

  void linear(int attempt) throws InterruptedException {
    Thread.sleep(100L * attempt);
  }

  void table(int attempt) throws InterruptedException {
    Thread.sleep(DELAYS[Math.min(attempt, DELAYS.length - 1)]);
  }

  void tableByLoop() throws InterruptedException {
    for (long delay : DELAYS) {
      Thread.sleep(delay);
    }
  }

  void countdown(long windowMs, int attemptsLeft) throws InterruptedException {
    Thread.sleep(windowMs / attemptsLeft);
  }

  void step(int attempt) throws InterruptedException {
    Thread.sleep(attempt < 3 ? 100 : 5_000);
  }

  void stepBySwitch(int attempt) throws InterruptedException {
    Thread.sleep(
        switch (attempt) {
          case 1 -> 100;
          case 2 -> 1_000;
          default -> 5_000;
        });
  }

  void additive() throws InterruptedException {
    Thread.sleep(delayMs);
    delayMs += 250;
  }
}
