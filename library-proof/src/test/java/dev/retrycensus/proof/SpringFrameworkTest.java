package dev.retrycensus.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.util.backoff.BackOff;
import org.springframework.util.backoff.BackOffExecution;

class SpringFrameworkTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> backOffs() throws IOException {
    return new Grid(
            root,
            "org.springframework.util.backoff.*",
            "org.springframework.kafka.support.ExponentialBackOffWithMaxRetries")
        .ofBodies(
            BackOff.class,
            SpringFrameworkTest::run,
            """
            ExponentialBackOff backOff = new ExponentialBackOff(<<|100, 2|100, 0.5>>);
            <<|backOff.setMaxInterval(50);|backOff.setMaxInterval(Long.MAX_VALUE);>>
            <<|backOff.setMaxAttempts(0);|backOff.setMaxAttempts(5);|backOff.setMaxElapsedTime(1500);|backOff.setMaxElapsedTime(0);>>
            return backOff;
            """,
            """
            ExponentialBackOff backOff = new ExponentialBackOffWithMaxRetries(<<0|6>>);
            <<|backOff.setInitialInterval(100);>><<|backOff.setMultiplier(3);>><<|backOff.setMaxInterval(4000);>>
            return backOff;
            """,
            "return new FixedBackOff(<<|70|70, 0|70, 4|70, FixedBackOff.UNLIMITED_ATTEMPTS>>);");
  }

  @TestFactory
  Stream<DynamicTest> policies() throws IOException {
    return new Grid(root, "java.time.Duration", "org.springframework.core.retry.RetryPolicy")
        .ofBodies(
            RetryPolicy.class,
            policy -> run(policy.getBackOff()),
            """
            return RetryPolicy.builder()<<|.delay(Duration.ofMillis(200))>>.multiplier(<<2|1.5>>)
                <<|.maxDelay(Duration.ofSeconds(3))|.maxDelay(Duration.ZERO)>>
                <<|.jitter(Duration.ofMillis(50))>>
                <<|.maxRetries(0)|.maxRetries(7)|.maxRetries(-1)|.maxRetries(Long.MAX_VALUE)>>.build();
            """,
            "return RetryPolicy.<<withDefaults()|withMaxRetries(5)|builder().delay(Duration.ofMillis(70)).build()>>;");
  }

  private static Trace run(BackOff backOff) {
    BackOffExecution execution = backOff.start();
    return Trace.of(attempt -> execution.nextBackOff());
  }
}
