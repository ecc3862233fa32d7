package dev.retrycensus.checker.java.detect.growth;

import dev.retrycensus.checker.discovery.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Delays that are made from the delay before. */
class RecurrenceTest {
  @TempDir Path root;

  @Test
  void aCompoundAssignmentToADelayLikeName() {
    new Sources(root)
        .members(
            """
            long nextBackOffMs, retry_delay, WAIT_TIME, total, pollInterval;
            void a(double factor) {
              nextBackOffMs *= 2; // site: compound
              this.retry_delay <<= 1; // site: compound
              WAIT_TIME *= factor; // site: compound
              pollInterval *= 1.5; // site: compound
              total *= 2; // aside: no-wait
            }
            """)
        .assertAsMarked();
  }

  @Test
  void neutralNamesDoNotHideAFlowIntoAWait() {
    new Sources(root)
        .members(
            """
            long x = 1;
            void local() throws Exception {
              for (long v = 1; !done(); v *= 2) { // site: compound
                Thread.sleep(v);
              }
            }
            void throughATemporary(long cap) {
              long v = 1;
              while (!done()) {
                LockSupport.parkNanos(v);
                long w = v * 2; // site: self-multiply
                v = w > cap ? cap : w;
              }
            }
            void grow() {
              x = Math.min(x * 2, 60_000); // site: self-multiply
            }
            void use(ScheduledExecutorService pool) {
              pool.schedule(this::grow, x, TimeUnit.MILLISECONDS);
            }
            void viaHelper() {
              long v = 1;
              while (!done()) {
                rest(v);
                v = 3 * v / 2; // site: self-multiply
              }
            }
            private void rest(long q) {
              synchronized (this) {
                wait(q);
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void throughAtomicsLambdasStreamsAndArguments() {
    new Sources(root)
        .members(
            """
            final AtomicLong a = new AtomicLong(1), b = new AtomicLong(1);
            final Map<String, Long> c = new HashMap<>();
            void atomic() throws Exception {
              a.set(Math.min(a.get() * 2, 900)); // site: self-multiply
              Thread.sleep(a.get());
            }
            void lambda() throws Exception {
              Thread.sleep(b.getAndUpdate(v -> Math.min(v * 2, 900))); // site: self-multiply
            }
            void perKey(String key) throws Exception {
              Thread.sleep(c.merge(key, 1L, (old, one) -> old * 2)); // site: self-multiply
            }
            void stream() {
              Stream.iterate(1L, v -> v * 2).limit(5).forEach(Job::sleep); // site: self-multiply
            }
            void recursive(long v) throws Exception {
              Thread.sleep(v);
              recursive(v * 2); // site: self-multiply
            }
            void rescheduled(long v) {
              pool.schedule(() -> rescheduled(v * 2), v, SECONDS); // site: self-multiply
            }
            void future(long v) {
              runAsync(() -> future(v << 1), delayedExecutor(v, SECONDS)); // site: self-multiply
            }
            """)
        .assertAsMarked();
  }

  @Test
  void durationsAndCheckedArithmetic() {
    new Sources(root)
        .members(
            """
            void a(Duration d) throws Exception {
              while (!done()) {
                Thread.sleep(d.toMillis());
                d = d.multipliedBy(2); // site: self-multiply
              }
            }
            void b(Duration d) throws Exception {
              while (!done()) {
                Thread.sleep(d);
                d = d.plus(d); // site: additive
              }
            }
            void c(long v) throws Exception {
              while (!done()) {
                Thread.sleep(v);
                v = Math.multiplyExact(v, 2); // site: self-multiply
              }
            }
            void d(long v) throws Exception {
              while (!done()) {
                Thread.sleep(v);
                v = LongMath.saturatedMultiply(v, 2); // site: self-multiply
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void oneStepOfARecurrenceThatClosesElsewhere() {
    new Sources(root)
        .members(
            """
            long nextDelay(long current) {
              return Math.min(current * 2, 30_000); // site: self-multiply
            }
            long stored(Task task) {
              long pause = task.load();
              pause = Math.min(pause * 2, 30_000); // site: self-multiply
              return pause;
            }
            void fail(Task task) {
              task.setRetryDelay(task.getRetryDelay() * 2); // site: self-multiply
            }
            void divided(long timeout) {
              while (!done()) timeout = timeout / 2 * 3; // site: self-multiply
            }
            void decorrelated() throws Exception {
              long v = 100;
              while (!done()) {
                v = Math.min(900, random.nextLong(100, v * 3)); // site: self-multiply
                Thread.sleep(v);
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void additiveAndFibonacciSteps() {
    new Sources(root)
        .members(
            """
            void a() throws Exception {
              long v = 0;
              while (!done()) {
                v += 500; // site: additive
                Thread.sleep(v);
              }
            }
            void fibonacci() throws Exception {
              long p = 1, q = 1;
              while (!done()) {
                Thread.sleep(p);
                long r = p + q; // site: additive
                p = q;
                q = r;
              }
            }
            int delaySeconds;
            void b() {
              delaySeconds++; // site: additive
              log.info("then " + delaySeconds++); // site: additive
            }
            """)
        .assertAsMarked();
  }

  @Test
  void conversionsJitterTalliesAndFixedRatesAreNone() {
    new Sources(root)
        .members(
            """
            void converts(long delay) throws Exception {
              delay *= 1000; // aside: unit-conversion
              Thread.sleep(delay);
            }
            void jitters(long delay) throws Exception {
              delay *= 0.5 + Math.random(); // aside: jitter
              Thread.sleep(delay);
            }
            void shrinks(long delay) throws Exception {
              while (!done()) {
                delay *= 0.5; // aside: shrinks
                Thread.sleep(delay);
              }
            }
            void ticks(long period) throws Exception {
              long next = System.nanoTime();
              while (true) {
                next += period; // aside: fixed-rate
                LockSupport.parkNanos(next - System.nanoTime());
              }
            }
            void tallies(long delay) throws Exception {
              long spent = 0;
              while (spent < 9000) {
                Thread.sleep(delay);
                spent += delay;
              }
            }
            void fixed(long delay) throws Exception {
              while (!done()) {
                Thread.sleep(delay * 2);
              }
            }
            void buffer(int capacity, int wanted) {
              while (capacity < wanted) {
                capacity = capacity * 2; // aside: no-wait
              }
            }
            """)
        .assertAsMarked();
  }
}
