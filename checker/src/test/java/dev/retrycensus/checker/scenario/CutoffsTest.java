package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Explained;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** At each of a run's limits a figure is right. One past it, it is unknown, and says why. */
class CutoffsTest {
  @TempDir Path root;

  /**
   * @param tree for a size, the files of an {@link Example} with one marked site
   * @param expected for a size, the figure that Java gives
   */
  record Limit(
      int most,
      String reason,
      String figure,
      IntToLongFunction expected,
      IntFunction<String> tree) {
    JsonNode schedule(Path root, int size) {
      Project project = new Project(root);
      String site = new Example(reason, tree.apply(size)).writeTo(project).get(0).site();
      return Explained.site(project, site).json().path("schedule");
    }

    @Override
    public String toString() {
      return reason;
    }
  }

  static Stream<Limit> limits() {
    return Stream.concat(ofValues(), ofRounds());
  }

  private static Stream<Limit> ofValues() {
    return Stream.of(
        new Limit(
            12,
            "more than 12 callers",
            "attempts",
            n -> 4,
            n ->
                retry(
                    "m0(int most)",
                    "most",
                    "10",
                    each(n - 1, "void m@(int most) { m#(most); }")
                        + "void start() { m"
                        + (n - 1)
                        + "(4); }")),
        new Limit(
            100,
            "more than 100 callers",
            "attempts",
            n -> n + 1,
            n -> retry("send(int most)", "most", "10", each(n, "void c#() { send(@ + 1); }"))),
        new Limit(
            128,
            "more than 128 places",
            "attempts",
            n -> 3,
            n ->
                retry(
                    "send(int most)",
                    "most",
                    "10",
                    "void one(int most) { send(most); } void two(int most) { send(most); }"
                        + each(64, "void a#() { one(2); }")
                        + each(n - 64, "void b#() { two(3); }"))),
        new Limit(
            48,
            "more than 48 places",
            "attempts",
            n -> n,
            n ->
                retry(
                    "send()",
                    "most",
                    "10",
                    "final int most; A(int most) { this.most = most; }"
                        + each(n, "static A a#() { return new A(@); }"))),
        new Limit(
            8,
            "more than 8 implementations",
            "longestWaitMs",
            n -> n,
            n ->
                retry("send(Pace pace)", "3", "pace.millis()", "")
                    + "abstract class Pace { abstract long millis(); }"
                    + each(n, "class P# extends Pace { long millis() { return @; } }")),
        new Limit(
            200,
            "more than 200 subtypes",
            "longestWaitMs",
            n -> 7,
            n ->
                retry("send(Pace pace)", "3", "pace.millis()", "")
                    + "class Pace { long millis() { return 7; } }"
                    + each(n, "class P# extends Pace {}")),
        new Limit(
            60,
            "more than 60 files",
            "attempts",
            n -> 3,
            n ->
                retry("deliver(int most)", "most", "10", "")
                    + each(n - 1, "--- C#.java\nclass C# { void go(A a) { a.deliver(3); } }")),
        new Limit(
            10_000,
            "more than 10000 items",
            "longestWaitMs",
            n -> n,
            n -> retry("send()", "3", "new long[" + n + "].length", "")),
        new Limit(
            2_000,
            "more than 2000 times",
            "longestWaitMs",
            n -> n,
            n ->
                retry(
                    "send()",
                    "3",
                    "MILLIS",
                    "static final long MILLIS = count(); static long count() { long sum = 0; do { sum++; } while (sum < "
                        + n
                        + "); return sum; }")),
        new Limit(
            100,
            "more than 100 deep",
            "longestWaitMs",
            n -> n,
            n ->
                retry(
                    "send()",
                    "2",
                    "depth(" + n + ")",
                    "long depth(int n) { return n == 1 ? 1 : 1 + depth(n - 1); }")),
        new Limit(
            80,
            "more than 80 fields",
            "longestWaitMs",
            n -> n,
            n ->
                retry(
                    "send()",
                    "3",
                    each(n, "F# +").replace('\n', ' ') + " 0",
                    each(n, "static final int F# = 1;"))));
  }

  private static Stream<Limit> ofRounds() {
    return Stream.of(
        new Limit(
            1_200,
            "more than 1200 times",
            "attempts",
            n -> n - 1,
            n ->
                retry(
                    "send()",
                    Integer.toString(n - 1),
                    "pause(attempt)",
                    "long pause(int n) { return n % 7; }")),
        new Limit(
            40,
            "more than 40 methods",
            "longestWaitMs",
            n -> 5,
            n ->
                retry(
                    "send()",
                    "3",
                    "m0()",
                    each(n - 2, "long m#() { return m@(); }")
                        + "long m"
                        + (n - 2)
                        + "() { return 5; }")),
        new Limit(
            32,
            "more than 32 ways",
            "longestWaitMs",
            n -> n + 1,
            n ->
                "class A { void send() throws Exception {\n"
                    + "for (int attempt = 0; attempt < 3; attempt++) { // site marked=yes\n"
                    + "long pause; try { server.send(); return; }"
                    + each(n + 1, "catch (E# e) { pause = @; }")
                    + "Thread.sleep(pause); } } }"),
        new Limit(
            12,
            "more than 12 places",
            "attempts",
            n -> 3,
            n ->
                "class A { static long backoffMillis(int attempt) {\n"
                    + "return 100L << attempt; // site marked=yes\n}"
                    + each(n, "void send#() throws Exception { RETRY(3; backoffMillis(attempt)); }")
                    + "}"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("limits")
  void atTheLimitTheFigureIsRight(Limit limit) {
    JsonNode schedule = limit.schedule(root, limit.most());

    assertThat(schedule.path(limit.figure()).asText())
        .as("lacks %s", schedule.path("lacks"))
        .isEqualTo(Long.toString(limit.expected().applyAsLong(limit.most())));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("limits")
  void pastTheLimitItIsUnknownWithAReasonAndAPlace(Limit limit) {
    JsonNode schedule = limit.schedule(root, limit.most() + 1);

    assertThat(schedule.path(limit.figure()).asText()).isEqualTo("null");
    assertThat(schedule.path("lacks").toString())
        .containsPattern(limit.reason() + "[^(]*\\(\\w+\\.java:\\d+\\)");
  }

  private static String retry(String method, String attempts, String millis, String members) {
    return "class A { void %s throws Exception {\nRETRY(%s; %s); // site marked=yes\n}\n%s }\n"
        .formatted(method, attempts, millis, members);
  }

  /** A line for each number from 0, which stands for {@code #}; {@code @} is the next. */
  private static String each(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> format.replace("#", "" + i).replace("@", "" + (i + 1)) + "\n")
        .collect(Collectors.joining());
  }
}
