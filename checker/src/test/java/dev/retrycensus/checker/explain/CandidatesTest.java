package dev.retrycensus.checker.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CandidatesTest {
  @TempDir Path root;

  private Explained afterGrowth(String code) {
    return Explained.members(
        root,
        """
        static final long CAP = 30_000;
        long delay(int attempt) {
          long d = 100L << attempt; // site
          %s
        }
        static long limited(long value) { return value < CAP ? value : CAP; }
        """
            .formatted(code));
  }

  private Explained inLoop(String header, String guard) {
    return Explained.members(
        root,
        """
        void call(int max, long deadline) throws Exception {
          int attempt = 0;
          %s {
            try {
              send();
              return;
            } catch (java.io.IOException e) {
              %s
              Thread.sleep(100L << attempt); // site
              attempt++;
            }
          }
        }
        """
            .formatted(header, guard));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          return Math.min(d, CAP); => return Math.min(d, CAP);
          return Long.min(CAP, d + jitter()); => return Long.min(CAP, d + jitter());
          return Math.clamp(d, 10, CAP); => return Math.clamp(d, 10, CAP);
          if (d > CAP) d = CAP; return d; => if (d > CAP) d = CAP;
          if (CAP <= d) { return CAP; } return d; => if (CAP <= d) { return CAP; }
          if (d < CAP) return d; return CAP; => if (d < CAP) return d;
          if (d < 0 || d > CAP) d = CAP; return d; => if (d < 0 || d > CAP) d = CAP;
          return d > CAP ? CAP : d; => return d > CAP ? CAP : d;
          return Collections.min(List.of(d, CAP)); => return Collections.min(List.of(d, CAP));
          if (d > CAP) throw new Exhausted(); return d; => if (d > CAP) throw new Exhausted();
          return limited(d); => return value < CAP ? value : CAP;
          if (cap > 0 && d > cap) d = cap; return d; => if (cap > 0 && d > cap) d = cap; [cap > 0]
          if (capped) { d = Math.min(d, CAP); } return d; => d = Math.min(d, CAP) [capped]
          """)
  void offersAClamp(String code, String cited) {
    assertThat(afterGrowth(code).candidates()).containsExactly("max-delay: " + cited);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "return Math.max(d, CAP);",
        "if (d < CAP) d = CAP; return d;",
        "return d > CAP ? d : CAP;",
        "return d < 0 ? CAP : d;",
        "if (d > CAP) log.warn(\"long\"); return d;",
        "return Math.min(d, Long.MAX_VALUE);",
        "long other = Math.min(size, CAP); return d;",
        "Math.min(d, CAP); return d;",
        "log.info(\"{}\", Math.min(d, CAP)); return d;",
        "/* return Math.min(d, CAP); */ return d;"
      })
  void offersNothingThatOnlyResemblesAClamp(String code) {
    assertThat(afterGrowth(code).candidates()).isEmpty();
  }

  @Test
  void maxInAnOverrideIsAFloor() {
    Explained explained =
        Explained.members(
            root,
            """
            static class Widening {
              int strikes;
              long restMillis() {
                return Math.round(200 * Math.pow(1.8, strikes++)); // site
              }
            }
            static class Limited extends Widening {
              final long maxRestMillis = 20_000;
              long restMillis() { return Math.max(maxRestMillis, super.restMillis()); }
            }
            """);

    assertThat(explained.candidates()).isEmpty();
    assertThat(explained.cautions())
        .anyMatch(text -> text.startsWith("limit-off: max makes maxRestMillis a floor"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          int n = Math.min(attempt, 8); => n = Math.min(attempt, 8)
          int n = attempt > 8 ? 8 : attempt; => n = attempt > 8 ? 8 : attempt
          int n = attempt; if (n > 8) n = 8; => if (n > 8) n = 8;
          int n = attempt; if (n > 8) return 30_000; => if (n > 8) return 30_000;
          """)
  void offersAClampOnTheExponent(String code, String cited) {
    Explained explained =
        Explained.members(
            root, "long delay(int attempt) {\n" + code + "\nreturn 100L << n; // site\n}");

    assertThat(explained.candidates()).containsExactly("max-delay: " + cited);
  }

  @Test
  void offersTheGuardOnAnIncrement() {
    Explained explained =
        Explained.members(
            root,
            """
            int failures;
            void failed() { if (failures < 6) failures++; }
            long delayMs() {
              return 100L << failures; // site
            }
            """);

    assertThat(explained.candidates()).containsExactly("max-delay: if (failures < 6) failures++;");
    assertThat(explained.lifetime()).isEqualTo("process-local");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          while (attempt < max) => ; => max-attempts: attempt < max
          while (ready() && attempt <= max) => ; => max-attempts: attempt <= max
          while (attempt < max || forever) => ; => max-attempts: attempt < max || forever [!forever]
          while (true) => if (attempt == max) throw e; => max-attempts: if (attempt == max) throw e;
          while (true) => if (max > 0 && attempt > max) break; => max-attempts: if (max > 0 && attempt > max) break; [max > 0]
          while (true) => if (strict) { if (attempt > max) throw e; } => max-attempts: if (attempt > max) throw e; [strict]
          while (System.nanoTime() < deadline) => ; => max-window: System.nanoTime() < deadline
          while (deadline - clock.millis() > 0) => ; => max-window: deadline - clock.millis() > 0
          while (true) => if (Instant.now().isAfter(end)) throw e; => max-window: if (Instant.now().isAfter(end)) throw e;
          while (true) => checkState(attempt < max); => max-attempts: checkState(attempt < max)
          while (!timer.isExpired()) => ; => max-window: !timer.isExpired()
          while (!job.isDead()) => ; => terminal-state: !job.isDead()
          while (state != State.FAILED) => ; => terminal-state: state != State.FAILED
          """)
  void offersWhatEndsTheLoop(String header, String guard, String candidate) {
    assertThat(inLoop(header, guard).candidates()).containsExactly(candidate);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          while (true) => if (attempt > max) log.warn("still failing");
          while (true) => if (attempt < max) throw e;
          while (true) => if (attempt > max) continue;
          while (true) => if (status > 499) throw e;
          while (true) => if (System.nanoTime() < notBefore) return;
          while (attempt < Integer.MAX_VALUE) => ;
          while (closed) => ;
          while (!closed) => ;
          while (running) => ;
          while (state != State.STOPPED) => ;
          while (true) => if (stopping) return;
          """)
  void offersNothingThatLetsTheLoopGoOn(String header, String guard) {
    assertThat(inLoop(header, guard).candidates()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          long delay(int attempt) { return attempt > 9 ? CAP_MS : 100L << attempt; } => max-delay
          void f() { long wait = 9; while (wait < CAP_MS && !ok()) { sleep(wait); wait *= 2; } } => max-delay
          void f() { long total = 0, wait = 9; while (total < CAP_MS) { sleep(wait); total += wait; wait *= 2; } } => max-window
          void f(long delayMs, int retriesLeft) { if (retriesLeft == 0) return; timer.schedule(() -> f(delayMs * 2, retriesLeft - 1), delayMs); } => max-attempts
          Object f() { return call.retryWhen(e -> e.zipWith(range(1, 3), (x, i) -> i).flatMap(n -> timer(1L << n, SECONDS))); } => max-attempts
          long delay(int attempt) { return 100L << attempt; } boolean retries(int attempt) { return attempt < 4; } => max-attempts
          long delay(int attempt) { return 100L << attempt; } void f() { for (int attempt = 0; ; attempt++) if (attempt > 4) return; } => ''
          long wait = 9; void poll() { sleep(wait); wait *= 2; } void start() { for (int i = 0; i < 4; i++) pool.schedule(this::poll, 1, SECONDS); } => ''
          """)
  void knowsOtherShapes(String members, String carriers) {
    JsonNode candidates = Explained.members(root, members + " // site").json().get("candidates");

    assertThat(String.join(" ", candidates.findValuesAsText("carrier"))).isEqualTo(carriers);
  }

  @Test
  void aGuardOnACountThatNeverChangesIsNone() {
    Explained explained =
        Explained.members(
            root,
            """
            void call() throws Exception {
              int attempts = 0;
              long delay = 100;
              while (attempts < 5) {
                Thread.sleep(delay);
                delay *= 2; // site
              }
            }
            """);

    assertThat(explained.candidates()).isEmpty();
    assertThat(explained.cautions())
        .anyMatch(
            text -> text.startsWith("limit-off: the retry never fails the test attempts < 5,"));
  }

  @Test
  void offersTheCallersLoopInAnotherFile() {
    Explained explained = Explained.site(Project.example(root), "Backoff.delayFor");

    assertThat(explained.candidates()).containsExactly("max-attempts: attempt <= maxRetries");
    assertThat(explained.json().at("/candidates/0/witnesses/0/ref").asText())
        .endsWith("Outbox.java#Outbox.publish");
    assertThat(explained.lifetime()).isEqualTo("in-cycle");
  }

  @Test
  void followsTwoHopsAndTellsCallersApart() {
    Project project =
        new Project(root)
            .write(
                "Pause.java",
                "class Pause { static void after(int n) throws Exception { Thread.sleep(new A().delayFor(n)); } }")
            .write(
                "Job.java",
                "class Job { void run() throws Exception { for (int i = 0; i < 4; i++) { if (!send()) Pause.after(i); } } }")
            .write(
                "Stranger.java",
                "class Stranger { void run(Timer t) { for (int tries = 0; tries < 9; tries++) t.delayFor(tries); } }");
    String source =
        "class A {\n  long delayFor(int attempt) {\n    return 100L << attempt; // site\n  }\n}\n";

    assertThat(Explained.file(project, source).candidates()).containsExactly("max-attempts: i < 4");

    project.replace("Stranger.java", "t.delayFor", "t.policy().delayFor");
    JsonNode candidates = Explained.file(project, source).json().get("candidates");
    assertThat(candidates.findValuesAsText("byNameAlone")).containsExactly("false", "true");
    assertThat(candidates.findValuesAsText("when"))
        .containsExactly("it is reached from Pause.after", "it is reached from Stranger.run");
  }

  @Test
  void resolvesALimitThroughItsConstruction() {
    Project project =
        new Project(root)
            .write("Limits.java", "class Limits { static final long CAP_MS = 30 * 1000; }")
            .write("Wiring.java", "class Wiring { Object backoff = new A(Limits.CAP_MS); }");
    JsonNode candidate =
        Explained.file(
                project,
                """
                class A {
                  private final long cap;
                  A(long cap) { this.cap = cap; }
                  long delay(int attempt) {
                    return Math.min(100L << attempt, cap); // site
                  }
                }
                """)
            .json()
            .at("/candidates/0");

    assertThat(candidate.get("witnesses").findValuesAsText("code"))
        .containsExactly(
            "Math.min(100L << attempt, cap)", "this.cap = cap", "new A(Limits.CAP_MS)");
    assertThat(candidate.at("/constants/0/value").asText()).isEqualTo("30000");
  }

  @Test
  void aStoredCounterSuggestsPersistedAndItsLastStateABound() {
    Project project =
        new Project(root)
            .write(
                "Task.java",
                "@Entity class Task { int retryCount; int getRetryCount() { return retryCount; } }");
    Explained explained =
        Explained.file(
            project,
            """
            class A {
              void failed(Task task) {
                if (task.getRetryCount() >= 5) { task.setStatus(Status.DEAD); return; }
                task.setDelayMinutes(30L << task.getRetryCount()); // site
              }
            }
            """);

    assertThat(explained.lifetime()).isEqualTo("persisted");
    assertThat(explained.json().get("candidates").findValuesAsText("carrier"))
        .containsExactly("max-attempts", "terminal-state");
  }

  @Test
  void offersALibrarysSettingOrElseItsDefault() {
    String source =
        """
        import org.springframework.util.backoff.ExponentialBackOff;
        class A {
          Object policy() {
            ExponentialBackOff policy = new ExponentialBackOff(); // site
            policy.setMaxAttempts(%s);
            return policy;
          }
        }
        """;
    Explained explained = Explained.file(new Project(root), source.formatted("4"));

    assertThat(explained.candidates())
        .containsExactly(
            "max-delay: new ExponentialBackOff()", "max-attempts: policy.setMaxAttempts(4)");
    assertThat(explained.json().at("/candidates/0/reason").asText()).contains("default is 30 s");
    assertThat(
            Explained.file(new Project(root), source.formatted("Integer.MAX_VALUE")).candidates())
        .hasSize(1);
  }

  @Test
  void offersTheAttributesOfAnAnnotation() {
    Explained explained =
        Explained.file(
            new Project(root),
            """
            import org.springframework.retry.annotation.*;
            class A {
              @Retryable(maxAttempts = 4, backoff = @Backoff(multiplier = 2, maxDelay = 9000)) // site
              void settle() {}
            }
            """);

    assertThat(explained.json().get("candidates").findValuesAsText("reason"))
        .containsExactly("maxDelay is 9000", "maxAttempts is 4");
  }

  @Test
  void offersTheSiblingsOfAConfigKey() {
    Project project =
        new Project(root)
            .write("A.java", "class A {}")
            .write(
                "application.yml",
                "spring.cloud.config.retry:\n  multiplier: 2\n  maxAttempts: 9\nother.max-interval: 5\nspring.cloud.config.fail-fast: true\n");

    assertThat(Explained.site(project, "application.yml:2").candidates())
        .containsExactly(
            "max-delay: spring.cloud.config.retry.multiplier=2",
            "max-attempts: spring.cloud.config.retry.maxAttempts=9");
  }

  @Test
  void offersTheCapOnAServersAdvice() {
    Explained explained = Explained.site(Project.example(root), "ParcelService.pauseAfter");

    assertThat(explained.candidates())
        .containsExactly(
            "max-delay: return Duration.ofSeconds(Math.min(seconds, MAX_ADVICE_SECONDS));");
    assertThat(explained.facts("use")).contains("is parsed as a number: Long.parseLong(advice)");
  }

  @Test
  void listsOnlyTestsThatRunAndMentionTheMember() {
    Project project =
        new Project(root)
            .write(
                "src/test/java/ATest.java",
                """
                class ATest {
                  @Test void grows() { new A().delay(3); }
                  @Test @Disabled void off() { new A().delay(4); }
                  @Test void other() { new A().toString(); }
                }
                """);
    Explained explained =
        Explained.file(
            project,
            "class A {\n long delay(int attempt) {\n return 100L << attempt; // site\n }\n}");

    assertThat(explained.json().get("tests").findValuesAsText("ref"))
        .containsExactly("src/test/java/ATest.java#ATest.grows");
  }

  private Explained countingDown(String atTheLimit) {
    return Explained.members(
        root,
        """
        void f() throws Exception {
          if (off) return;
          int retry = 1;
          while (retry >= 0) { // site
            try { login(); break; } catch (IOException e) {
              if (retry > 0) {
                log.warn("The login did not work, and there will be another attempt shortly.", e);
                --retry;
                Thread.sleep(1000);
              } else { log.error("The login did not work, and no attempt is left."); %s }
            }
          }
        }
        """
            .formatted(atTheLimit));
  }

  @Test
  void aTestThatTheCountNeverReachesIsNoCandidate() {
    Explained explained = countingDown("");
    assertThat(explained.candidates()).isEmpty();
    assertThat(explained.cautions()).anyMatch(text -> text.startsWith("limit-off"));
  }

  @Test
  void oneReturnAmongSeveralIsCitedWithItsBranch() {
    assertThat(countingDown("return;").json().get("candidates").findValuesAsText("code"))
        .doesNotContain("return;")
        .anyMatch(code -> code.endsWith("is left.\"); return; }"));
  }
}
