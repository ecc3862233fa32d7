package dev.retrycensus.conformance.wire;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * The wire kit as JUnit 5 dynamic tests, one for each scenario. The scenarios run side by side
 * before a method here returns. This class alone needs JUnit on the class path.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; obeysRetryAfter() throws Exception {
 *   return WireTests.of(url -&gt; client.get(url));
 * }
 * </pre>
 *
 * <p>A test fails on {@code fail}, and on {@code inconclusive} unless the machine was overloaded or
 * a slow play did not recur. Every other verdict but {@code pass} aborts it. A last test fails if
 * no scenario passed.
 */
public final class WireTests {
  private WireTests() {}

  /** Returns the tests for a client that sends GET, with nothing declared about it. */
  public static Stream<DynamicTest> of(WireClient client) throws IOException, InterruptedException {
    return of(WireKit.builder().build(), client);
  }

  /** Returns the tests for a client under a kit's settings. */
  public static Stream<DynamicTest> of(WireKit kit, WireClient client)
      throws IOException, InterruptedException {
    return of(kit.judge(client));
  }

  /** Returns the tests for a report, from whichever kind of client. */
  public static Stream<DynamicTest> of(WireReport report) {
    DynamicTest last =
        dynamicTest(
            "some scenario passed",
            () -> {
              if (report.nonePassed()) {
                throw new AssertionError(report.text());
              }
            });
    return Stream.concat(
        report.results().stream()
            .map(result -> dynamicTest(result.name(), () -> check(result, report))),
        Stream.of(last));
  }

  private static void check(ScenarioResult result, WireReport report) {
    boolean wrong =
        result.verdict() == Verdict.FAIL
            || (result.verdict() == Verdict.INCONCLUSIVE && !result.disturbed());
    if (wrong && report.counts(result)) {
      throw new AssertionError(result.toString());
    }
    assumeTrue(result.verdict() == Verdict.PASS, result::toString);
  }
}
