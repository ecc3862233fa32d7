package dev.retrycensus.checker.discovery.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoopTest {
  private static final String AFTER_EXCEPTION =
      """
      Reply counted() {
        for (int attempt = 0; attempt < 3; attempt++) { // site: exception
          try {
            return send();
          } catch (IOException e) {
            last = e;
          }
        }
        throw last;
      }
      void neutral() {
        while (true) { // site: exception
          try {
            send();
            break;
          } catch (IOException e) {
            log.warn("no luck", e);
          }
        }
      }
      void flagged() {
        boolean sent = false;
        do { // site: exception
          try {
            send();
            sent = true;
          } catch (IOException e) {
            if (isFatal(e)) throw e;
          }
        } while (!sent);
      }
      """;

  @TempDir Path root;

  private Sources loops(String members) {
    return new Sources(root).families(Family.RETRY_LOOP).members(members);
  }

  @Test
  void afterAnException() {
    loops(AFTER_EXCEPTION).assertAsMarked();
  }

  @Test
  void theFamilyIsOffUnlessAskedFor() {
    assertThat(new Sources(root).members(AFTER_EXCEPTION).ids()).isEmpty();
  }

  @Test
  void afterAResult() {
    loops(
            """
            Reply counted() {
              int retries = 0;
              Reply reply;
              do { // site: result
                reply = send();
              } while (reply.status() == 503 && retries++ < 3);
              return reply;
            }
            void paused() throws Exception {
              for (int i = 0; i < 5; i++) { // site: result
                if (file.delete()) return;
                Thread.sleep(50);
              }
            }
            Reply byStatus() throws Exception {
              while (true) { // site: result
                Reply reply = client.send(request);
                if (reply.statusCode() != 429) return reply;
                Thread.sleep(1000);
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void failoverToTheNextServer() {
    loops(
            """
            Reply any(List<String> servers) {
              for (String server : servers) { // site: exception
                try {
                  return send(server);
                } catch (IOException e) {
                  log.warn("down", e);
                }
              }
              return null;
            }
            void each(List<String> servers) {
              for (String server : servers) {
                try {
                  send(server);
                } catch (IOException e) {
                  log.warn("down", e);
                }
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void itemsWorkersPollsAndSpinsAreNone() {
    loops(
            """
            Date items(List<Format> formats) {
              for (Format format : formats) { // aside: different-items
                try {
                  return format.parse(text);
                } catch (ParseException e) {
                  continue;
                }
              }
              return null;
            }
            boolean links(Throwable failure) {
              for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (policy.allowsRetry(cause)) return true;
              }
              return false;
            }
            void worker() {
              while (running) {
                try {
                  Job job = queue.take();
                  job.run();
                } catch (Exception e) {
                  log.error("job failed", e);
                }
              }
            }
            void poll() throws Exception {
              while (!file.exists()) {
                Thread.sleep(100);
              }
            }
            void uninterruptibly() {
              while (true) {
                try {
                  latch.await();
                  return;
                } catch (InterruptedException e) {
                  interrupted = true;
                }
              }
            }
            void spin() {
              for (int attempt = 0; ; attempt++) { // aside: compare-and-set
                long seen = value.get();
                if (value.compareAndSet(seen, seen + 1)) return;
              }
            }
            """)
        .assertAsMarked();
  }
}
