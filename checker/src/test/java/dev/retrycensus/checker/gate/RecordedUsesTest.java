package dev.retrycensus.checker.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedUsesTest {
  private static final String SENDER =
      """
      class Sender {
        void send(Http http) throws Exception {
          for (int attempt = 1; ; attempt++) {
            try { post(http); return; } catch (Busy e) {
              if (attempt == 3) throw e;
              Thread.sleep(100);
            }
          }
        }
        private void post(Http http) throws Busy {
          int status = http.post("order").statusCode();
          if (status == 429 || status == 503) throw new Busy();
        }
      }
      class Busy extends Exception {}
      """;

  @Test
  void anOperationInTheBacklogMayAskForFewerRetriesButNotForMore(@TempDir Path root) {
    Project project = new Project(root).write("Sender.java", SENDER);
    project.succeeds("init");

    project.replace("Sender.java", "status == 429 || ", "");
    assertThat(project.findings()).isEmpty();
    project.replace("Sender.java", "status == 503", "status >= 400");
    assertThat(project.findings()).containsExactly("behaviour-changed");
  }
}
