package dev.retrycensus.conformance.wire;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.retrycensus.model.Elapsed;
import dev.retrycensus.model.Evidence;
import dev.retrycensus.model.Grant;
import dev.retrycensus.model.NextStep;
import dev.retrycensus.model.Operation;
import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Request;
import dev.retrycensus.model.RetryAfter;
import dev.retrycensus.model.Schedule;
import dev.retrycensus.model.TimeLimits;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A client on java.net.http and the model, which passes every scenario. */
final class ReferenceClient {
  private static final Set<Integer> WORTH_A_RETRY = Set.of(413, 429, 503);
  private static final Duration CEILING = Duration.ofMinutes(1);
  private static final Duration BACKOFF = Duration.ofMillis(200);

  /** The JDK repeats a GET on a closed connection by itself, so this is up to eight requests. */
  private static final int MAX_ATTEMPTS = 4;

  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final TimeLimits limits;
  private final Replay.Receiver receiver;

  ReferenceClient(TimeLimits limits, Replay.Receiver receiver) {
    this.limits = limits;
    this.receiver = receiver;
  }

  /** Returns the status of a success, and throws when it gives up. */
  int call(Request request) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Operation operation = Operation.start(limits);
    for (int attempt = 1; ; attempt++) {
      Exchange exchange = send(request, operation, start);
      int status = exchange.status();
      if (status / 100 == 2) {
        return status;
      }
      boolean moved = status == 302 && request.method().equals("GET");
      if (attempt == MAX_ATTEMPTS || !(status == 0 || moved || WORTH_A_RETRY.contains(status))) {
        throw new IOException("gave up on " + exchange);
      }

      Evidence evidence = status == 0 ? Evidence.UNKNOWN : Evidence.RECEIVED;
      Replay replay = Replay.decide(request, evidence, request, receiver);
      Schedule advice = RetryAfter.read(exchange.fields(), Instant.now()).schedule(CEILING);
      NextStep next =
          NextStep.decide(exchange.operation(), replay, Grant.STANDING, advice, BACKOFF);
      if (!(next instanceof NextStep.RetryIn retry)) {
        throw new IOException(next + " after " + exchange);
      }
      NANOSECONDS.sleep(retry.delay().toNanos());
      operation = exchange.operation().advanceTo(since(start)).nextAttempt();
      request = moved ? redirected(request, exchange) : request;
    }
  }

  /** One attempt. Its status is 0 if no whole response came. */
  private record Exchange(Operation operation, int status, Map<String, List<String>> fields) {
    @Override
    public String toString() {
      return status == 0 ? "no response, " + operation : "status " + status;
    }
  }

  /** The JDK's own timeout ends with the response's head, so the model watches the whole body. */
  private Exchange send(Request request, Operation operation, long start)
      throws InterruptedException {
    if (operation.outcome().isPresent()) {
      return new Exchange(operation, 0, Map.of());
    }
    AtomicBoolean progressed = new AtomicBoolean();
    Future<HttpResponse<Void>> pending =
        http.sendAsync(
            toHttp(request),
            head -> {
              progressed.set(true);
              return BodyHandlers.ofByteArrayConsumer(bytes -> progressed.set(true)).apply(head);
            });
    try {
      while (operation.outcome().isEmpty()) {
        try {
          HttpResponse<Void> response = pending.get(50, MILLISECONDS);
          return new Exchange(
              operation.advanceTo(since(start)).complete(),
              response.statusCode(),
              response.headers().map());
        } catch (TimeoutException running) {
          operation = operation.advanceTo(since(start));
          operation = progressed.getAndSet(false) ? operation.progress() : operation;
        }
      }
    } catch (ExecutionException connectionFailed) {
      operation = operation.advanceTo(since(start));
    } finally {
      pending.cancel(true);
    }
    return new Exchange(operation, 0, Map.of());
  }

  private static HttpRequest toHttp(Request request) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(request.target()))
            .method(request.method(), BodyPublishers.ofString(request.payload()));
    request.key().ifPresent(key -> builder.header("Idempotency-Key", key));
    return builder.build();
  }

  private static Request redirected(Request request, Exchange exchange) {
    String location = exchange.fields().getOrDefault("Location", List.of(request.target())).get(0);
    return Request.of("GET", URI.create(request.target()).resolve(location).toString(), "");
  }

  private static Duration since(long start) {
    return Elapsed.between(start, System.nanoTime());
  }
}
