package dev.retrycensus.checker.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.facts.Role;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RiskTest {
  @TempDir private Path root;

  private void retry(String name, String condition, String operation, String pause) {
    new Project(root)
        .write(
            name + ".java",
            """
            class %s {
              static void send(int given) throws Exception {
                for (int attempt = 1; ; attempt++) {
                  try { %s; return; } catch (IOException e) {
                    %s
                    %s
                  }
                }
              }
            }
            """
                .formatted(
                    name,
                    operation,
                    condition.isEmpty() ? "" : "if (" + condition + ") throw e;",
                    pause));
  }

  private List<String> worstFirst() {
    return new RetryCensus(Options.of(root))
        .list().stream()
            .filter(row -> row.role() != Role.PART)
            .sorted(Listing.Order.RISK.worstFirst())
            .map(row -> row.site().symbol() + ": " + row.risk().orElseThrow().why())
            .toList();
  }

  @Test
  void busyOrEndlessComesBeforeCallsTimeAndTheRest() {
    retry("Again", "attempt == 2", "server.send()", "");
    retry("Busy", "", "server.send()", "");
    retry("Doubling", "", "server.send()", "Thread.sleep((long) (500 * Math.pow(2, attempt)));");
    retry("Eager", "", "server.send()", "Thread.sleep(100);");
    retry("Calm", "", "server.send()", "Thread.sleep(5000);");
    retry("Many", "attempt == 300", "server.send()", "Thread.sleep(10);");
    retry("Open", "attempt == given", "server.send()", "Thread.sleep(10);");
    retry("Slow", "attempt == 3", "server.send()", "Thread.sleep(100_000);");

    assertThat(worstFirst())
        .containsExactly(
            "Busy.send: It tries again at once, and no limit on attempts was seen.",
            "Doubling.send: Its waits grow from 1 s with no cap seen, so the next attempt can be hours away.",
            "Eager.send: It keeps trying, 100 ms apart, and no limit on attempts was seen.",
            "Calm.send: It keeps trying, 5 s apart, and no limit on attempts was seen.",
            "Many.send: It makes up to 300 attempts, 10 ms apart.",
            "Slow.send: It waits 3 min 20 s in all before it gives up.",
            "Again.send: It gives up after 2 attempts, with no wait.",
            "Open.send: Its attempts could not be worked out.");
  }

  @Test
  void anAttemptThatTakesItsTimeIsEndlessButNotBusy() {
    retry("Paced", "", "server.accept()", "");

    assertThat(worstFirst())
        .containsExactly(
            "Paced.send: It keeps trying, with no wait, and no limit on attempts was seen.");
  }

  @Test
  void aCautionGivesItsOwnReasonAndRepair() {
    retry("Silent", "", "server.send()", "if (attempt == 3) break;");

    Risk risk = new RetryCensus(Options.of(root)).list().get(0).risk().orElseThrow();

    assertThat(risk.level()).isEqualTo(Risk.Level.CAUTION);
    assertThat(risk.why()).endsWith("so the caller takes the failure for a success.");
    assertThat(risk.repair()).contains("Throw the last failure once the attempts are used up.");
  }

  @Test
  void layersRankByTheirProduct() {
    retry("Inner", "attempt == 6", "server.send()", "Thread.sleep(10);");
    retry("Outer", "attempt == 5", "Inner.send(0)", "Thread.sleep(10);");
    retry("Plain", "attempt == 25", "server.send()", "Thread.sleep(10);");

    assertThat(worstFirst())
        .satisfiesExactly(
            outer -> assertThat(outer).startsWith("Outer").contains("30 calls", "5 x 6 attempts"),
            plain -> assertThat(plain).startsWith("Plain"),
            inner -> assertThat(inner).startsWith("Inner.send: Take care: "));
  }
}
