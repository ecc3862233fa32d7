package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScanCommandTest {
  private static final String DRAIN =
      """
      class Drain {
        long delayFor(int attempt) {
          return baseMs * (1L << attempt);
        }
        int bit(int i) { return flags | 1 << i; }
      }
      """;

  @TempDir Path root;

  @Test
  void jsonHasTheDocumentedFields() {
    JsonNode scan = new Project(root).write("shop/Drain.java", DRAIN).json("scan");

    assertThat(scan.get("version").asInt()).isEqualTo(1);
    assertThat(scan.get("sites").toString().replace('"', '\''))
        .isEqualTo(
            "[{'id':'shop/Drain.java#Drain.delayFor:8bc700c8','path':'shop/Drain.java','line':3,"
                + "'column':25,'symbol':'Drain.delayFor','family':'growth','form':'shift',"
                + "'expression':'baseMs * (1L << attempt)'}]");
  }

  @Test
  void allAlsoListsWhatWasSetAsideAndByWhichRule() {
    Project project = new Project(root).write("shop/Drain.java", DRAIN);

    assertThat(project.run("scan").out()).doesNotContain("bit-manipulation");
    assertThat(project.run("scan", "--all").out())
        .isEqualTo(
            """
            shop/Drain.java:3:25: growth (shift): baseMs * (1L << attempt)
            shop/Drain.java:5:37: set aside (bit-manipulation): flags | 1 << i
            Read 1 Java file and 0 config files; 0 excluded. Without git, no file counts as ignored.
            1 site: 1 growth.
            """);
  }

  @Test
  void anUnknownFamilyIsRefused() {
    Run run = new Project(root).write("Drain.java", DRAIN).run("scan", "--family", "growht");

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("growht").contains("growth");
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() {
    String source = "class A { long m(int n) { return f(\"\033[2J\u202e\", 1L << n); } }";

    assertThat(new Project(root).write("A.java", source).run("scan").out())
        .contains("1L << n")
        .doesNotContain("\033", "\u202e");
  }

  @Test
  void theWarmUpSampleTakesEveryCommandToAVerdict() throws IOException {
    StringWriter err = new StringWriter();

    int exit = WarmUp.run(root, new PrintWriter(err));

    assertThat(err.toString()).isEmpty();
    assertThat(exit).isZero();
  }
}
