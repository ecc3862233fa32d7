package dev.retrycensus.conformance.wire;

import static dev.retrycensus.conformance.wire.Verdict.FAIL;
import static dev.retrycensus.conformance.wire.Verdict.NOT_RETRIED;
import static dev.retrycensus.conformance.wire.Verdict.PASS;
import static dev.retrycensus.conformance.wire.Verdict.SKIPPED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Request;
import dev.retrycensus.model.TimeLimits;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/**
 * Whole runs, all started at once so that their waits overlap. Where the machine was busy, a test
 * that got no verdict is aborted; a wrong fail is never excused.
 */
@Tag("slow")
class RealTimeTest {
  private static final TimeLimits LIMITS =
      new TimeLimits(Duration.ofSeconds(6), Duration.ofSeconds(2));
  private static final HttpClient HTTP =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

  private static final String VALID_ADVICE =
      "*-delta2 imf+3* rfc850+3 asctime+3 skew-* date-age* past-date lower-case ows";
  private static final String UNDECLARED = "trickle silent* deadline-* control-no-send";

  private final ExecutorService runs = Executors.newCachedThreadPool(Daemons.named("run"));

  @TestFactory
  List<DynamicNode> everyClientGetsItsVerdicts() throws Exception {
    List<DynamicNode> clients = new ArrayList<>();
    clients.addAll(referenceClient());
    clients.addAll(wrongClients());
    clients.addAll(realClients());
    runs.shutdown();
    return clients;
  }

  private List<DynamicNode> referenceClient() {
    ReferenceClient client = new ReferenceClient(LIMITS, Replay.Receiver.HONOURS_KEY);
    WireKit get =
        WireKit.builder()
            .deadline(LIMITS.deadline())
            .transportTimeout(LIMITS.transportTimeout())
            .build();
    WireKit post = WireKit.builder().method(Method.POST).receiverHonoursKey().build();
    return List.of(
        expect(
            "reference GET",
            () -> get.judge(url -> client.call(Request.of("GET", url.toString(), ""))),
            name -> PASS),
        expect(
            "reference POST",
            () ->
                post.judge(
                    (url, key) ->
                        client.call(new Request("POST", url.toString(), CommandSubject.BODY, key))),
            verdicts("", "", "control-no-send")));
  }

  private List<DynamicNode> wrongClients() {
    WireKit advice =
        WireKit.builder()
            .scenarios("503-*", "zero", "huge-30-days", "invalid-soon", "always-503-ra0")
            .build();
    WireKit keyed =
        WireKit.builder()
            .method(Method.POST)
            .receiverHonoursKey()
            .scenarios("control-204", "post*-404", "post*-503")
            .build();
    WireKit limited =
        WireKit.builder()
            .transportTimeout(Duration.ofSeconds(1))
            .deadline(Duration.ofSeconds(3))
            .scenarios("trickle", "deadline-long-wait")
            .build();
    ReferenceClient totalTimeout =
        new ReferenceClient(
            TimeLimits.NONE.withDeadline(Duration.ofSeconds(1)), Replay.Receiver.UNVERIFIED);
    return List.of(
        expect(
            "retries at once, for ever",
            () ->
                advice.judge(
                    url ->
                        retrying(() -> HttpRequest.newBuilder(url), Integer.MAX_VALUE, text -> 0L)),
            verdicts("503-delta2 huge-30-days always-503-ra0", "", "")),
        expect(
            "reads seconds as milliseconds",
            () ->
                advice.judge(
                    url -> retrying(() -> HttpRequest.newBuilder(url), 3, Long::parseLong)),
            verdicts("503-delta2 invalid-soon", "", "")),
        expect(
            "replays a POST",
            () -> keyed.judge((url, key) -> retrying(() -> post(url, key), 2, text -> 0L)),
            verdicts("post-404 post-503", "", "")),
        expect(
            "makes a fresh key",
            () ->
                keyed.judge(
                    url ->
                        retrying(
                            () -> post(url, Optional.of(UUID.randomUUID().toString())),
                            2,
                            text -> 0L)),
            verdicts("post*", "", "")),
        expect(
            "takes its timeout for a deadline",
            () -> limited.judge(url -> totalTimeout.call(Request.of("GET", url.toString(), ""))),
            verdicts("trickle", "", "")),
        expect(
            "has no deadline",
            () ->
                limited.judge(
                    url ->
                        retrying(
                            () -> HttpRequest.newBuilder(url),
                            2,
                            text -> Long.parseLong(text) * 1000)),
            verdicts("deadline-long-wait", "", "")));
  }

