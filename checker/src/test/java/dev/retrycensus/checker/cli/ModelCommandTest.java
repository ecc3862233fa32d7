package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelCommandTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      retry-after | [["delta",5],["advance",2],["schedule"]]                | [3]
      deadline    | [["start",600,120,null,"0"],["advance",121],["outcome"]] | ["transport-stalled"]
      replay      | [["grant",60,true],["send"],["send"]]                   | ["granted","consumed"]
      """)
  void answersTheExamplesInItsHelp(String model, String trace, String answers) {
    assertThat(Run.in(directory, "model", "--help").out()).contains(trace);
    assertThat(Run.withInput(trace, directory, "model", model))
        .isEqualTo(new Run(0, answers + "\n", ""));
  }

  @Test
  void linesAfterAMalformedOneAreStillAnswered() {
    Run run =
        Run.withInput(
            "[]\r\n[[\"delta\",-1]]\n[[\"schedule\"]]\n", directory, "model", "retry-after");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out())
        .isEqualTo(
            """
        []
        {"error":"line 2: event 1 (delta): argument 1 must be zero or more, but is -1"}
        ["missing"]
        """);
  }

  @Test
  void anUnknownModelIsBadUsage() {
    Run run = Run.in(directory, "model", "backoff");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err())
        .contains("no model is called 'backoff'; use retry-after, deadline or replay");
  }
}
