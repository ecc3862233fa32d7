package dev.retrycensus.checker.java.detect.loop;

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
  void insideASwitchExpression() {
    loops(
            """
            int fetch(Mode mode) {
              return switch (mode) {
                case REMOTE -> {
                  while (true) { // site: exception
                    try {
                      send();
                      break;
                    } catch (IOException e) {
                      log.warn("no luck", e);
                    }
                  }
                  yield 1;
                }
                default -> 0;
              };
            }
            """)
        .assertAsMarked();
  }

  @Test
  void theFamilyIsOnByDefault() {
    assertThat(new Sources(root).members(AFTER_EXCEPTION).ids()).hasSize(3);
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
  void aLoopThatSuccessEndsIsNeitherWorkerNorSpin() {
    loops(
            """
            void leaves() {
              while (true) { // site: exception
                try { Conn c = pool.take(); c.send(m); return; } catch (IOException e) { nap(); }
              }
            }
            void fulfils() {
              while (reply == null) { // site: exception
                try { reply = socket.receive(); } catch (IOException e) { socket.send(request); }
              }
            }
            void warnsOnce() {
              for (int attempt = 0; attempt < 3; attempt++) { // site: result
                if (send().isSuccessful()) return;
                warned.compareAndSet(false, true);
                if (logged.compareAndSet(false, true)) log.warn("slow");
              }
            }
            void worker() {
              while (true) { // aside: different-items
                try {
                  Job job = queue.take();
                  if (job == LAST) return; else job.run();
                } catch (IOException e) { log(e); }
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void aLoopThatSaysItRetriesAndPauses() {
    loops(
            """
            Reply logged() {
              while (now() < end) { // site: result
                Reply reply = list();
                if (reply != null) return reply;
                log.info("no list: retrying");
                sleep(5);
              }
            }
            void inTheCondition() {
              while (!cache.bin(ranges).isEmpty()) { // site: result
                log.warn("Retrying.");
                sleep(5);
              }
            }
            void byAnObject() {
              while (tablet == null) { // site: result
                retry.waitForNextAttempt();
                tablet = locate(row);
              }
            }
            void keeper() {
              while (running) { // site: exception
                try { pump(); } catch (IOException e) { log.warn("reconnecting"); sleep(5); }
              }
            }
            void sweeper() {
              while (running) {
                log.debug("sweeping the retry queue");
                sweep();
                try { sleep(5); } catch (InterruptedException e) { return; }
              }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void theAttemptOrItsResultInTheCondition() {
    loops(
            """
            void status() {
              do { r = send(); } while (r.code() >= 500 && ++n < 3); // site: result
            }
            void outcome() {
              while (!r.isSuccessful() && n < 3) { n++; r = send(); } // site: result
            }
            void rest() {
              while (!rest.isEmpty()) { rest = db.write(rest).unprocessedItems(); } // site: result
            }
            void attempt() {
              while (!client.connect()) { Thread.sleep(1000); } // site: result
            }
            void kept() {
              do { // site: exception
                last = null;
                try { send(); } catch (IOException e) { last = e; }
              } while (last != null && n++ < 3);
            }
            void effect() {
              while (!socket.isConnected()) { // site: exception
                try { socket.connect(address); } catch (IOException e) { nap(); }
              }
            }
            void none() {
              while (!ready()) { Thread.sleep(1000); }
              while (ok && n++ < 3) { ok = step(); }
              while (!failed) { failed = step(); }
              while (failure != null) { failure = failure.getCause(); }
              while (n++ < most) { if (step().isOk()) { if (full) break; } }
            }
            """)
        .assertAsMarked();
  }

  @Test
  void roundsThatNoNameCallsAttempts() {
    loops(
            """
            void bound(int max) {
              for (int i = 0; i < max; i++) { if (upload(file)) return; sleep(9); } // site: result
            }
            void alike() {
              for (int i = 0; i <= 3; i++) { if (upload(file)) break; } // site: result
            }
            void sameItem() {
              for (int i = 0; i < items.size(); i++) { // site: exception
                try { put(items.get(i)); } catch (IOException e) { i--; }
              }
            }
            void switched() {
              while (true) { // site: result
                switch (send().code()) { case 429: continue; default: return; }
              }
            }
            void early() {
              while (true) { // site: exception
                try { if (send()) break; log("no"); } catch (IOException e) { nap(); }
              }
            }
            void none(int max) {
              for (int i = 0; i < max; i++) { if (ready()) return; sleep(9); }
              for (int i = 0; i < 3; i++) { if (upload(files[i])) break; }
              for (int i = 0; i < max; i++) { if (check(parts[i]).isOk()) return; }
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

  @Test
  void theAnswerAloneShowsTheFailure() {
    loops(
            """
            void inTheHeader() {
              for (int attempt = 1; !renew.getAsBoolean(); attempt++) { // site: result
                if (attempt > 3) throw new Lost();
              }
            }
            long sentinel() {
              while (true) { // site: result
                long length = blob.getLength();
                if (length != LENGTH_ERROR) return length;
                sleep(80);
              }
            }
            void race() {
              while (now() < end) { // site: result
                boolean succeeded = store.replace(read(), next);
                if (succeeded) return;
              }
            }
            void strategy() {
              while (open) { // site: result
                Decision decision = judge(submit(pack));
                if (decision.isCommit()) break; else pack = decision.toReprocess();
              }
            }
            void delays() {
              for (long d : new long[] {1, 5}) { // site: exception
                try { send(); return; } catch (IOException e) { sleep(d); }
              }
            }
            void none() {
              for (int i = 0; i < successQuorum; i++) { if (read() < wanted) return; sleep(3); }
              while (open) { if (probe().failed()) alarms.inc(); if (late()) break; sleep(3); }
              do { unprocessed = unprocessed.minus(pay()); } while (unprocessed.isPositive());
            }
            """)
        .assertAsMarked();
  }
}
