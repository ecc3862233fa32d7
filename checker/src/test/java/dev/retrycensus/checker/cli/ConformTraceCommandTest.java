package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformTraceCommandTest {
  @TempDir Path directory;

  private Run conformWithOwnModel(String judged, String served) {
    return Run.in(
        directory,
        "conform",
        "trace",
        judged,
        "--seed",
        "7",
        "--traces",
        "200",
        "--timeout",
        "60",
        "--",
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Main.class.getName(),
        "model",
        served);
  }

  @Test
  void theModelCommandPasses() {
    Run run = conformWithOwnModel("retry-after", "retry-after");
    assertThat(run.out())
        .contains("retry-after: passed 8 reference traces and 200 random traces of seed 7");
    assertThat(run.exit()).isZero();
  }

  @Test
  void anotherModelFails() {
    Run run = conformWithOwnModel("deadline", "replay");
    assertThat(run.out()).contains("deadline: garbled", "unknown event");
    assertThat(run.exit()).isEqualTo(1);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void whatFollowsTheDashesBelongsToTheCommand() {
    Run run =
        Run.in(
            directory, "conform", "trace", "replay", "--", "echo", "--seed", "$HOME", "@file",
            "--");
    assertThat(run.out()).contains("printed \"--seed $HOME @file --\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      conform                                     | Missing required subcommand
      conform trace replay                        | Missing required parameter
      conform trace replay -- ./absent            | Cannot run program "./absent"
      conform trace replay --traces -1 -- ./absent | must not be negative: -1
      conform trace replay --timeout 0 -- ./absent | the timeout must be above zero
      """)
  void badUsageIsNoVerdict(String arguments, String message) {
    Run run = Run.in(directory, arguments.split(" "));
    assertThat(run.err()).contains(message);
    assertThat(run.exit()).isEqualTo(2);
  }
}
