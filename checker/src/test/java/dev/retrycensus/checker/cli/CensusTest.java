package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One row and one review for each retry. */
class CensusTest {
  private static final String DOUBLING =
      """
      class Feed {
        void pull(Api api) throws Exception {
          long pause = 100;
          for (int attempt = 1; ; attempt++) {
            try { api.fetch(); return; } catch (IOException e) { if (attempt == 6) throw e; }
            Thread.sleep(pause);
            pause = Math.min(pause * 2, 1_000);
          }
        }
      }
      """;

  private static final String HELPER =
      """
      package kit;
      public class Retries {
        public static <T> T run(Callable<T> work, int attempts, long pauseMs) throws Exception {
          for (int done = 1; ; done++) {
            try { return work.call(); } catch (IOException e) { if (done >= attempts) throw e; }
            Thread.sleep(pauseMs);
          }
        }
        public static <T> T briefly(Callable<T> work, int attempts) throws Exception {
          return run(() -> { log.debug("trying"); return work.call(); }, attempts, 10);
        }
      }
      """;

  private static final String CALLS =
      """
      import kit.Retries;
      class Shop {
        void pay(Api api) throws Exception { Retries.run(() -> api.charge(1), 12, 1_000); }
        void ship(Api api) throws Exception { Retries.run(api::dispatch, 20, 500); }
      }
      """;

  @TempDir Path folder;
  Project project;

  @BeforeEach
  void start() throws IOException {
    project = new Project(Files.createDirectory(folder.resolve("service")));
  }

  @Test
  void aDoublingLoopIsOneLineOneEntryAndOneReview() {
    project.write("Feed.java", DOUBLING);

    assertThat(project.succeeds("list"))
        .containsOnlyOnce("Feed.java:")
        .contains("6 attempts, waits 100 ms to 1 s", "repeats fetch on IOException", "1 retry;");
    assertThat(rows()).containsExactly("Feed.java:4 retry 6 x 1000", "Feed.java:7 part 6 x 1000");
    project.succeeds("init");
    assertThat(project.registry().read().entries()).hasSize(1);
    assertThat(project.succeeds("classify", "Feed.java:7", "--as-proposed"))
        .contains("Every site has had a review.");
    assertThat(project.registry().read().toJson()).contains("max-attempts", "max-delay");
    assertThat(project.registry().read().entries()).hasSize(1);
    project.succeeds("check", "--strict");

    project.write("Feed.java", DOUBLING.replace("1_000", "9_000"));
    assertThat(project.findings()).containsExactly("behaviour-changed");
  }

  @Test
  void switchingLoopsOnFailsNoEntryThatPassed() {
    project.write(
        "Sync.java",
        """
        import org.apache.http.impl.client.*;
        class Sync {
          final CloseableHttpClient http = HttpClients.createDefault();
          void pull(HttpGet get) throws Exception {
            for (int attempt = 1; ; attempt++) {
              try { http.execute(get); return; } catch (IOException e) { if (attempt == 3) throw e; }
              Thread.sleep(100);
            }
          }
        }
        """);
    project.write(
        Project.REGISTRY,
        "{\"version\": 3, \"scope\": {\"families\": [\"policy\"]}, \"sites\": {}}");
    project.succeeds("classify", "Sync.http", "--kind=accepted-risk", "--reason=A default.");

    assertThat(project.succeeds("init", "--extend", "--family", "retry-loop"))
        .contains("recorded: Sync.java:3: ", "nested");
    assertThat(project.findings()).isEmpty();
  }

  @Test
  void aClassOfTheTreeIsNoClientForItsName() {
    project.write("own/OkHttpClient.java", "package own; class OkHttpClient {}");
    project.write(
        "own/Clients.java",
        """
        package own;
        class Clients {
          Object own() { return new OkHttpClient(); }
          Object real() { return new okhttp3.OkHttpClient(); }
        }
        """);

    assertThat(project.succeeds("list")).contains("Clients.java:4:").doesNotContain("java:3:");
  }

