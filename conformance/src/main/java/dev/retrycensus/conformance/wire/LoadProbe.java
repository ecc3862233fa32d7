package dev.retrycensus.conformance.wire;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.retrycensus.conformance.wire.Recording.Lag;
import dev.retrycensus.model.Elapsed;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Measures how long the machine keeps a thread from running. It works between its naps, because
 * schedulers favour a thread that only sleeps, and such a one would not notice a busy processor.
 */
final class LoadProbe implements AutoCloseable {
  private static final long NAP_NANOS = 95_000_000;
  private static final long WORK_NANOS = 10_000_000;

  /** An idle machine's timers are this imprecise. */
  private static final long NOISE_NANOS = 2_000_000;

  /** Runs that overlap share one probe, or the probes would be the load. */
  private static @Nullable LoadProbe shared;

  private static int users;

  private record Round(long startNanos, long endNanos, long lostNanos) {}

  private final ThreadMXBean processor = ManagementFactory.getThreadMXBean();
  private final Thread thread = Daemons.named("wire load probe").newThread(this::measure);
  private final List<Round> delayed = new ArrayList<>();
  private long measuredUntil = System.nanoTime();

  private LoadProbe() {}

  static LoadProbe open() {
    synchronized (LoadProbe.class) {
      if (shared == null) {
        shared = new LoadProbe();
        shared.thread.start();
      }
      users++;
      return shared;
    }
  }

  /** Returns the lags from a reading of {@link System#nanoTime} until now, timed from it. */
  synchronized List<Lag> lagsSince(long originNanos) throws InterruptedException {
    // The round in progress may be the one that holds a long stall.
    long now = System.nanoTime();
    while (measuredUntil - now < 0) {
      wait();
    }
    return delayed.stream()
        .filter(round -> round.endNanos() - originNanos > 0)
        .map(
            round ->
                new Lag(
                    Elapsed.between(originNanos, round.startNanos()),
                    Elapsed.between(originNanos, round.endNanos()),
                    Duration.ofNanos(round.lostNanos())))
        .toList();
  }

  private void measure() {
    try {
      while (true) {
        NANOSECONDS.sleep(NAP_NANOS);
        endRound(work());
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the processor time that it used: none on a JVM that cannot tell. */
  private long work() {
    if (!processor.isCurrentThreadCpuTimeSupported() || !processor.isThreadCpuTimeEnabled()) {
      return 0;
    }
    long start = processor.getCurrentThreadCpuTime();
    long used = 0;
    while (used < WORK_NANOS) {
      used = processor.getCurrentThreadCpuTime() - start;
    }
    return used;
  }

  private synchronized void endRound(long workedNanos) {
    long now = System.nanoTime();
    long lost = now - measuredUntil - NAP_NANOS - workedNanos;
    if (lost > NOISE_NANOS) {
      delayed.add(new Round(measuredUntil, now, lost));
    }
    measuredUntil = now;
    notifyAll();
  }

  @Override
  public void close() {
    synchronized (LoadProbe.class) {
      if (--users == 0) {
        thread.interrupt();
        shared = null;
      }
    }
  }
}
