package dev.retrycensus.checker.java.detect.loop;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReentryTest {
  @TempDir Path root;

  private void assertAsMarked(String members) {
    new Sources(root).families(Family.RETRY_LOOP).members(members).assertAsMarked();
  }

  @Test
  void aMethodCallsItselfAfterAFailure() {
    assertAsMarked(
        """
        void caught(String row) {
          try { table.write(row); } catch (Conflict e) { caught(row); } // site: recursion
        }
        void answered(String row) {
          if (table.write(row).isSuccess()) return;
          answered(row); // site: recursion
        }
        Reply counted(String row, int retries) {
          Reply reply = table.write(row);
          return reply.isBusy() ? counted(row, retries - 1) : reply; // site: recursion
        }
        void fromCallback(String row) {
          table.writeAsync(row).whenComplete((reply, error) -> {
            if (error != null) fromCallback(row); // site: recursion
          });
        }
        void fromListener(String row) {
          table.write(row, new Listener() {
            public void onFailure(Exception e) { fromListener(row); } // site: recursion
          });
        }
        """);
  }

  @Test
  void throughAHelperTheSiteIsTheCallThatStartsTheAttempt() {
    assertAsMarked(
        """
        void load(String key) {
          try { store.read(key); } catch (Timeout e) { later(key); } catch (Busy e) { later(key); }
        }
        private void later(String key) {
          pause();
          load(key); // site: recursion
        }
        """);
  }

  @Test
  void aWalkIsNoRetry() {
    assertAsMarked(
        """
        void visit(Node node) {
          for (Node child : node.children()) visit(child);
        }
        void skip(Node node) {
          try { parse(node); } catch (Malformed e) { skip(node.next()); } // aside: walk
        }
        boolean isTimeout(Throwable error) {
          return error != null && (error.isTimeout() || isTimeout(error.getCause()));
        }
        void pass(Request request) {
          try { first.pass(request); } catch (Refused e) { second.pass(request); }
        }
        void handleError(String text, Exception e) {
          if (text == null) handleError("", e);
        }
        """);
  }

  @Test
  void theSameWorkIsHandedBack() {
    assertAsMarked(
        """
        void toATimer(String row) {
          try { table.write(row); } catch (Busy e) {
            timer.schedule(() -> toATimer(row), 1, SECONDS); // site: requeue
          }
        }
        void toAQueue() throws Exception {
          while (running) {
            Job job = queue.take();
            try { job.work(); } catch (Busy e) { queue.put(job); } // site: requeue
          }
        }
        void toABroker(Message message) {
          try { handle(message); } catch (Busy e) {
            if (message.getRetries() < 3) producer.send(message); // site: requeue
          }
        }
        void toRabbit(long tag) throws IOException {
          try { handle(tag); } catch (Busy e) { channel.basicNack(tag, false, true); } // site: requeue
          try { handle(tag); } catch (Broken e) { channel.basicNack(tag, false, false); }
          try { handle(tag); } catch (Broken e) { log(message.getReconsumeTimes()); }
        }
        class Task implements Runnable {
          public void run() {
            try { work(); } catch (Busy e) { executor.execute(this); } // site: requeue
          }
        }
        """);
  }

  @Test
  void workThatGoesElsewhereOrComesRoundAnywayIsNoRetry() {
    assertAsMarked(
        """
        void giveUp(Message message) {
          try { handle(message); } catch (Broken e) { deadLetterQueue.add(message); producer.send(message); }
        }
        void tell(Job job) {
          try { job.work(); } catch (Broken e) { executor.execute(() -> alert(e)); }
        }
        void tick() {
          try { refresh(); } finally { timer.schedule(this::tick, 1, MINUTES); }
        }
        void poll() {
          try {
            refresh();
            timer.schedule(this::poll, 1, MINUTES);
          } catch (Broken e) {
            timer.schedule(this::poll, 5, MINUTES); // aside: periodic
          }
        }
        """);
  }

  @Test
  void aCountedFailureIsLeftToTheCaller() {
    assertAsMarked(
        """
        int retries, errors, tries;
        void poll() {
          try { read(); } catch (Busy e) {
            if (++retries > 3) throw e; // site: requeue
          }
        }
        void onFailure(Job job, Exception e) {
          if (job.getAttempts() >= max) { job.kill(); return; } // site: requeue
          job.setAttempts(job.getAttempts() + 1);
        }
        void tolerate(String row) {
          try { parse(row); } catch (Malformed e) { if (++errors > 100) throw e; }
        }
        void inALoop() {
          while (true) { // site: exception
            try { read(); return; } catch (Busy e) { if (++tries > 3) throw e; }
          }
        }
        """);
  }

  @Test
  void aTaskOrAListenerStartsTheWorkAgain() {
    assertAsMarked(
        """
        void inATask(String id) {
          executor.submit(() -> {
            try { api.register(id); } catch (Busy e) {
              timer.schedule(() -> inATask(id), 1, SECONDS); // site: requeue
            }
          });
        }
        void sameCall(Mail mail) {
          try { api.post(mail); } catch (Busy e) {
            timer.schedule(() -> api.post(mail), 1, SECONDS); // site: requeue
          }
        }
        void open() { http.sendAsync(request, new Heard()); }
        class Heard {
          public void onFailure(Call call, IOException e) { open(); } // site: recursion
        }
        public void channelInactive(Context context) {
          context.loop().schedule(client::connect, 5, SECONDS); // site: requeue
        }
        void dispatch(Job job) {
          switch (job.run()) {
            case DONE: break;
            case TRANSIENT_ERROR: jobs.reprocess(job); // site: requeue
          }
        }
        void sooner() {
          try { load(); } catch (Busy e) {
            timer.schedule(this::sooner, 200, MILLISECONDS); // site: requeue
            return;
          }
          timer.schedule(this::sooner, 10, MINUTES);
        }
        void leave() { open.remove(this); }
        public void onError(Throwable e) { leave(); }
        public void onClose() { timer.schedule(this::leave, 1, SECONDS); }
        """);
  }

  @Test
  void aCountIsKeptInState() {
    assertAsMarked(
        """
        Outcome step(State state) {
          int retryCount = state.getPingRetryCount();
          if (retryCount < MOST) return pending(++retryCount); // site: requeue
          return null;
        }
        void onReport(Device device) {
          if (device.getRetries() <= 2) { // site: requeue
            device.setRetries(device.getRetries() + 1);
            flash(device);
          }
        }
        void countedElsewhere(Job job) {
          try { job.work(); } catch (Busy e) {
            if (job.getAttempt() < most) others.submit(job); // site: requeue
          }
        }
        void lockOut(User user) {
          int failedAttempts = users.increaseFailedAttempts(user);
          if (failedAttempts > settings.getMaxFailedAttempts()) lock(user);
        }
        """);
  }

  @Test
  void aSecondTryIsWrittenOut() {
    assertAsMarked(
        """
        Reply refreshed() {
          try { return api.post(mail); } catch (Expired e) {
            login();
            return api.post(mail); // site: recursion
          }
        }
        void thrice() {
          try { start(); } catch (Busy e) {
            try { start(); } catch (Busy again) { // site: recursion
              start();
            }
          }
        }
        void none() {
          try { work(); save(job); } catch (Busy e) { save(job); }
          try { post(mail); } catch (Busy e) { post(note); }
          try { use(map.get(key)); } catch (Busy e) { throw new Broken(map.get(key)); }
          try { parse(text); } catch (ParseException e) { text = text.trim(); parse(text); }
        }
        """);
  }
}
