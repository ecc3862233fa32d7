package dev.retrycensus.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.curator.RetryPolicy;
import org.apache.curator.RetrySleeper;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class CuratorTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> policies() throws IOException {
    return new Grid(root, "org.apache.curator.retry.*")
        .ofBodies(
            RetryPolicy.class,
            CuratorTest::run,
            "return new ExponentialBackoffRetry(<<1|1000>>, <<-1|0|3|29|Integer.MAX_VALUE>><<|, 5000>>);",
            "return new BoundedExponentialBackoffRetry(100, <<50|9000>>, <<1|8|100>>);",
            "return new <<RetryNTimes(0, 50)|RetryNTimes(4, 50)|RetryOneTime(50)|RetryForever(50)>>;");
  }

  private static Trace run(RetryPolicy policy) {
    Trace trace = new Trace();
    RetrySleeper sleeper = (time, unit) -> trace.waited(unit.toMillis(time));
    boolean again = true;
    while (again) {
      again = trace.attempt() && policy.allowRetry(trace.attempts() - 1, 0, sleeper);
    }
    return trace;
  }
}
