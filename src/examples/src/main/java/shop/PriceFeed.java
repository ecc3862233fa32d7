package shop;

/** Paces the reconnections to a supplier's price feed, for as long as the service runs. */
final class PriceFeed {
  private static final long FIRST_PAUSE_MS = 500;
  private static final long MAX_PAUSE_MS = 30_000;

  private long pauseMs = FIRST_PAUSE_MS;

  void onConnected() {
    pauseMs = FIRST_PAUSE_MS;
  }

  void onDisconnected() throws InterruptedException {
    Thread.sleep(pauseMs);
    pauseMs *= 2;
    if (pauseMs > MAX_PAUSE_MS) {
      pauseMs = MAX_PAUSE_MS;
    }
  }
}
