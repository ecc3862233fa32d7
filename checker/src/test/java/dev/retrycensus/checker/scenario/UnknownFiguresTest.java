package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.explain.Explained;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnknownFiguresTest {
  @TempDir Path root;

  @Test
  void aMissingLimitGivesFormulas() {
    JsonNode schedule = schedule("attempt <= maxRetries", "Thread.sleep(250);");

    assertThat(schedule.at("/formula/attempts").asText()).isEqualTo("maxRetries + 1");
    assertThat(schedule.at("/formula/totalWaitMs").asText()).isEqualTo("250 * maxRetries + 250");
  }

  @Test
  void aLimitBesideTheMissingOneLeavesNoFormula() {
    JsonNode schedule = schedule("attempt <= Math.min(maxRetries, 20)", "Thread.sleep(250);");

    assertThat(schedule.path("attempts").isNull()).isTrue();
    assertThat(schedule.path("formula").has("attempts")).isFalse();
  }

  @Test
  void whatWasReachedBeforeAnOpenTestIsALeastValue() {
    JsonNode schedule = schedule("attempt < 3 || quota.allows(attempt)", "Thread.sleep(250);");

    assertThat(schedule.path("attempts").isNull()).isTrue();
    assertThat(schedule.at("/atLeast/attempts").asInt()).isEqualTo(3);
    assertThat(schedule.at("/atLeast/totalWaitMs").asInt()).isEqualTo(750);
  }

  @Test
  void aWaitThatIsKnownByItsNameSaysSo() {
    JsonNode schedule = schedule("attempt < 3", "Threads.sleepQuietly(250);");

    assertThat(schedule.path("totalWaitMs").asInt()).isEqualTo(750);
    assertThat(schedule.at("/restsOn/0/text").asText())
        .isEqualTo("sleepQuietly has no source, and counts as a wait by its name");
  }

  private JsonNode schedule(String condition, String pause) {
    Project project =
        new Project(root)
            .write(
                "A.java",
                """
        class A {
          void send(int maxRetries) throws Exception {
            for (int attempt = 0; %s; attempt++) {
              try { server.push(); return; } catch (IOException e) { %s }
            }
          }
        }
        """
                    .formatted(condition, pause));
    return Explained.site(project, "A.java:3").json().path("schedule");
  }
}
