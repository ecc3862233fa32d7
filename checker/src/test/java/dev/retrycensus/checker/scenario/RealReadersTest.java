package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.oracle.Javac;
import dev.retrycensus.conformance.wire.ScenarioResult;
import dev.retrycensus.conformance.wire.Verdict;
import dev.retrycensus.conformance.wire.WireKit;
import dev.retrycensus.conformance.wire.WireReport;
import java.lang.reflect.Proxy;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sets the table of each reader of Retry-After beside what the compiled reader does. */
@Tag("slow")
class RealReadersTest {
  private static final Instant NOW = Instant.parse("2031-03-09T08:00:00Z");

  private static final String FAKE =
      """
    import java.time.*;
    import java.util.*;
    public class Fake {
      public static final List<Long> WAITS = new ArrayList<>();
      static final Clock CLOCK = Clock.fixed(Instant.parse("%s"), ZoneOffset.UTC);
      static void sleep(long millis) throws InterruptedException { WAITS.add(millis); }
    }
    """
          .formatted(NOW);

  private static Map<String, List<String>> tables;

  @BeforeAll
  static void analyse(@TempDir Path root) {
    tables = Readers.tables(root);
  }

  @Test
  void everyTableIsWhatTheReaderDoes() throws Exception {
    Map<String, String> sources = new HashMap<>(Map.of("Fake", FAKE));
    Readers.sources().forEach((name, source) -> sources.put(name, onFakeClock(source)));
    ClassLoader loader = Javac.compile(sources).newLoader();

    Map<String, List<String>> real = new TreeMap<>();
    List<?> waits = (List<?>) loader.loadClass("Fake").getField("WAITS").get(null);
    for (String name : Readers.sources().keySet()) {
      for (Probe probe : Probe.values()) {
        waits.clear();
        real.computeIfAbsent(name, key -> new ArrayList<>())
            .add(outcome(loader.loadClass(name), probe, waits));
      }
    }
    assertThat(real)
        .hasSizeGreaterThanOrEqualTo(12)
        .allSatisfy((name, cells) -> assertThat(tables.get(name)).as(name).isEqualTo(cells));
  }

  @Test
  void theWireKitSeesWhatTheTablesSay() throws Exception {
    Map<String, Probe> scenarios =
        Map.of(
            "429-delta2",
            Probe.SECONDS_30,
            "imf+3",
            Probe.DATE_FUTURE,
            "invalid-soon",
            Probe.JUNK,
            "invalid-neg1",
            Probe.MINUS_ONE);
    WireKit kit =
        WireKit.builder()
            .scenarios(scenarios.keySet().toArray(String[]::new))
            .gaveUpOn(IllegalStateException.class)
            .build();
    ClassLoader loader = Javac.compile(Readers.sources()).newLoader();
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    for (String name : List.of("Naive", "SecondsAsMillis", "Repaired")) {
      Class<?> reader = loader.loadClass(name);
      WireReport report =
          kit.judge(
              url -> {
                Readers.call(
                    reader,
                    () ->
                        http.send(
                            HttpRequest.newBuilder(url).build(),
                            HttpResponse.BodyHandlers.discarding()));
                return null;
              });

      // A busy machine withdraws a verdict, and cannot turn one.
      List<ScenarioResult> judged =
          report.results().stream()
              .filter(result -> result.verdict() != Verdict.INCONCLUSIVE)
              .toList();
      assertThat(judged)
          .as(name)
          .isNotEmpty()
          .allSatisfy(
              result -> {
                Probe probe = scenarios.get(result.name());
                assertThat(result.verdict())
                    .as("%s%n%s", name, result)
                    .isEqualTo(
                        keepsTheRule(
                                probe, tables.get(name).get(List.of(Probe.values()).indexOf(probe)))
                            ? Verdict.PASS
                            : Verdict.FAIL);
              });
    }
  }

  private static boolean keepsTheRule(Probe probe, String cell) {
    return probe
        .modelWait()
        .map(wait -> cell.equals(String.valueOf(wait.toMillis())))
        .orElse(!cell.equals("throws") && !cell.equals("negative"));
  }

  private static String onFakeClock(String source) {
    return source
        .replace("Thread.sleep(", "Fake.sleep(")
        .replace("System.currentTimeMillis()", "Fake.CLOCK.millis()")
        .replace("new Date()", "new Date(Fake.CLOCK.millis())")
        .replace(".now()", ".now(Fake.CLOCK)");
  }

  /**
   * The probe answers the first attempt, and the second succeeds. The readers give up with an
   * IllegalStateException.
   */
  private static String outcome(Class<?> reader, Probe probe, List<?> waits) throws Exception {
    AtomicInteger attempts = new AtomicInteger();
    try {
      Readers.call(
          reader,
          () ->
              attempts.incrementAndGet() == 1
                  ? response(429, probe.header(NOW).stream().toList())
                  : response(200, List.of()));
    } catch (RuntimeException e) {
      return e instanceof IllegalStateException ? "gives-up" : "throws";
    }
    long waited = waits.stream().mapToLong(Long.class::cast).sum();
    return attempts.get() == 1 ? "gives-up" : waited < 0 ? "negative" : String.valueOf(waited);
  }

  private static HttpResponse<?> response(int status, List<String> advice) {
    HttpHeaders headers = HttpHeaders.of(Map.of("Retry-After", advice), (name, value) -> true);
    return (HttpResponse<?>)
        Proxy.newProxyInstance(
            RealReadersTest.class.getClassLoader(),
            new Class<?>[] {HttpResponse.class},
            (proxy, method, arguments) ->
                method.getName().equals("headers") ? headers : (Object) status);
  }
}
