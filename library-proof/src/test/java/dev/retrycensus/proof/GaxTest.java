package dev.retrycensus.proof;

import com.google.api.core.ApiClock;
import com.google.api.gax.retrying.ExponentialRetryAlgorithm;
import com.google.api.gax.retrying.RetrySettings;
import com.google.api.gax.retrying.TimedAttemptSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class GaxTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> settings() throws IOException {
    String start =
        """
        return RetrySettings.newBuilder().setInitialRetryDelayDuration(Duration.ofSeconds(1))
            .setRetryDelayMultiplier(<<2.0|1.3>>)
            <<|.setMaxRetryDelayDuration(Duration.ofSeconds(5))>>
        """;
    return new Grid(root, "com.google.api.gax.retrying.RetrySettings", "java.time.Duration")
        .ofBodies(
            RetrySettings.class,
            GaxTest::run,
            start
                + """
                .setJittered(false)<<|.setMaxAttempts(0)|.setMaxAttempts(5)|.setMaxAttempts(-1)>>
                <<|.setTotalTimeoutDuration(Duration.ZERO)|.setTotalTimeoutDuration(Duration.ofSeconds(7))|.setLogicalTimeout(Duration.ofSeconds(60))>>
                .build();
                """,
            start + ".setMaxAttempts(<<1|6|Integer.MAX_VALUE>>).build();");
  }

  private static Trace run(RetrySettings settings) {
    VirtualClock clock = new VirtualClock();
    ExponentialRetryAlgorithm algorithm = new ExponentialRetryAlgorithm(settings, clock);
    Trace trace = new Trace();
    TimedAttemptSettings next = algorithm.createNextAttempt(algorithm.createFirstAttempt());
    while (trace.attempt() && algorithm.shouldRetry(next)) {
      long millis = next.getRandomizedRetryDelayDuration().toMillis();
      trace.waited(millis);
      clock.millis += millis;
      next = algorithm.createNextAttempt(next);
    }
    return trace;
  }

  private static final class VirtualClock implements ApiClock {
    private long millis;

    @Override
    public long nanoTime() {
      return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    @Override
    public long millisTime() {
      return millis;
    }
  }
}
