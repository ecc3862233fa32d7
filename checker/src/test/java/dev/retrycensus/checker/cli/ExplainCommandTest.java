package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.explain.Explained;
import dev.retrycensus.registry.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ExplainCommandTest {
  @TempDir Path root;

  /** Has a shell split the command into its words, and runs those. */
  private static Run paste(String command, Path directory)
      throws IOException, InterruptedException {
    assertThat(command).startsWith("retry-census ");
    String script = command.replaceFirst("retry-census", "printf '%s\\\\0'");
    Process shell = new ProcessBuilder("sh").directory(directory.toFile()).start();
    try (var in = shell.getOutputStream()) {
      in.write(script.getBytes(UTF_8));
    }
    String words = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(shell.waitFor()).isZero();
    return Run.in(directory, words.substring(0, words.length() - 1).split("\0", -1));
  }

  private static String lastLine(Run run) {
    return run.out().lines().reduce((first, second) -> second).orElseThrow().strip();
  }

  @Test
  void theWholeTextOfABackoff() {
    Run run = Project.example(root).run("explain", "PriceFeed.onDisconnected");

    assertThat(run.exit()).isZero();
    assertThat(run.out())
        .isEqualTo(
            new Project(Run.PROJECT_ROOT).read("checker/src/test/resources/explain-backoff.txt"));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void thePrintedCommandsGiveAGreenCheck() throws Exception {
    Project project = Project.example(root.resolve("the shop's code"));
    Files.delete(project.root().resolve(Project.REGISTRY));
    project.run("init");

    for (String site :
        List.of(
            "Backoff.delayFor",
            "PriceFeed.onDisconnected",
            "StockLock.java:22",
            "Payments.charge")) {
      Run pasted =
          paste(lastLine(Run.in(root, "explain", site, "--root", "the shop's code")), root);
      assertThat(pasted.err()).isEmpty();
    }

    assertThat(project.findings()).isEmpty();
    assertThat(project.entry("Outbox.publish").is(Kind.RETRY_LOOP)).isTrue();
    assertThat(project.entry("Payments.charge").is(Kind.RETRY_LOOP)).isTrue();
    project.replace(Project.SHOP + "Outbox.java", "attempt <= maxRetries", "true");
    assertThat(project.run("check").out())
        .contains("It breaks the witness `attempt <= maxRetries`");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void codeStaysTextInTheShellAndABlankIsRefused() throws Exception {
    Project project =
        new Project(root)
            .write(
                "-a b/A.java",
                "class A {\n double f(double t) {\n return Math.pow(t, size(\"it's $HOME `id` \\\\\", '!'));\n }\n}\n");
    project.run("init");
    String command = lastLine(project.run("explain", "A.f"));

    assertThat(paste(command, root).exit()).isEqualTo(2);
    assertThat(paste(command.replace("--reason ''", "--reason Easing"), root).err()).isEmpty();
    assertThat(project.findings("--strict")).isEmpty();
  }

  @Test
  void explainsEverySiteOfTheExampleAlikeInFullAndWritesNothing() {
    Project project = Project.example(root);
    String registry = project.read(Project.REGISTRY);

    for (String id : project.json("scan").get("sites").findValuesAsText("id")) {
      JsonNode json = Explained.site(project, id).json();
      assertThat(project.json("explain", id, "--exhaustive")).isEqualTo(json);
      assertThat(json.toString()).doesNotContainIgnoringCase("unbounded");
    }
    assertThat(project.read(Project.REGISTRY)).isEqualTo(registry);
  }

  @Test
  void explainsAMemberThatCannotBeParsed() {
    Project project =
        new Project(root)
            .write(
                "A.java", "class A {\n long delay(int attempt) { return 100L << attempt +; }\n}\n");

    assertThat(project.run("explain", "A.delay").out()).contains("the member cannot be parsed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          Nowhere.method => Nowhere.method: no such site
          Backoff.java:1 => no site there; the file has: Backoff.java:10 (Backoff.delayFor)
          Storefront => names 2 sites; choose one
          Backoff.delayFor --assume baseMs=soon => --assume baseMs: 'soon' is no number
          Backoff.delayFor --assume baseMs=1.5 => 1.5 does not fit its type, long
          Backoff.delayFor --assume baseMs=99999999999999999999 => is too large
          Backoff.delayFor --assume bsaeMs=5 => --assume bsaeMs: the schedule has no such setting
          Backoff.delayFor --assume baseMs => NAME=VALUE
          Payments.charge --assume n=1 => no such setting (MAX_ATTEMPTS = 3)
          Backoff.delayFor --registry gone.json => gone.json
          """)
  void refusesBadInput(String arguments, String message) {
    Run run = Project.example(root).run(("explain " + arguments).split(" ", -1));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(run.out()).isEmpty();
  }
}
