package dev.retrycensus.checker.java.detect.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule, beside the retries that come nearest to it. */
class LookAlikesTest {
  @TempDir Path root;

  private void assertAsMarked(String members) {
    new Sources(root).families(Family.RETRY_LOOP).members(members).assertAsMarked();
  }

  @Test
  void aPollOfAState() {
    assertAsMarked(
        """
        boolean gauge(long offset) {
          for (int retry = 0; retry < 500; retry++) { // aside: poll
            if (disk.getSyncedUpTo() >= offset) return true;
            sleep(2);
          }
        }
        void job(String id) {
          for (int attempt = 0; attempt < 60; attempt++) { // aside: poll
            Job job = api.getJob(id);
            if (job.getState() == State.FAILED) throw new Broken();
            if (job.getState() == State.DONE) return;
            sleep(5);
          }
        }
        void thenOnce() {
          int retries = 3;
          do { // aside: poll
            retries--;
            if (rows.countAll() > 0) { retries = 0; checkpoint(); } else sleep(5);
          } while (retries > 0);
        }
        void end() {
          for (int attempt = 0; attempt < 3; attempt++) { // aside: poll
            try { if (pool.awaitTermination(1, SECONDS)) return; } catch (Exception e) { log(e); }
          }
        }
        Reply result(Future<Reply> reply) {
          while (true) { // aside: poll
            try { return reply.get(1, SECONDS); } catch (TimeoutException e) { log(e); }
          }
        }
        """);
  }

