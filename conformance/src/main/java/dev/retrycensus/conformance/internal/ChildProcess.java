package dev.retrycensus.conformance.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A command under test, run without a shell. Closing it ends the command and whatever that started;
 * so does the end of this JVM, Ctrl-C included.
 */
public final class ChildProcess implements AutoCloseable {
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(2);

  /** A process may fork between being listed and being ended, so the list is taken again. */
  private static final int MAX_SWEEPS = 20;

  /** Also the lock that keeps a start from slipping past the shutdown hook. */
  private static final Set<ChildProcess> running = new HashSet<>();

  private static volatile boolean shuttingDown;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(ChildProcess::closeAll, "end child processes"));
  }

  private final Process process;
  private final OutputTail errors;

  private ChildProcess(Process process) {
    this.process = process;
    this.errors = OutputTail.of(process.getErrorStream());
  }

  /**
   * Starts a command. The caller must read {@link #output()}, if only through an {@link
   * OutputTail}.
   *
   * @param environment variables to set on top of this process's own
   * @throws IOException if the command cannot be started
   */
  public static ChildProcess start(
      List<String> command, Path directory, Map<String, String> environment) throws IOException {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("the command is empty");
    }
    ProcessBuilder builder =
        new ProcessBuilder(UnixSession.inNewSession(command, directory))
            .directory(directory.toFile());
    builder.environment().putAll(environment);
    synchronized (running) {
      if (shuttingDown) {
        throw new IOException("the JVM is shutting down");
      }
      ChildProcess child = new ChildProcess(builder.start());
      running.add(child);
      return child;
    }
  }

  /** Returns the command's standard input. */
  public OutputStream input() {
    return process.getOutputStream();
  }

  /** Returns the command's standard output. */
  public InputStream output() {
    return process.getInputStream();
  }

  /** Returns the end of what the command wrote to standard error. Best asked after closing. */
  public String errorTail() {
    return errors.text();
  }

  /**
   * Returns the exit code, or empty if the command is still running after this long.
   *
   * @throws InterruptedException also if the JVM is ending: that ends the command too, and must not
   *     be reported as its crash
   */
  public OptionalInt awaitExit(Duration patience) throws InterruptedException {
    boolean exited = process.waitFor(NANOSECONDS.convert(patience), NANOSECONDS);
    if (shuttingDown) {
      throw new InterruptedException("the JVM is shutting down");
    }
    return exited ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
  }

  @Override
  public synchronized void close() {
    synchronized (running) {
      if (!running.contains(this)) {
        return;
      }
    }
    // Listed before the command ends, since its children then get another parent.
    List<ProcessHandle> family = process.isAlive() ? process.descendants().toList() : List.of();
    // Through the handle: Process.destroy would close the streams, and lose what is unread.
    process.toHandle().destroyForcibly();
    family.forEach(ProcessHandle::destroyForcibly);
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      List<ProcessHandle> left = UnixSession.followersOf(process.toHandle());
      if (left.isEmpty()) {
        break;
      }
      left.forEach(ProcessHandle::destroyForcibly);
    }
    try {
      process.waitFor(TIME_TO_DIE.toNanos(), NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (running) {
      running.remove(this);
    }
  }

  private static void closeAll() {
    List<ChildProcess> children;
    synchronized (running) {
      shuttingDown = true;
      children = List.copyOf(running);
    }
    children.forEach(ChildProcess::close);
  }
}
