package dev.retrycensus.checker.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProposalsTest {
  @TempDir Path root;

  private String proposed(String members) {
    String command = Explained.members(root, members).command();
    return command.substring(command.indexOf("--kind"));
  }

  @Test
  void aRetryWithNoBoundInSightIsProposedAsARiskWithNoReason() {
    assertThat(
            proposed(
                """
        void run() throws Exception {
          long delayMs = 100;
          while (!send()) {
            Thread.sleep(delayMs);
            delayMs *= 2; // site
          }
        }
        """))
        .isEqualTo("--kind accepted-risk --reason ''");
  }

  @Test
  void aSecondTryIsItsOwnLimit() {
    assertThat(
            proposed(
                """
        String load(Api api) throws IOException {
          try {
            return api.fetch();
          } catch (IOException e) {
            return api.fetch(); // site
          }
        }
        """))
        .isEqualTo("--kind retry-loop --lifetime in-cycle --candidate 1");
  }

  @Test
  void aDelayThatIsOnlyLoggedIsProposedAsNoRetry() {
    assertThat(
            proposed(
                """
        void tell(int attempt) {
          long delayMs = Math.min(100L << attempt, 5000); // site
          System.out.println("next in " + delayMs);
        }
        """))
        .startsWith("--kind not-a-retry --reason ''");
  }

  @Test
  void aDelayThatIsHeldAgainstTheClockKeepsItsBound() {
    assertThat(
            proposed(
                """
        public boolean isDue(int attempt, long idleMs) {
          long delayMs = Math.min(100L << attempt, 5000); // site
          return idleMs > delayMs;
        }
        """))
        .isEqualTo("--kind retry-growth --lifetime caller-defined --candidate 1");
  }

  @Test
  void aValueThatLeavesSightKeepsItsBoundWhateverItsName() {
    assertThat(
            proposed(
                """
        public long next(int n) {
          return Math.min(100L << n, 5000); // site
        }
        """))
        .isEqualTo("--kind retry-growth --lifetime caller-defined --candidate 1");
  }

  @Test
  void aLoopThatAsksAPolicyIsLeftToCallersAndRunsAsPrinted() {
    assertThat(
            proposed(
                """
        <T> T call(java.util.concurrent.Callable<T> work, Retryer retryer) throws Exception {
          while (true) { // site
            try {
              return work.call();
            } catch (Exception e) {
              retryer.continueOrPropagate(e);
            }
          }
        }
        """))
        .isEqualTo(
            "--kind retry-loop --lifetime caller-defined --candidate 1 --replay caller --code 'work.call()'");
  }

  @Test
  void aTaskThatIsMadeForEachOperationCountsInCycle() {
    String task =
        """
        void push(String row) { timer.execute(new Push(row)); }
        class Push implements Runnable {
          final String row;
          int tries;
          Push(String row) { this.row = row; }
          public void run() {
            if (send(row)) { %s return; }
            if (++tries < 5) timer.schedule(this, tries * 2L, TimeUnit.SECONDS); // site
          }
        }
        """;
    assertThat(Explained.members(root, task.formatted("")).lifetime()).isEqualTo("in-cycle");
    assertThat(Explained.members(root, task.formatted("tries = 0;")).lifetime())
        .isEqualTo("process-local");
  }

  @Test
  void aPolicyThatKeepsItsCountLivesAsLongAsItsVariable() {
    Project project =
        new Project(root)
            .write(
                "Backoff.java",
                """
        class Backoff {
          final long maxDelayMs;
          int attempt;
          Backoff(long maxDelayMs) { this.maxDelayMs = maxDelayMs; }
          long nextDelayMs() { return Math.min(100L << attempt++, maxDelayMs); }
        }
        """);
    assertThat(
            Explained.file(project, "class A { Backoff pace = new Backoff(900); // site\n}")
                .lifetime())
        .isEqualTo("process-local");
    assertThat(
            Explained.file(
                    project, "class A { void f() { Backoff pace = new Backoff(900); // site\n} }")
                .lifetime())
        .isEqualTo("in-cycle");
  }

  @Test
  void aLimitThatAnArgumentSwitchesOffIsNotOfferedFromInsideThePolicy() {
    Project project =
        new Project(root)
            .write(
                "Retrier.java",
                """
        class Retrier {
          final int maxAttempts;
          Retrier(int maxAttempts) { this.maxAttempts = maxAttempts; }
          void run(Runnable work) throws Exception {
            long deadline = System.currentTimeMillis() + 60_000;
            for (int attempt = 1; attempt < maxAttempts && System.currentTimeMillis() < deadline; attempt++) {
              try { work.run(); return; } catch (RuntimeException e) { Thread.sleep(100L * attempt); }
            }
          }
        }
        """);
    Explained policy =
        Explained.file(
            project,
            "class A { void f(Runnable w) { new Retrier(Integer.MAX_VALUE).run(w); // site\n} }");
    assertThat(policy.candidates()).singleElement().asString().startsWith("max-window");
  }
}