  @Test
  void aLookThatFailsOrFollowsWorkIsARetry() {
    assertAsMarked(
        """
        void missing(String id) {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            Status status = api.getStatus(id);
            if (status != null) return;
          }
        }
        void refused(String id) {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            int status = api.getStatus(id);
            if (status < 500) return;
          }
        }
        void error(String id) {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            if (api.getState(id) != State.ERROR) return;
          }
        }
        void effect() {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            cluster.join();
            if (cluster.getSize() > 1) return;
          }
        }
        void fetched() {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            if (client.getResponse().isSuccessful()) return;
          }
        }
        void hidden() {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            if (getState() == UP) return;
          }
        }
        State getState() { try { ping(); return UP; } catch (IOException e) { return DOWN; } }
        Reply sentAnew() {
          while (true) { // site: exception
            Future<Reply> reply = api.send();
            try { return reply.get(1, SECONDS); } catch (TimeoutException e) { log(e); }
          }
        }
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (; tries < 3; tries++) { Response r = http.getStatusPage(url); if (r.getStatus() == 200) return; sleep(1);}",
        "for (; tries < 3; tries++) { Response r = http.getState(id); if (r.isSuccessful()) return r; sleep(1);}",
        "for (; tries < 3; tries++) { Optional<Job> j = api.findStatus(id); if (j.isPresent()) return; sleep(1);}",
        "for (; tries < 3; tries++) { if (remote.verify(job)) return; sleep(1);}",
        "for (; tries < 3; tries++) { R r = supplier.map(x); if (r.ok) return; sleep(1);}",
        "Response r = send(req); while (r == null || !r.isOk()) { r = send(rebuild(r));}",
        "Reply r = send(req); while (r.isFailed()) { r = r.retry(req);}",
        "while (!q.isEmpty()) { Job j = q.poll(); try { run(j); break; } catch (IOException e) { q.add(j);} }",
        "while (!q.isEmpty()) { Conn c = q.poll(); try { return c.send(m); } catch (IOException e) { c.close();} }",
        "while (true) { try { return latch.await(1,SECONDS) ? a : b; } catch (Exception e) { reconnect(); } }",
        "while (true) { try { return api.waitFor(job); } catch (IOException e) { sleep(1); } }",
        "for (; tries < 3; tries++) { try { return op.await(); } catch (IOException e) { sleep(1); } }",
        "for(String u: getEndpointsInOrder()) { try { return client.get(u); } catch (IOException e) { log(e);} }",
        "while (conn != null) { try { return conn.query(q); } catch (IOException e) { conn = conn.getBackup(); } }",
        "while (true) { R r = send(); if (!r.isSuccessful()) throw new X(); if (r.body().valid()) return; sleep(1); }",
        "while (!lock.tryLock(key, 5)) { if (n++>3) throw new X(); sleep(1);}",
        "for (; tries < 3; tries++) { long n = dao.countRows(t); if (n >= 0) return; sleep(1);}"
      })
  void whatMayBeARetryStaysASite(String loop) {
    assertThat(
            new Sources(root)
                .families(Family.RETRY_LOOP)
                .members("Object run() { " + loop + " }\n")
                .ids())
        .hasSize(1);
  }

  @Test
  void aWaitForALock() {
    assertAsMarked(
        """
        void spin() { while (!lock.tryLock()) sleep(5); } // aside: lock
        void permit() { while (!permits.tryAcquire(2)) { sleep(5); } } // aside: lock
        void counted() {
          for (int attempt = 0; attempt < 3; attempt++) { // site: result
            if (lease.tryAcquire(key)) return;
            sleep(5);
          }
        }
        """);
  }

  @Test
  void aFailureEndsIt() {
    assertAsMarked(
        """
        void copy() {
          boolean finished = false;
          while (!finished) { // aside: ends-on-failure
            try { finished = pump(); } catch (IOException e) { finished = true; }
          }
        }
        void pages() {
          while (true) { // aside: ends-on-failure
            Page page = api.list(cursor);
            if (!page.isSuccessful()) throw new Broken();
            if (page.isLast()) break;
            cursor = page.next();
            sleep(5);
          }
        }
        void pagesWithARetry() {
          while (true) { // site: result
            Page page = api.list(cursor);
            if (page.code() == 429) { sleep(5); continue; }
            if (!page.isSuccessful()) throw new Broken();
            if (page.isLast()) break;
          }
        }
        boolean up;
        void setAgain() {
          while (up) { // site: exception
            try { send(); return; } catch (IOException e) { up = false; reopen(); }
          }
        }
        """);
  }

  @Test
  void aSearchOverCandidates() {
    assertAsMarked(
        """
        Field upwards(Class<?> type) {
          while (type != Object.class) { // aside: walk
            try { return type.getDeclaredField(name); } catch (NoSuchFieldException e) { }
            type = type.getSuperclass();
          }
        }
        void nearest(String name) {
          Folder above;
          do { // aside: walk
            above = tree.findParent(name);
            name = above.getName();
          } while (above.getRetry() == null);
        }
        void schemes() {
          while (!schemes.isEmpty()) { // aside: different-items
            Scheme scheme = schemes.remove();
            try { scheme.sign(request); break; } catch (Refused e) { log(e); }
          }
        }
        void keys() {
          for (String name : addressOrder()) { // aside: different-items
            try { return facts.get(Key.valueOf(name)); } catch (Exception e) { log(e); }
          }
        }
        void files() {
          while (isOpen()) { // aside: different-items
            try { copy(); return; } catch (IOException e) { nextFile(); }
          }
        }
        """);
  }

  @Test
  void failoverAndWorkThatIsPutBackAreRetries() {
    assertAsMarked(
        """
        void failover() {
          while (!hosts.isEmpty()) { // site: exception
            String host = hosts.remove();
            try { send(host); break; } catch (IOException e) { log(e); }
          }
        }
        void rotated() {
          while (isOpen()) { // site: exception
            try { send(); return; } catch (IOException e) { nextServer(); }
          }
        }
        void putBack() {
          while (!sessions.isEmpty()) { // site: exception
            Session one = sessions.poll();
            try { one.open(); break; } catch (IOException e) { append(one); }
          }
        }
        void append(Session one) { sessions.add(one); }
        """);
  }

  @Test
  void aStateMachineWindsUp() {
    assertAsMarked(
        """
        void moveTo(JobState next) {
          try { store(next); } catch (Exception e) { moveTo(JobState.FAILING); } // aside: transition
        }
        void enter(JobState next) {
          try { store(next); } catch (Exception e) { enter(JobState.CONNECTING); } // site: recursion
        }
        """);
  }

  @Test
  void aCycleThroughSeveralMethodsIsOneSite() {
    assertAsMarked(
        """
        Reply ask(int attempt) {
          try { return api.predict(); } catch (Busy e) { return decide(attempt); }
        }
        Reply decide(int attempt) {
          if (attempt < 3) return again(attempt); // aside: same-retry
          throw new Broken();
        }
        Reply again(int attempt) {
          sleep(5);
          return ask(attempt + 1); // site: recursion
        }
        """);
  }
}
