package dev.retrycensus.proof;

import com.linecorp.armeria.client.retry.Backoff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ArmeriaTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> backoffs() throws IOException {
    return new Grid(root, "com.linecorp.armeria.client.retry.Backoff")
        .ofBodies(
            Backoff.class,
            backoff -> Trace.of(backoff::nextDelayMillis),
            """
            return Backoff.<<exponential(100, 900)|exponential(100, 9000, 1.5)|exponential(900, 100)|fibonacci(100, 2000)>>
                <<|.withJitter(0.2)|.withJitter(-0.5, 0.0)>>.withMaxAttempts(<<0|1|4|12|Integer.MAX_VALUE>>);
            """,
            """
            return Backoff.builderFor<<Exponential|Fibonacci>>()<<|.initialDelayMillis(50)>>
                <<|.maxDelayMillis(700)>><<|.jitter(0.0, 0.3)>>.maxAttempts(9).build();
            """,
            "return Backoff.<<fixed(70)|withoutDelay()|random(100, 900)>>.withMaxAttempts(4);",
            "return Backoff.ofDefault().withMaxAttempts(<<3|10>>);");
  }
}