  static Function<String, Verdict> verdictsOf(RealClient client) {
    return switch (client) {
      case HTTP_CLIENT_5 ->
          verdicts(
              "302-delta2 asctime+3 skew-* date-age-skew-behind huge-20-digits post*-503*",
              "413-delta2",
              UNDECLARED);
      case OKHTTP ->
          verdicts(
              "302-delta2 huge-20-digits huge-2147483648 huge-long-max post*-ra0 post*-close-reused",
              VALID_ADVICE,
              UNDECLARED);
      case FEIGN ->
          verdicts(
              "*-delta2 imf+3* skew-* date-age* lower-case ows huge-2147483648 huge-30-days huge-long-max post*-503-ra* post*-close*",
              "rfc850+3 asctime+3",
              UNDECLARED);
      case CURL ->
          verdicts(
              "302-delta2 skew-* date-age-skew-behind past-date huge-20-digits huge-2147483648 post*-503* post*-close-reused",
              "413-delta2",
              UNDECLARED);
    };
  }

  private List<DynamicNode> realClients() throws Exception {
    Set<RealClient> known = EnumSet.allOf(RealClient.class);
    // Later versions of curl behave differently.
    Optional<String> curl = RealClient.curlVersion();
    if (curl.filter(version -> version.startsWith("7.88.")).isEmpty()) {
      known.remove(RealClient.CURL);
    }

    List<DynamicNode> clients = new ArrayList<>();
    for (RealClient client : known) {
      for (Method method : Method.values()) {
        clients.add(
            expect(
                client + " " + method,
                () -> client.judge(method),
                verdictsOf(client),
                attemptsOf(client)));
      }
    }
    if (curl.isPresent() && !known.contains(RealClient.CURL)) {
      clients.add(
          expect(
              "curl",
              () ->
                  RealClient.CURL.judge(
                      WireKit.builder().scenarios("503-delta2", "always-503"), Method.GET),
              name -> PASS));
    }
    return clients;
  }

  private DynamicNode expect(
      String client, Callable<WireReport> run, Function<String, Verdict> verdicts) {
    return expect(client, run, verdicts, Map.of());
  }

  private DynamicNode expect(
      String client,
      Callable<WireReport> run,
      Function<String, Verdict> verdicts,
      Map<String, Integer> attempts) {
    CompletableFuture<WireReport> report = new CompletableFuture<>();
    runs.execute(
        () -> {
          try {
            report.complete(run.call());
          } catch (Throwable e) {
            report.completeExceptionally(e);
          }
        });
    // Lazy, so that no run is waited for until all have started.
    return DynamicContainer.dynamicContainer(
        client,
        Stream.of(report)
            .flatMap(pending -> pending.join().results().stream())
            .map(
                result ->
                    dynamicTest(
                        result.name(),
                        () ->
                            check(
                                client,
                                result,
                                verdicts.apply(result.name()),
                                attempts.getOrDefault(result.name(), result.attempts())))));
  }

  private static void check(String client, ScenarioResult result, Verdict verdict, int attempts) {
    boolean asExpected = result.verdict() == verdict && result.attempts() == attempts;
    boolean wrongFail = result.verdict() == FAIL && verdict != FAIL;
    boolean busy = result.recording().drag().toMillis() >= 1000 || result.disturbed();
    assumeFalse(busy && !asExpected && !wrongFail, () -> client + ": " + result);
    assertThat(result.verdict()).as("%s: %s", client, result).isEqualTo(verdict);
    assertThat(result.attempts()).as("%s: %s", client, result).isEqualTo(attempts);
  }

  /** What no pattern names is a pass. */
  private static Function<String, Verdict> verdicts(
      String fail, String notRetried, String skipped) {
    return name ->
        names(fail, name)
            ? FAIL
            : names(notRetried, name) ? NOT_RETRIED : names(skipped, name) ? SKIPPED : PASS;
  }

  static boolean names(String patterns, String name) {
    return name.matches(patterns.replace("+", "\\+").replace("*", ".*").replace(' ', '|'));
  }

  static Map<String, Integer> attemptsOf(RealClient client) throws IOException {
    try (InputStream table = RealTimeTest.class.getResourceAsStream("attempts.tsv")) {
      List<List<String>> rows =
          new String(table.readAllBytes(), UTF_8)
              .lines()
              .skip(1)
              .map(line -> List.of(line.split("\t")))
              .toList();
      int column = rows.get(0).indexOf(client.toString());
      Map<String, Integer> attempts = new HashMap<>();
      rows.stream()
          .skip(1)
          .forEach(row -> attempts.put(row.get(0), Integer.valueOf(row.get(column))));
      return attempts;
    }
  }

  private static HttpRequest.Builder post(URI url, Optional<String> key) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url).POST(BodyPublishers.ofString(CommandSubject.BODY));
    key.ifPresent(value -> request.header("Idempotency-Key", value));
    return request;
  }

  private static int retrying(
      Supplier<HttpRequest.Builder> request, int maxAttempts, Function<String, Long> millis)
      throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      HttpResponse<Void> response = HTTP.send(request.get().build(), BodyHandlers.discarding());
      if (response.statusCode() < 300 || attempt == maxAttempts) {
        return response.statusCode();
      }
      Thread.sleep(response.headers().firstValue("Retry-After").map(millis).orElse(0L));
    }
  }
}
