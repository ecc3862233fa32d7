package shop;

import java.io.IOException;
import java.util.UUID;

/** Charges a card. A lost answer may hide a charge that went through. */
final class Payments {
  interface Provider {
    /** Books one charge for each key, and answers a repeat with the first receipt. */
    String charge(String card, long cents, String idempotencyKey) throws IOException;
  }

  private static final int MAX_ATTEMPTS = 3;

  private Payments() {}

  static String charge(Provider provider, String card, long cents)
      throws IOException, InterruptedException {
    String idempotencyKey = UUID.randomUUID().toString();
    for (int attempt = 1; ; attempt++) {
      try {
        return provider.charge(card, cents, idempotencyKey);
      } catch (IOException e) {
        if (attempt >= MAX_ATTEMPTS) {
          throw e;
        }
        Thread.sleep(250);
      }
    }
  }
}
