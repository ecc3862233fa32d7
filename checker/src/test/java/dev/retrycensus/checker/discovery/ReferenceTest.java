package dev.retrycensus.checker.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Run;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the reference page in step with the code. */
class ReferenceTest {
  private static String page() throws IOException {
    return Files.readString(Run.PROJECT_ROOT.resolve("docs/discovery.md"));
  }

  @Test
  void everyFormHasARowAndTheRowsShowWhichFormWins() throws IOException {
    assertThat(page())
        .containsSubsequence(
            Stream.of(Form.values()).map(f -> "\n| `" + f.label() + "` |").toList());
  }

  @Test
  void everyRuleHasARow() throws IOException {
    assertThat(page())
        .contains(Stream.of(Rule.values()).map(rule -> "\n| `" + rule.label() + "` |").toList());
  }
}
