package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Several reviewers on one backlog: on branches, and in processes side by side. */
@Timeout(120)
@Tag("slow")
class TeamworkTest {
  private Project project;

  @BeforeEach
  void adopt(@TempDir Path root) {
    project = new Project(root);
    for (String name : List.of("A", "B", "C", "D")) {
      project.write(name + ".java", "class " + name + " { void f() { delay *= 2; } }");
    }
    project.succeeds("init");
  }

  private static String[] classify(String site) {
    return new String[] {"classify", site, "--kind", "not-a-retry", "--reason", "No."};
  }

  private Process start(List<String> program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(project.root().toFile())
        .redirectErrorStream(true)
        .start();
  }

  private Process tool(String... arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    return start(
        List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classes, Main.class.getName()), arguments);
  }

  private void git(String... arguments) throws IOException, InterruptedException {
    String settings = "git -c user.name=T -c user.email=t@example.org -c commit.gpgsign=false";
    succeeds(start(List.of(settings.split(" ", -1)), arguments));
  }

  private static void succeeds(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  private static void awaitLine(BufferedReader output, String text) {
    assertThat(output.lines().anyMatch(line -> line.contains(text))).isTrue();
  }

  @Test
  void branchesThatReviewNeighboursMergeWithoutAConflict() throws Exception {
    git("init", "-b", "one");
    git("add", ".");
    git("commit", "-m", "Adopt");
    git("branch", "two");
    project.succeeds(classify("A.f"));
    project.succeeds(classify("C.f"));
    git("commit", "-am", "Review A and C");
    git("checkout", "two");
    project.succeeds(classify("B.f"));
    project.succeeds(classify("D.f"));
    git("commit", "-am", "Review B and D");
    git("merge", "--no-edit", "one");
    assertThat(project.findings("--strict")).isEmpty();
  }

  @Test
  void runsAtOnceLoseNothing() throws Exception {
    Process first = tool(classify("A.f"));
    Process second = tool(classify("B.f"));
    project.succeeds(classify("C.f"));
    succeeds(first);
    succeeds(second);
    assertThat(project.json("check").at("/summary/classified").asInt()).isEqualTo(3);
  }

  @Test
  void aKilledReviewKeepsItsAnswersAndThoseThatOthersGaveMeanwhile() throws Exception {
    Process review = tool("review");
    try (BufferedReader output = review.inputReader(UTF_8)) {
      awaitLine(output, "1 of 4");
      project.succeeds(classify("B.f"));
      review.getOutputStream().write("n\nNo.\n".getBytes(UTF_8));
      review.getOutputStream().flush();
      awaitLine(output, "3 of 4");
    } finally {
      review.destroyForcibly().waitFor();
    }
    assertThat(project.entry("A.f").is(Kind.NOT_A_RETRY)).isTrue();
    assertThat(project.entry("B.f").is(Kind.NOT_A_RETRY)).isTrue();
    assertThat(project.findings()).isEmpty();
  }
}
