package shop;

final class Feed {
  void pause(int attempt) throws InterruptedException {
    Thread.sleep(Math.min(Backoff.delayFor(attempt), 60_000));
  }
}