  @Test
  void eachCallOfAHelperHasItsOwnFiguresAndItsOwnEntry() {
    project.write("kit/Retries.java", HELPER);
    project.write("Shop.java", CALLS);
    assertThat(rows())
        .containsExactly(
            "Shop.java:3 retry 12 x 1000",
            "Shop.java:4 retry 20 x 500",
            "kit/Retries.java:4 part 20 x 1000");
    assertThat(project.succeeds("list")).contains("repeats charge", "repeats dispatch");
    project.succeeds("init");
    project.succeeds("classify", "Shop.java:3", "Shop.java:4", "--as-proposed");

    project.write("Shop.java", CALLS.replace("20, 500", "30, 500"));
    JsonNode findings = project.json("check").get("findings");
    assertThat(findings).hasSize(1);
    assertThat(findings.get(0).get("message").asText()).contains("attempts: 20 before, 30 now");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Retries.briefly(api::get, 7)                                  | 7 x 10
          Retries.run(new Callable<>() { public Object call() { return api.get(); } }, 3, 40) | 3 x 40
          Policy.run(api::get, new Policy(4, 250))                      | 4 x 250
          Policy.run(api::get, SHARED)                                  | 9 x 90
          new Retrier().attempts(8).pause(80).call(api::get)            | 8 x 80
          Retrier.patient(15).call(api::get)                            | 15 x 2000
          Wrapped.call(api::get, 6)                                     | 6 x 4000
          """)
  void valuesComeThroughOverloadsObjectsBuildersAndLibraries(String call, String figures) {
    project.write("kit/Retries.java", HELPER);
    project.write(
        "Policy.java",
        """
        record Policy(int attempts, long pauseMs) {
          static void run(Runnable work, Policy policy) throws Exception {
            int failures = 0;
            while (true) {
              try { work.run(); return; } catch (RuntimeException e) {
                if (++failures == policy.attempts()) throw e;
                Thread.sleep(policy.pauseMs());
              }
            }
          }
        }
        """);
    project.write(
        "Retrier.java",
        """
        class Retrier {
          private int attempts = 2;
          private long pauseMs = 5;
          static Retrier patient(int attempts) { return new Retrier().attempts(attempts).pause(2_000); }
          Retrier attempts(int most) { attempts = most; return this; }
          Retrier pause(long millis) { pauseMs = millis; return this; }
          void call(Runnable work) throws Exception {
            for (int done = 1; ; done++) {
              try { work.run(); return; } catch (RuntimeException e) { if (done >= attempts) throw e; }
              Thread.sleep(pauseMs);
            }
          }
        }
        """);
    project.write(
        "Wrapped.java",
        """
        import dev.failsafe.*;
        class Wrapped {
          static void call(Runnable work, int attempts) {
            Failsafe.with(RetryPolicy.builder().withMaxAttempts(attempts)
                .withBackoff(Duration.ofSeconds(1), Duration.ofSeconds(4)).build()).run(work::run);
          }
        }
        """);
    project.write(
        "Shop.java",
        """
        import kit.Retries;
        class Shop {
          void one(Api api) throws Exception { %s; }
          static final Policy SHARED = new Policy(9, 90);
          void others(Api api) throws Exception {
            Retries.briefly(api::put, 70);
            Policy.run(api::put, new Policy(70, 7_000));
            new Retrier().attempts(70).pause(7_000).call(api::put);
            Wrapped.call(api::put, 70);
          }
        }
        """
            .formatted(call));

    assertThat(rows()).contains("Shop.java:3 retry " + figures);
  }

  @Test
  void aCallThatOnlyHandsOverTheOperationIsAUse() {
    project.write("kit/Retries.java", HELPER);
    String shop =
        """
        import kit.Retries;
        class Shop {
          <T> T insist(Callable<T> work) throws Exception { return Retries.run(work, 4, 100); }
          void pay(Api api) throws Exception { insist(api::charge); }
          void ship(Api api) throws Exception { insist(api::dispatch); }
        }
        """;
    project.write("Shop.java", shop);
    assertThat(project.json("list").at("/sites/0/uses").findValuesAsText("line"))
        .containsExactly("4", "5");
    project.succeeds("init");
    project.succeeds("classify", "Shop.java:3", "--as-proposed");

    project.write(
        "Shop.java",
        shop.replace(
            "void ship", "void more(Api api) throws Exception { insist(api::put); } void ship"));
    project.succeeds("check");
    project.write("Shop.java", shop.replace("insist(api::charge)", "api.charge()"));
    assertThat(project.json("check").at("/findings/0/message").asText())
        .contains("Shop.pay no longer uses this retry");
  }

  @Test
  void aHelperThatHundredsOfFilesCallStillHasARetryInEach() {
    project.write("kit/Retries.java", HELPER);
    IntStream.rangeClosed(1, 120)
        .forEach(
            n ->
                project.write(
                    "C" + n + ".java",
                    "import kit.Retries; class C%d { void go(Api api) throws Exception { Retries.run(api::get, %d, 5); } }"
                        .formatted(n, n + 1)));

    assertThat(rows()).hasSize(121).contains("C1.java:1 retry 2 x 5", "C120.java:1 retry 121 x 5");
  }

  @Test
  void theEntryOfAPartStandsForItsRetriesAndNoFurtherOne() {
    project.write("kit/Retries.java", HELPER);
    project.write("Shop.java", CALLS);
    project.write("retry-census.json", "{\"version\": 3, \"sites\": {}}");
    project.succeeds(
        "classify",
        "Retries.java:4",
        "--lifetime=in-cycle",
        "--bound=max-attempts",
        "--code=done >= attempts");
    assertThat(project.succeeds("check", "--strict")).contains("2 classified");

    project.write(
        "Other.java",
        "import kit.Retries; class Other { void go(Api api) throws Exception { Retries.run(api::get, 12, 500); } }");
    project.succeeds("sync");
    assertThat(project.findings()).containsExactly("unclassified");
  }

  @Test
  void aHelperFromAJarIsASiteAndItsSourceGivesTheFigures() throws IOException {
    project.write("Shop.java", CALLS);
    assertThat(rows())
        .containsExactly("Shop.java:3 retry null x null", "Shop.java:4 retry null x null");
    assertThat(project.succeeds("list")).contains("--sources");
    Path jar = folder.resolve("kit-sources.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("kit/Retries.java"));
      out.write(HELPER.getBytes(StandardCharsets.UTF_8));
    }

    project.succeeds("init", "--sources", jar.toString());
    assertThat(project.registry().read().scope().sources()).containsExactly("../kit-sources.jar");
    assertThat(rows()).containsExactly("Shop.java:3 retry 12 x 1000", "Shop.java:4 retry 20 x 500");
    project.succeeds("classify", "Shop.java:3", "--as-proposed");
    project.succeeds("check");

    Files.delete(jar);
    assertThat(project.refuses("check")).contains("scope.sources", "no such folder or jar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          api.get()        | api.get("other")  | true
          "reading stock"  | "reading a stock" | true
          MOST = 5         | MOST = 50         | false
          ofMillis(100)    | ofMillis(1)       | false
          e -> e.isBrief() | e -> true         | false
          retry.most:3     | retry.most:30     | false
          """)
  void withNoSourceTheGateHoldsTheValuesAndNotTheOperation(String old, String now, boolean passes) {
    String code =
        """
        class Shop {
          static final int MOST = 5;
          private final Spec spec = Spec.of(MOST).pausing(Duration.ofMillis(100));
          void read(Api api) { Kit.withRetries("reading stock", () -> api.get(), spec, e -> e.isBrief()); }
          @Retried void write() {}
          @interface Retried { String most() default "${retry.most:3}"; }
        }
        """;
    project.write("Shop.java", code);
    project.succeeds("init");
    assertThat(project.registry().read().entries()).hasSize(2);

    project.write("Shop.java", code.replace(old, now));
    assertThat(project.findings().isEmpty()).isEqualTo(passes);
  }

