package shop;

import java.io.IOException;
import java.util.Properties;

/** Publishes the orders that have been paid for. The broker keeps one message for each order. */
final class Outbox {
  interface Broker {
    void publish(String orderId) throws IOException;
  }

  private final Broker broker;
  private final int maxRetries;

  Outbox(Broker broker, Properties settings) {
    this.broker = broker;
    this.maxRetries = Integer.parseInt(settings.getProperty("outbox.max-retries"));
  }

  /** Returns false if the order has to stay in the outbox. */
  boolean publish(String orderId) throws InterruptedException {
    for (int attempt = 0; attempt <= maxRetries; attempt++) {
      try {
        broker.publish(orderId);
        return true;
      } catch (IOException e) {
        Thread.sleep(Backoff.delayFor(200, attempt).toMillis());
      }
    }
    return false;
  }
}
