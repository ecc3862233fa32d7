package dev.retrycensus.proof;

import dev.failsafe.Execution;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class FailsafeTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> policies() throws IOException {
    return new Grid(
            root, "dev.failsafe.RetryPolicy", "java.time.Duration", "java.time.temporal.ChronoUnit")
        .ofBodies(
            RetryPolicy.class,
            FailsafeTest::run,
            """
            return RetryPolicy.builder()
                .withBackoff(<<1, 9, ChronoUnit.SECONDS|100, 900, ChronoUnit.MILLIS, 1.5|9, 9, ChronoUnit.SECONDS|Duration.ofSeconds(1), Duration.ofSeconds(20), 3>>)
                <<|.withJitter(0.25)|.withJitter(Duration.ofMillis(50))|.withDelay(Duration.ofSeconds(2))>>
                <<|.withMaxAttempts(0)|.withMaxRetries(0)|.withMaxAttempts(3).withMaxRetries(-1)|.withMaxAttempts(-1).withMaxRetries(6)|.withMaxAttempts(Integer.MAX_VALUE)>>
                .build();
            """,
            """
            return RetryPolicy.builder()
                <<|.withDelay(Duration.ofMillis(300))|.withDelay(100, 900, ChronoUnit.MILLIS)|.withDelay(Duration.ofSeconds(1)).withJitter(0.5)>>
                <<|.withMaxRetries(5)>>.build();
            """);
  }

  private static Trace run(RetryPolicy<?> policy) {
    Execution<?> execution = Execution.of(policy);
    return Trace.of(
        attempt -> {
          execution.recordException(new Failure());
          return execution.isComplete() ? Trace.STOP : execution.getDelay().toMillis();
        });
  }
}
