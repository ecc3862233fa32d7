package dev.retrycensus.conformance.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.retrycensus.conformance.internal.ChildProcess;
import dev.retrycensus.conformance.trace.TraceVerdict.Kind;
import dev.retrycensus.model.Elapsed;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;

/** A command that is started once, and then answers one line with one line. */
final class CommandSubject implements Subject, AutoCloseable {
  private static final int MAX_LINE_BYTES = 65_536;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);

  private final ChildProcess child;
  private final Duration timeout;

  /** Reads and writes on a pipe cannot time out, so another thread makes them. */
  private final ExecutorService pipes =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(task, "trace pipes");
            thread.setDaemon(true);
            return thread;
          });

  CommandSubject(ChildProcess child, Duration timeout) {
    this.child = child;
    this.timeout = timeout;
  }

  @Override
  public String ask(List<Event> trace) throws NoAnswer, InterruptedException {
    Future<Optional<String>> reply = pipes.submit(() -> exchange(Json.writeTrace(trace)));
    long asked = System.nanoTime();
    // Polled, since the output of a command that died stays open while one of its children lives.
    while (true) {
      boolean exited = child.awaitExit(Duration.ZERO).isPresent();
      try {
        Optional<String> line = reply.get((exited ? TIME_TO_EXIT : POLL).toMillis(), MILLISECONDS);
        if (line.isEmpty()) {
          throw crashed();
        }
        return line.get();
      } catch (ExecutionException e) {
        throw e.getCause() instanceof NoAnswer garbled ? garbled : crashed();
      } catch (TimeoutException e) {
        if (exited) {
          throw crashed();
        }
        if (Elapsed.between(asked, System.nanoTime()).compareTo(timeout) > 0) {
          throw new NoAnswer(
              Kind.HUNG,
              "gave no answer within "
                  + seconds(timeout)
                  + " s; it must end each answer with a newline and flush it");
        }
      }
    }
  }

  /** Closes the command's input, so that one that has done nothing wrong can end by itself. */
  void dismiss() throws InterruptedException {
    try {
      child.input().close();
      child.awaitExit(TIME_TO_EXIT);
    } catch (IOException alreadyGone) {
      // It answered everything that it was asked.
    }
  }

  /** Returns the next line of output, or empty at its end. */
  private Optional<String> exchange(String question) throws IOException, NoAnswer {
    try {
      child.input().write((question + "\n").getBytes(UTF_8));
      child.input().flush();
    } catch (IOException notListening) {
      // What it printed before it stopped reading says more than a broken pipe does.
    }
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    InputStream output = child.output();
    for (int next = output.read(); next != '\n'; next = output.read()) {
      if (next < 0) {
        return line.size() == 0 ? Optional.empty() : Optional.of(line.toString(UTF_8));
      }
      if (line.size() == MAX_LINE_BYTES) {
        throw new NoAnswer(
            Kind.GARBLED, "printed over " + MAX_LINE_BYTES + " bytes with no newline");
      }
      line.write(next);
    }
    return Optional.of(line.toString(UTF_8));
  }

  private NoAnswer crashed() throws InterruptedException {
    OptionalInt exit = child.awaitExit(TIME_TO_EXIT);
    String how = exit.isPresent() ? "exited with code " + exit.getAsInt() : "closed its output";
    return new NoAnswer(Kind.CRASHED, how + " before it answered");
  }

  private static String seconds(Duration duration) {
    return BigDecimal.valueOf(duration.toMillis(), 3).stripTrailingZeros().toPlainString();
  }

  @Override
  public void close() {
    child.close();
    pipes.shutdownNow();
  }
}
