package dev.retrycensus.checker.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.cli.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssumptionsTest {
  private Project project;

  @BeforeEach
  void writeARetry(@TempDir Path root) {
    project =
        new Project(root)
            .write(
                "A.java",
                """
                class A {
                  void send(int maxAttempts, Duration pause) throws Exception {
                    for (int attempt = 0; attempt < maxAttempts; attempt++) {
                      try { server.push(); return; } catch (IOException e) { Thread.sleep(pause); }
                    }
                  }
                }
                """);
  }

  @ParameterizedTest
  @CsvSource({
    "3000000ns, 3",
    "4000us, 4",
    "5ms, 5",
    "6s, 6000",
    "1m, 60000",
    "2min, 120000",
    "1h, 3600000",
    "1d, 86400000"
  })
  void aTimeIsGivenWithItsUnit(String time, long millis) {
    assertThat(
            project
                .json("explain", "A.java:3", "--assume=pause=" + time)
                .at("/schedule/firstWaitMs")
                .asLong())
        .isEqualTo(millis);
  }

  @ParameterizedTest
  @CsvSource({
    "pause=5, give a unit",
    "pause=soon, is no number",
    "maxAttempts=5s, states no unit",
    "maxAttempts=3000000000, does not fit its type",
    "maxAttempts=99999999999999999999, is too large",
    "maxTries=3, no such setting"
  })
  void aValueThatCannotBeUsedIsRefused(String assumption, String reason) {
    Run run = project.run("explain", "A.java:3", "--assume=" + assumption);

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(reason);
  }
}
