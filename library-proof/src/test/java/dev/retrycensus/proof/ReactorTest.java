package dev.retrycensus.proof;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.util.retry.RetryBackoffSpec;

class ReactorTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> specs() throws IOException {
    Grid.nameReleases(root);
    return new Grid(root, "java.time.Duration", "reactor.util.retry.Retry")
        .ofBodies(
            RetryBackoffSpec.class,
            ReactorTest::run,
            """
            return Retry.backoff(<<0|3|8>>, Duration.ofSeconds(1))
                <<|.maxBackoff(Duration.ofSeconds(4))|.maxBackoff(Duration.ofSeconds(1))>>
                <<|.jitter(0.0)|.jitter(0.2)>><<|.multiplier(1.5)|.maxAttempts(5)>>;
            """,
            "return Retry.fixedDelay(<<0|4>>, Duration.ofSeconds(1))<<|.maxBackoff(Duration.ofSeconds(3))>>;",
            """
            return Retry.backoff(<<Long|Integer>>.MAX_VALUE, Duration.ofMillis(4))
                <<|.maxBackoff(Duration.ofSeconds(30))>>;
            """);
  }

  private static Trace run(RetryBackoffSpec spec) {
    Trace trace = new Trace();
    Queue<Runnable> due = new ArrayDeque<>();
    Mono.defer(() -> trace.attempt() ? Mono.error(new Failure()) : Mono.empty())
        .retryWhen(spec.scheduler(new Recording(trace, due)))
        .onErrorComplete()
        .subscribe();
    while (!due.isEmpty()) {
      due.remove().run();
    }
    return trace;
  }

  private record Recording(Trace trace, Queue<Runnable> due) implements Scheduler {
    @Override
    public Disposable schedule(Runnable task, long delay, TimeUnit unit) {
      trace.waited(unit.toMillis(delay));
      return schedule(task);
    }

    @Override
    public Disposable schedule(Runnable task) {
      due.add(task);
      return Disposables.single();
    }

    @Override
    public Worker createWorker() {
      throw new UnsupportedOperationException("a delay needs no worker");
    }
  }
}
