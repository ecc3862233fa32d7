package dev.retrycensus.checker.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Explained;
import java.nio.file.Path;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForecastTest {
  @TempDir Path root;

  private Explained sleeping(String delay, String... options) {
    return Explained.members(
        root,
        "void pause(int attempt, long base, Duration first) throws Exception {\nThread.sleep("
            + delay
            + "); // site\n}",
        options);
  }

  private void agreesWithJava(String code, IntToLongFunction java) {
    JsonNode points = sleeping(code).json().at("/forecast/points");
    assertThat(points.size()).as(code).isGreaterThan(15);
    for (JsonNode point : points) {
      int attempt = point.get("attempt").asInt();
      assertThat(point.get("delay").asLong())
          .as("%s at %s", code, attempt)
          .isEqualTo(java.applyAsLong(attempt));
    }
  }

  @Test
  @SuppressWarnings({"IntLongMath", "NarrowCalculation"}) // The overflows are the point.
  void computesAsJavaDoes() {
    agreesWithJava("1000 * (1 << attempt)", n -> 1000 * (1 << n));
    agreesWithJava("1000L * (1 << attempt)", n -> 1000L * (1 << n));
    agreesWithJava("(int) (3L << attempt)", n -> (int) (3L << n));
    agreesWithJava("60 * (int) Math.pow(2, attempt)", n -> 60 * (int) Math.pow(2, n));
    agreesWithJava(
        "(long) (250 * Math.pow(1.5f, attempt)) / 3", n -> (long) (250 * Math.pow(1.5f, n)) / 3);
    agreesWithJava("Math.min(9_000, 0x7D * (1 << attempt))", n -> Math.min(9_000, 0x7D * (1 << n)));
    agreesWithJava("Math.round(Math.exp(attempt) * 10)", n -> Math.round(Math.exp(n) * 10));
  }

  @Test
  void aShiftTurnsNegativeBeforeItsClamp() {
    String members =
        """
        static final long MIN_MS = 300;
        long maxDelayMs;
        void backoff(int attempt) throws Exception {
          int numRetry = attempt - 1;
          long delay = MIN_MS << numRetry; // site
          if (delay > maxDelayMs) delay = maxDelayMs;
          latch.await(delay, TimeUnit.MILLISECONDS);
        }
        """;
    Explained open = Explained.members(root, members);
    Explained assumed = Explained.members(root, members, "--assume", "maxDelayMs=1min");

    assertThat(open.events()).containsExactly("wraps@55", "negative@55", "zero@62");
    assertThat(open.unevaluated())
        .singleElement()
        .asString()
        .endsWith("it needs --assume maxDelayMs=VALUE");
    assertThat(assumed.events()).containsExactly("cap@8", "wraps@55", "negative@55", "zero@62");
    assertThat(assumed.delays()).contains("0=300 ms", "7=38.4 s", "8=1 min", "54=1 min");
    assertThat(assumed.unevaluated()).isEmpty();
  }

  @Test
  void anIntProductWrapsWithTheTypeThatAnotherFileDeclares() {
    String source =
        """
        class A {
          int retry(Def def, Task task) {
            int delaySeconds = def.getRetryDelaySeconds() * (int) Math.pow(2, task.getRetryCount()); // site
            return delaySeconds < 0 ? Integer.MAX_VALUE : delaySeconds;
          }
        }
        """;
    Project project =
        new Project(root)
            .write(
                "Def.java",
                "class Def { int base = 60; int getRetryDelaySeconds() { return base; } }");

    assertThat(Explained.file(project, source).delays()).startsWith("0=1 min", "1=2 min");
    assertThat(Explained.file(project, source, "--assume", "retryDelaySeconds=60").events())
        .containsExactly("wraps@26", "zero@30");

    project.replace("Def.java", "int get", "long get");
    String wide =
        source.replace("int delaySeconds", "long delaySeconds").replace("int retry", "long retry");
    assertThat(Explained.file(project, wide, "--assume", "retryDelaySeconds=60").events())
        .doesNotContain("wraps@26");
  }

  @Test
  void theTableStopsWhereTheRetryDoes() {
    assertThat(Explained.site(Project.example(root), "Invoice.afterFailedCharge").delays())
        .containsExactly("0=30 min", "1=1 h", "2=2 h", "3=4 h", "4=8 h");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          100L << Math.min(attempt, 5) => 5=3.2 s => cap@5
          1000L << (attempt - 1) => 1=1 s => wraps@55
          Math.multiplyExact(1000, 1 << attempt) => 3=8 s => throws@22
          Duration.ofSeconds(2).multipliedBy(1L << attempt).toMillis() => 2=8 s => throws@53
          Math.min(attempt * 50L, 6_000) => 3=150 ms => cap@120
          attempt < 3 ? 100 : 5000 => 2=100 ms => cap@3
          """)
  void findsTheFirstEvent(String delay, String point, String event) {
    Explained explained = sleeping(delay);

    assertThat(explained.delays()).contains(point);
    assertThat(explained.events()).startsWith(event);
  }

  @Test
  void followsADelayThatGrowsFromItself() {
    Explained doubling = Explained.site(Project.example(root), "PriceFeed.onDisconnected");

    assertThat(doubling.delays()).startsWith("1=500 ms", "2=1 s", "3=2 s");
    assertThat(doubling.events()).containsExactly("cap@7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "final AtomicLong delay = new AtomicLong(100); void f() { delay.updateAndGet(d -> Math.min(d * 2, 700)); }",
        "final AtomicLong delay = new AtomicLong(100); void f() { delay.set(Math.min(delay.get() * 2, 700)); }"
      })
  void followsADelayThroughAnAtomic(String members) {
    assertThat(Explained.members(root, members + " // site").delays())
        .startsWith("1=200", "2=400", "3=700", "4=700");
  }

  @Test
  void followsADelayThroughACall() {
    String members =
        "void start() { f(100); } void f(long delay) { sleep(delay); later(() -> f(Math.min(delay * 2, 700))); } // site";

    assertThat(Explained.members(root, members).delays())
        .startsWith("1=100 ms", "2=200 ms", "3=400 ms", "4=700 ms", "5=700 ms");
  }

  @Test
  void followsTwoVariablesAndTheOneCaller() {
    Explained fibonacci =
        Explained.members(
            root,
            """
            private long earlier = 0;
            private long latest = 60;
            long nextBackoff() {
              long sum = earlier + latest; // site
              earlier = latest;
              latest = sum;
              return sum;
            }
            void pause() throws Exception { Thread.sleep(Math.min(nextBackoff(), 500)); }
            """);

    assertThat(fibonacci.delays())
        .startsWith("1=60 ms", "2=120 ms", "3=180 ms", "4=300 ms", "5=480 ms", "6=500 ms");
  }

  @Test
  void readsATable() {
    Explained explained =
        Explained.members(
            root,
            """
            static final long[] DELAYS_MS = {100, 500, 2000};
            void pause(int attempt) throws Exception {
              Thread.sleep(DELAYS_MS[attempt]); // site
            }
            """);

    assertThat(explained.delays()).containsExactly("0=100 ms", "1=500 ms", "2=2 s");
    assertThat(explained.events()).containsExactly("throws@3");
  }

  @Test
  void saysWhatItNeedsAndTakesATime() {
    String delay = "first.multipliedBy(1L << attempt).toMillis()";

    assertThat(sleeping(delay).delays()).isEmpty();
    assertThat(sleeping(delay).unevaluated())
        .containsExactly("the delay; it needs --assume first=VALUE");
    assertThat(sleeping(delay, "--assume", "first=30min").delays()).contains("8=128 h");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "private long base = 100; void setBase(long b) { base = b; }",
        "long base = 100;",
        "private final long base; A(long base) { this.base = base; } A one = new A(50), two = new A(100);"
      })
  void takesTheValueThatTheTreeGives(String field) {
    Explained explained =
        Explained.members(
            root,
            field
                + "\nlong delayMs(int attempt) {\nreturn Math.min(base << attempt, base * 4); // site\n}");

    assertThat(explained.delays()).startsWith("0=100 ms", "1=200 ms");
  }

  @Test
  void claimsNoOverflowThatAnUnknownClampMayPrevent() {
    Explained exponent = sleeping("100L << Math.min(attempt, base)");
    Explained doubling =
        Explained.members(
            root,
            "private int delay = 2;\nvoid failed(int cap) {\ndelay = Math.min(delay * 2, cap); // site\n}");

    assertThat(exponent.events()).isEmpty();
    assertThat(doubling.events()).isEmpty();
    assertThat(doubling.unevaluated()).singleElement().asString().endsWith("--assume cap=VALUE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          d + (long) (Math.random() * 0.2 * d) => 0=120 ms
          d - spread => 0=100 ms
          spread + d => 0=199 ms
          (long) (d * (0.5 + Math.random())) => 0=150 ms
          """)
  void hasTheUpperEndOfAJitter(String result, String first) {
    Explained explained =
        Explained.members(
            root,
            "long delayMs(int attempt) {\nlong d = 100L << attempt; // site\n"
                + "long spread = (long) (d * random.nextDouble());\nreturn "
                + result
                + ";\n}");

    assertThat(explained.delays()).startsWith(first);
    assertThat(explained.unevaluated()).singleElement().asString().contains("is random");
  }

  @Test
  void givesNoUnitThatTheCodeDoesNot() {
    Explained explained =
        Explained.members(
            root,
            "long backoff(int attempt, int baseSeconds) {\nreturn 7 * (1L << attempt) + random.nextInt(50); // site\n}");

    assertThat(explained.delays()).startsWith("0=56", "1=63");
  }
}
