package dev.retrycensus.conformance.wire;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.retrycensus.conformance.wire.Ending.Kind;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Java code that runs on a thread of its own for each call.
 *
 * @param gaveUpOn the unchecked exceptions that are declared to mean giving up
 */
record JavaSubject(KeyedWireClient client, List<Class<? extends RuntimeException>> gaveUpOn)
    implements Subject {
  @Override
  public boolean warmsUp() {
    return true;
  }

  @Override
  public Call start(Scenario scenario, URI url, URI warmup, Optional<String> key) {
    FutureTask<String> task =
        new FutureTask<>(
            () -> {
              client.call(warmup, Optional.empty());
              return Objects.toString(client.call(url, key), "");
            });
    Daemons.named("wire client " + scenario.name()).newThread(task).start();
    return new Call() {
      @Override
      public boolean await(Duration patience) throws InterruptedException {
        return outcome(task, patience).kind() != Kind.CUT_OFF;
      }

      @Override
      public Ending ending(boolean unanswered) throws InterruptedException {
        return outcome(task, Duration.ZERO);
      }

      @Override
      public void close() {
        task.cancel(true);
      }
    };
  }

  private Ending outcome(Future<String> task, Duration patience) throws InterruptedException {
    try {
      return new Ending(Kind.RETURNED, Text.quote(task.get(patience.toNanos(), NANOSECONDS)));
    } catch (TimeoutException running) {
      return new Ending(Kind.CUT_OFF, "");
    } catch (ExecutionException e) {
      Throwable thrown = requireNonNull(e.getCause());
      return new Ending(kindOf(thrown), Text.quote(thrown.toString()));
    }
  }

  Kind kindOf(Throwable thrown) {
    boolean checked = thrown instanceof Exception && !(thrown instanceof RuntimeException);
    return checked
            || thrown instanceof UncheckedIOException
            || gaveUpOn.stream().anyMatch(type -> type.isInstance(thrown))
        ? Kind.GAVE_UP
        : Kind.CRASHED;
  }
}
