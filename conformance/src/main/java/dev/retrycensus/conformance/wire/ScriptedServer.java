package dev.retrycensus.conformance.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.retrycensus.conformance.wire.RequestReader.Incoming;
import dev.retrycensus.model.Elapsed;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Plays one scenario on a port of its own, and records what arrives. It works on bare sockets,
 * because a server library would mend the very fields and silences that the scripts are about.
 */
final class ScriptedServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private final Scenario scenario;
  private final ServerSocket listener;
  private final long startNanos = System.nanoTime();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("wire server"));

  /** Ports are reused, and a client that was cut off may still call its old one. */
  private final String prefix = "/" + UUID.randomUUID() + "/";

  private final List<Attempt> attempts = new ArrayList<>();
  private final Set<Socket> connections = new HashSet<>();

  private ScriptedServer(Scenario scenario, ServerSocket listener) {
    this.scenario = scenario;
    this.listener = listener;
  }

  static ScriptedServer start(Scenario scenario) throws IOException {
    ScriptedServer server =
        new ScriptedServer(
            scenario, new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1})));
    server.threads.execute(server::accept);
    return server;
  }

  URI url() {
    return URI.create("http://" + HOST + ":" + listener.getLocalPort() + prefix + "call");
  }

  URI warmupUrl() {
    return url().resolve("warmup");
  }

  long startNanos() {
    return startNanos;
  }

  Duration now() {
    return Elapsed.between(startNanos, System.nanoTime());
  }

  synchronized List<Attempt> attempts() {
    return List.copyOf(attempts);
  }

  private void accept() {
    try {
      while (true) {
        admit(listener.accept());
      }
    } catch (IOException closed) {
      // The scenario is over.
    }
  }

  private synchronized void admit(Socket connection) throws IOException {
    if (listener.isClosed()) {
      connection.close();
      return;
    }
    connections.add(connection);
    threads.execute(() -> serve(connection));
  }

  private void serve(Socket connection) {
    try (connection) {
      connection.setTcpNoDelay(true);
      OutputStream out = connection.getOutputStream();
      RequestReader reader = new RequestReader(connection.getInputStream(), out);
      boolean reused = false;
      while (exchange(reader, out, reused)) {
        reused = true;
      }
    } catch (IOException gone) {
      // The client left, or sent no HTTP. Only requests that were read in full count.
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    } finally {
      synchronized (this) {
        connections.remove(connection);
      }
    }
  }

  /** Returns whether the connection stays open. */
  private boolean exchange(RequestReader reader, OutputStream out, boolean reused)
      throws IOException, InterruptedException {
    Incoming incoming = reader.read();
    String target = incoming.request().target();
    if (!target.contains(prefix)) {
      return answer(out, Reply.Answer.of(404, Instant.now()), false);
    }
    if (target.contains(prefix + "warmup")) {
      // Closed elsewhere, so that a warm-up does not turn every scenario into a reused one.
      boolean keepOpen = scenario.is(Scenario.Trait.REUSED) && !incoming.wantsClose();
      return answer(out, Reply.Answer.of(200, Instant.now()), keepOpen);
    }
    int index = record(incoming, reused);
    Reply reply = attempts().get(index).reply();
    if (reply instanceof Reply.Answer answer) {
      return answer(out, answer, !incoming.wantsClose());
    }
    if (reply instanceof Reply.Trickle trickle) {
      head(out, Reply.Answer.of(200, Instant.now()), trickle.bytes(), false);
      for (int sent = 1; sent <= trickle.bytes(); sent++) {
        NANOSECONDS.sleep(trickle.pause().toNanos());
        if (sent == trickle.bytes()) {
          recordOver(index);
        }
        out.write('.');
      }
    } else if (reply instanceof Reply.Silence silence) {
      if (silence.afterHead()) {
        head(out, Reply.Answer.of(200, Instant.now()), 1, false);
      }
      reader.awaitClose();
      recordOver(index);
    }
    return false;
  }

  private synchronized int record(Incoming incoming, boolean reused) {
    Duration at = now();
    Instant wall = Instant.now();
    Reply reply = scenario.reply(attempts.size(), wall);
    attempts.add(
        new Attempt(
            at, wall, reused, incoming.request(), incoming.bodyBytes(), reply, Optional.empty()));
    return attempts.size() - 1;
  }

  private synchronized void recordOver(int index) {
    attempts.set(index, attempts.get(index).overAt(now()));
  }

  private static boolean answer(OutputStream out, Reply.Answer answer, boolean keepOpen)
      throws IOException {
    head(out, answer, 0, keepOpen);
    return keepOpen;
  }

  private static void head(OutputStream out, Reply.Answer answer, int bodyBytes, boolean keepOpen)
      throws IOException {
    StringBuilder head = new StringBuilder("HTTP/1.1 " + answer.status() + " Scripted\r\n");
    answer
        .fields()
        .forEach(
            (name, values) -> values.forEach(value -> head.append(name + ": " + value + "\r\n")));
    if (answer.status() != 204) {
      head.append("Content-Length: " + bodyBytes + "\r\n");
    }
    head.append(keepOpen ? "\r\n" : "Connection: close\r\n\r\n");
    out.write(head.toString().getBytes(ISO_8859_1));
  }

  @Override
  public void close() throws IOException {
    synchronized (this) {
      threads.shutdownNow();
      listener.close();
      for (Socket connection : connections) {
        connection.close();
      }
    }
    try {
      // The port stays bound until the thread that accepts on it has woken up.
      threads.awaitTermination(1, TimeUnit.SECONDS);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
