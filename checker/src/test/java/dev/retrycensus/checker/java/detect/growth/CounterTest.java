package dev.retrycensus.checker.java.detect.growth;

import dev.retrycensus.checker.discovery.Sources;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Delays that are made from a count of attempts. */
class CounterTest {
  @TempDir Path root;

  @Test
  void theIndexSeesEverySpellingOfAStep() {
    new Sources(root)
        .members(
            """
            void atomic(AtomicInteger k) throws Exception {
              k.incrementAndGet();
              SECONDS.sleep(k.get()); // site: linear
            }
            void added(AtomicLong k) throws Exception {
              k.addAndGet(1);
              SECONDS.sleep(k.get()); // site: linear
            }
            void assigned(long k) throws Exception {
              k = k + 1L;
              SECONDS.sleep(k); // site: linear
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aMapOfPointsInTimeIsNoTableOfDelays() {
    new Sources(root)
        .members(
            """
            Map<Integer, Instant> lastBackoffs;
            Map<Integer, Duration> backoffs;
            void look(int attempt) {
              use(lastBackoffs.get(attempt));
              use(backoffs.get(attempt)); // site: table
            }
            """)
        .assertAsMarked();
  }

  @Test
  void linearAndPolynomial() {
    new Sources(root)
        .members(
            """
            void named(long base, int attempt) throws Exception {
              Thread.sleep(base * attempt); // site: linear
            }
            void neutral() throws Exception {
              for (int i = 0; i < 5; i++) {
                Thread.sleep(100L * (i + 1)); // site: linear
                Thread.sleep(i * i * 100L); // site: polynomial
                SECONDS.sleep(i); // site: linear
              }
            }
            int k;
            void clamped() {
              pool.schedule(task, Math.min(k + 1, 50) * 100L, MILLISECONDS); // site: linear
              k++;
            }
            Duration backoff(int failures) {
              return Duration.ofSeconds(5).multipliedBy(failures); // site: linear
            }
            void stored(Message message) {
              message.setNextAttemptAt(now().plusMinutes(5L * message.getRetryCount())); // site: linear
            }
            void added(long baseDelay, int retries) throws Exception {
              Thread.sleep(baseDelay + retries); // site: linear
            }
            Object reactive(Observable<?> source) {
              return source.retryWhen(
                  errors -> errors.zipWith(range(1, 3), (e, i) -> i)
                      .flatMap(i -> Observable.timer(i, SECONDS))); // site: linear
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aNamedCounterThatBecomesAStoredTimeOrABrokersDelay() {
    new Sources(root)
        .members(
            """
            void all(Task task, int retryCount, int receiveCount, int failures) {
              task.setNextRunAt(now().plusMinutes(task.getRetryCount())); // site: linear
              calendar.add(Calendar.MINUTE, retryCount * 5); // site: linear
              sqs.changeMessageVisibility(url, handle, 30 * receiveCount); // site: linear
              message.setHeader("x-delay", retryCount * 5000); // site: linear
              report.setShare(failures * 100 / total);
              report.setPerMille(failures * 1000 / total);
            }
            void bySize() throws Exception {
              Thread.sleep(errors.size() * 1000L); // site: linear
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aTableThatIsWalkedOrIsAMap() {
    new Sources(root)
        .members(
            """
            static final Map<Integer, Long> T = Map.of(1, 10L, 2, 60L);
            void all(int attempt) throws Exception {
              for (int v : new int[] {100, 500, 2000}) { // site: table
                Thread.sleep(v);
              }
              for (long delay : delays) {
                log.info("then {}", delay);
              }
              Thread.sleep(T.getOrDefault(attempt, 600L)); // site: table
            }
            """)
        .assertAsMarked();
  }

  @Test
  void productsThatNoAttemptCountsOrNothingWaitsFor() {
    new Sources(root)
        .members(
            """
            void seconds(int seconds) throws Exception {
              Thread.sleep(seconds * 1000L);
            }
            void bare(int n) throws Exception {
              Thread.sleep(n * 1000L); // aside: unit-conversion
            }
            long budget(long timeout, int maxRetries) {
              return timeout * maxRetries;
            }
            void logs(long interval, int tries) {
              log.info("waited " + tries * interval); // aside: no-wait
            }
            int offset(int size) {
              int sum = 0;
              for (int i = 0; i < 9; i++) {
                sum += i * size;
              }
              return sum;
            }
            """)
        .assertAsMarked();
  }

  @Test
  void tables() {
    new Sources(root)
        .members(
            """
            static final long[] STEPS = {1, 5, 30};
            static final List<Duration> DELAYS = List.of(ofSeconds(1), ofSeconds(9));
            static final String[] LABELS = {"first", "second"};
            void a() throws Exception {
              for (int i = 0; !done(); i++) {
                Thread.sleep(STEPS[Math.min(i, STEPS.length - 1)]); // site: table
              }
            }
            Duration b(int attempt) {
              log.info(LABELS[attempt]);
              return DELAYS.get(attempt); // site: table
            }
            void c() throws Exception {
              Thread.sleep(STEPS[0]);
            }
            """)
        .assertAsMarked();
  }

  @Test
  void stepsAndCountdowns() {
    new Sources(root)
        .members(
            """
            void a(int attempt) throws Exception {
              Thread.sleep(attempt < 3 ? 100 : 5000); // site: step
            }
            void noWaitAtFirst(int attempt) throws Exception {
              Thread.sleep(attempt == 0 ? 0 : 5000);
            }
            long delayFor(int attempt) {
              return switch (attempt) { // site: step
                case 0 -> 100;
                case 1 -> 1000;
                default -> 9000;
              };
            }
            void b(long window, int left) throws Exception {
              while (!done()) {
                Thread.sleep(window / left--); // site: countdown
              }
            }
            """)
        .assertAsMarked();
  }
}
