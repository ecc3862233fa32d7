package dev.retrycensus.conformance.trace;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * The trace kit as JUnit 5 dynamic tests: one for each reference trace, and one for the random
 * ones. This class alone needs JUnit on the class path.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; followsTheModel() {
 *   return TraceTests.of(TraceModel.RETRY_AFTER, new MyAdapter());
 * }
 * </pre>
 */
public final class TraceTests {
  private TraceTests() {}

  /** Returns the tests for a model, with the default seed and number of traces. */
  public static Stream<DynamicTest> of(TraceModel model, TraceImplementation implementation) {
    return of(TraceKit.of(model), implementation);
  }

  /** Returns the tests for a kit with another seed or number of traces. */
  public static Stream<DynamicTest> of(TraceKit kit, TraceImplementation implementation) {
    Judge judge = new Judge(kit.model(), Subject.of(implementation));
    List<DynamicTest> tests = new ArrayList<>();
    for (ReferenceTrace reference : ReferenceTrace.of(kit.model())) {
      tests.add(
          dynamicTest(reference.name(), () -> judge.check(reference).ifPresent(TraceTests::fail)));
    }
    if (kit.randomTraces() > 0) {
      tests.add(
          dynamicTest(
              kit.randomTraces() + " random traces of seed " + kit.seed(),
              () -> judge.checkRandom(kit.seed(), kit.randomTraces()).ifPresent(TraceTests::fail)));
    }
    return tests.stream();
  }

  private static void fail(TraceVerdict verdict) {
    throw new AssertionError(verdict.report());
  }
}