  @Test
  void theBacklogPassesARespellingThatIsNoWorse() {
    project.write("kit/Retries.java", HELPER);
    project.write("Shop.java", CALLS);
    project.succeeds("init");

    project.write("Shop.java", CALLS.replace("20, 500", "2, 500"));
    project.succeeds("check");
    project.write("Shop.java", CALLS.replace("20, 500", "20, 0"));
    project.succeeds("sync");
    assertThat(project.findings()).containsExactly("behaviour-changed");
  }

  @Test
  void aRegistryWithoutLoopsSaysSoAndItsReviewsCoverThemOnceTheyAreOn() {
    project.write("Feed.java", DOUBLING);
    project.write("retry-census.json", "{\"version\": 2, \"sites\": {}}");
    project.succeeds("upgrade");
    assertThat(project.succeeds("check")).contains("init --extend --family retry-loop");
    assertThat(project.succeeds("list")).contains("Not looked for: retry-loop.");

    project.write("Feed.java", DOUBLING.replace("Math.min(pause * 2, 1_000)", "0"));
    project.succeeds("sync");
    assertThat(project.findings()).containsExactly("stale");

    project.write("Feed.java", DOUBLING);
    project.succeeds("classify", "Feed.java:7", "--as-proposed");
    project.succeeds("init", "--extend", "--family=retry-loop");
    assertThat(project.registry().read().entries()).hasSize(1);
    assertThat(project.succeeds("check", "--strict")).doesNotContain("note:");
  }

  private List<String> rows() {
    List<String> rows = new ArrayList<>();
    for (JsonNode site : project.json("list").get("sites")) {
      rows.add(
          "%s:%s %s %s x %s"
              .formatted(
                  site.get("path").asText(),
                  site.get("line"),
                  site.get("role").asText(),
                  site.at("/schedule/attempts"),
                  site.at("/schedule/longestWaitMs")));
    }
    return rows;
  }
}
