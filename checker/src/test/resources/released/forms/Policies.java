package shop;

import dev.failsafe.RetryPolicy;
import java.time.temporal.ChronoUnit;
import org.springframework.retry.annotation.Backoff;
import org.springframework.retry.annotation.Retryable;
import org.springframework.retry.backoff.ExponentialBackOffPolicy;

class Policies {
  Object chain() {
    return RetryPolicy.builder().withBackoff(1, 30, ChronoUnit.SECONDS).withMaxRetries(5).build();
  }

  Object setters() {
    ExponentialBackOffPolicy policy = new ExponentialBackOffPolicy();
    policy.setMultiplier(2);
    policy.setMaxInterval(30_000);
    return policy;
  }

  @Retryable(maxAttempts = 4, backoff = @Backoff(delay = 100, multiplier = 2))
  void annotation() {}

  Object own() {
    return new DoublingBackoff(100, 30_000);
  }

  record DoublingBackoff(long baseMs, long maxMs) {
    long delayFor(int attempt) {
      return Math.min(baseMs << attempt, maxMs);
    }
  }
}
