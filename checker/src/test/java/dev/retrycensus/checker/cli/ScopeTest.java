package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScopeTest {
  private static final String RETRY =
      "class A { void f() throws Exception { Thread.sleep(100L << attempt); } }";

  private Project project;

  @BeforeEach
  void makeARepository(@TempDir Path root) {
    project = new Project(root).write("src/main/java/A.java", RETRY).git("init", "-q");
  }

  @ParameterizedTest
  @ValueSource(strings = {"it", "test-runner", "load-test", "speedTest"})
  void aFolderUnderSrcWithItsOwnSrcMainIsAModule(String name) {
    project
        .write("src/" + name + "/src/main/java/A.java", RETRY)
        .write("src/" + name + "/src/test/java/A.java", RETRY)
        .write("src/test/java/A.java", RETRY)
        .write("target/generated/A.java", RETRY);

    assertThat(project.succeeds("scan", "--all"))
        .contains(
            "src/" + name + "/src/main/java/A.java:1:",
            "src/" + name + "/src/test/: left out (tests): 1 file\n",
            "target/: left out (build-output): 1 file\n",
            "Left out: 2 test files, 1 file of build output.",
            "2 sites");
  }

  @Test
  void anotherWorkTreeIsLeftOutAndASubmoduleIsNot() {
    new Project(project.write("lib/A.java", RETRY).root().resolve("lib"))
        .git("init", "-q")
        .commit();
    project.commit().git("worktree", "add", "-q", "second");

    assertThat(project.succeeds("scan", "--all"))
        .contains(
            "lib/A.java:1:",
            "second/: left out (other-work-tree)\n",
            "Left out: 1 other git work tree.",
            "2 sites");
  }

  @Test
  void aSparseCheckoutDeletesNothing() {
    project.write("far/A.java", RETRY).succeeds("init");
    project.commit().git("sparse-checkout", "set", "src");

    assertKept("far/A.java");
    assertThat(project.succeeds("diff", "HEAD")).startsWith("No retry changed.\nRead ");
  }

  @Test
  void aSubmoduleThatWasNotFetchedDeletesNothing(@TempDir Path elsewhere) throws IOException {
    Path lib = project.write("lib/A.java", RETRY).root().resolve("lib");
    new Project(lib).git("init", "-q").commit();
    project.commit().succeeds("init");
    Files.move(lib.resolve(".git"), elsewhere.resolve("moved"));
    project.delete("lib/A.java");

    assertKept("lib/A.java");
    assertThat(project.git("rm", "-q", "--cached", "lib").refuses("diff", "HEAD"))
        .contains("the submodule lib has changed or gone");
  }

  private void assertKept(String path) {
    String before = project.read(Project.REGISTRY);
    assertThat(project.run("sync").out())
        .contains("kept: " + path, "absent from this checkout, and not deleted");
    assertThat(project.read(Project.REGISTRY)).isEqualTo(before);
  }

  @Test
  void yamlThatIsIndentedWithATabSaysSo() {
    project.write(
        "application.yml", "resilience4j.retry.instances.a:\n\tenableExponentialBackoff: true\n");
    assertThat(project.succeeds("scan")).contains("line 2 is indented with a tab");
    assertThat(project.succeeds("list")).contains("line 2 is indented with a tab");
  }

  @Test
  void malformedYamlIsReportedWithItsLineAndCause() {
    project.write(
        "application.yml",
        "resilience4j.retry.instances.a:\n  enableExponentialBackoff: true\n  wait: a: b\n");
    String cause = "line 3 is not valid YAML (mapping values are not allowed here)";
    assertThat(project.succeeds("scan")).contains(cause);
    assertThat(project.succeeds("list")).contains("the file cannot be parsed: " + cause);
    assertThat(project.succeeds("explain", "application.yml:1")).contains(cause);
  }

  @Test
  void yamlThatIsNestedPastTheLimitIsRefused() {
    project.succeeds("init");
    project.write(
        "application.yml", "x.backoff.multiplier: " + "[".repeat(1200) + "]".repeat(1200));
    assertThat(project.refuses("scan")).contains("application.yml: nested over 1000 deep");
  }
}
