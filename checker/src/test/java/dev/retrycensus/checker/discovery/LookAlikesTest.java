package dev.retrycensus.checker.discovery;

import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of miss or of noise, beside its nearest neighbour on the other side. */
class LookAlikesTest {
  @TempDir Path root;

  @Test
  void sumsAndProductsThatAreNoBackoff() {
    new Sources(root)
        .members(
            """
        void tally() throws Exception {
          for (long waitMs = 0; waitMs < 2000; ) {
            Thread.sleep(50);
            waitMs += 50; // aside: tally
          }
        }
        void grows() throws Exception {
          for (long waitMs = 0; waitMs < 2000; ) {
            Thread.sleep(waitMs);
            waitMs += 50; // site: additive
          }
        }
        void stagger(List<Runnable> all, long gapMs) {
          int index = 0;
          for (Runnable one : all) timer.schedule(one, index++ * gapMs, MILLISECONDS); // aside: stagger
        }
        void failOver(List<Host> all, long gapMs) throws Exception {
          int index = 0;
          for (Host one : all) {
            if (one.ping()) return;
            Thread.sleep(index++ * gapMs); // site: linear
          }
        }
        long parseDelay(char[] digits) {
          long delay = 0;
          for (char digit : digits) delay = delay * 10 + (digit - '0'); // aside: unit-conversion
          return delay;
        }
        void tell(int attempt) throws Exception {
          log.warn("waiting {}", DELAYS[attempt]); // aside: no-wait
          Thread.sleep(DELAYS[attempt]); // site: table
        }
        void sendBack(Message failed) {
          failed.setDelayLevel(1 + failed.getRedeliveryCount()); // site: linear
          failed.setPriority(1 + failed.getRedeliveryCount());
        }
        void lock(long timeToTry) throws Exception { SECONDS.sleep(timeToTry); }
        """)
        .assertAsMarked();
  }

  @Test
  void aDelayThatAnotherObjectMakesDoesNotFeedBack() {
    new Sources(root)
        .members(
            """
        interface Pace { long delayMs(int n); }
        record Spread(Pace inner, double rate) implements Pace {
          public long delayMs(int n) {
            long delayMs = inner().delayMs(n);
            return (long) (delayMs * rate);
          }
        }
        """)
        .assertAsMarked();
  }

  @Test
  void loops() {
    new Sources(root)
        .families(Family.RETRY_LOOP)
        .members(
            """
        void emptyBody() { while (!journal.flush().isSuccess()) {} } // site: result
        void watches() { while (!state.isSuccess()) {} }
        void negated() throws Exception { while (!segment.destroy(5)) Thread.sleep(9); } // site: result
        void polls() throws Exception { while (!areAllDone(job)) Thread.sleep(9); }
        String untilAnswered(long at) {
          for (int i = 0; i < 4; i++) { // site: result
            String page = shelf.read(at);
            if (page != null) return page;
          }
          return null;
        }
        String searches() {
          for (int i = 0; i < 4; i++) {
            String page = shelf.read(i);
            if (page != null) return page;
          }
          return null;
        }
        void stepsOnSuccess(List<String> rows) {
          for (int i = 0; i < rows.size(); ) { // site: exception
            try { sink.write(rows.get(i)); i++; } catch (IOException e) { log(e); }
          }
        }
        void stepsAlways(List<String> rows) {
          for (int i = 0; i < rows.size(); ) {
            try { sink.write(rows.get(i++)); } catch (IOException e) { log(e); }
          }
        }
        void flagged(AtomicBoolean unused) {
          AtomicBoolean again = new AtomicBoolean();
          do { // site: exception
            slots.forEach(slot -> { try { verify(slot); } catch (Moved e) { again.set(true); } });
          } while (again.get());
        }
        boolean causes(Throwable e) {
          while (e != null) { // aside: walk
            if (NO_RETRY.contains(e.getMessage())) return false;
            e = e.getCause();
          }
          return true;
        }
        void drains() {
          while (true) { // aside: different-items
            try { if (backlog.isEmpty()) break; else backlog.poll().run(); } catch (Broken e) { log(e); }
          }
        }
        """)
        .assertAsMarked();
  }

  @Test
  void policies() {
    new Sources(root)
        .file("RetryPlan.java", "record RetryPlan(Duration first, double multiplier) {}")
        .file("ChaosExponentialDelay.java", "class ChaosExponentialDelay { String text; }")
        .file("app.properties", "mail.backoff.multiplier=3 # site: config\nprice.multiplier=3\n")
        .file(
            "Use.java",
            """
            import com.linecorp.armeria.client.retry.Backoff;
            import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
            class Use {
              static final String CEILING = "reconnect.backoff.max.ms";
              Object inARecord = new RetryPlan(SECOND, 3.0); // site: own
              Object data = new ChaosExponentialDelay(); // aside: data-class
              void inALambda() { overrides.retryPolicy(policy -> policy.numRetries(7)); } // site: library
              void noLambda() { overrides.retryPolicy(shared); }
              void passedOn(Backoff given) { rule.thenBackoff(given); } // aside: passed-on
              void byKey() { settings.put(CEILING, 9000); } // site: own
              void byName() { settings.put(ProducerConfig.RETRY_BACKOFF_MAX_MS_CONFIG, 9000); } // site: own
              void otherKey() { settings.put("linger.ms", 9000); }
              void copied(Task from) {
                to.setName(from.getName());
                if (from.isSet()) { to.setBackoffFactor(from.getBackoffFactor()); } // aside: passed-on
              }
            }
            """)
        .assertAsMarked();
  }
}
