package shop;

import java.net.http.HttpResponse;
import java.time.Duration;

/** Follows the parcel service's advice on when to ask again for a shipping label. */
final class ParcelService {
  private static final long DEFAULT_SECONDS = 5;
  private static final long MAX_ADVICE_SECONDS = 120;

  private ParcelService() {}

  static Duration pauseAfter(HttpResponse<?> response) {
    String advice = response.headers().firstValue("Retry-After").orElse("");
    long seconds = advice.matches("[0-9]{1,18}") ? Long.parseLong(advice) : DEFAULT_SECONDS;
    return Duration.ofSeconds(Math.min(seconds, MAX_ADVICE_SECONDS));
  }
}
