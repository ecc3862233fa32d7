package shop;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Fetches shipping labels: quickly a few times, and once more after the carrier had a rest. */
final class Labels {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final int ROUNDS = 2;
  private static final int ATTEMPTS = 3;

  private final HttpClient http;

  Labels(HttpClient http) {
    this.http = http;
  }

  String print(URI label) throws IOException, InterruptedException {
    for (int round = 1; ; round++) {
      try {
        return fetch(label);
      } catch (IOException e) {
        if (round == ROUNDS) {
          throw e;
        }
        Thread.sleep(30_000);
      }
    }
  }

  private String fetch(URI label) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(label).timeout(TIMEOUT).build();
    for (int attempt = 1; ; attempt++) {
      try {
        return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
      } catch (IOException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
        Thread.sleep(500);
      }
    }
  }
}
