package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
  private static final String SOURCE = "class A { void f() { delay *= 2; y = Math.pow(x, n); } }";

  @TempDir Path root;

  @Test
  void todaysSitesPassAsBacklogAndTomorrowsDoNot() {
    Project project = new Project(root).write("A.java", SOURCE);

    Run init = project.run("init");

    assertThat(init.exit()).isZero();
    assertThat(init.out()).contains("2 sites in the backlog");
    assertThat(project.findings()).isEmpty();
    assertThat(project.json("check").at("/summary/backlog").asInt()).isEqualTo(2);
    assertThat(project.findings("--strict")).containsExactly("unclassified", "unclassified");
    project.replace("A.java", "delay *= 2", "delay *= 3");
    assertThat(project.findings()).containsExactly("unclassified", "stale");
  }

  @Test
  void aRegistryIsNeverOverwritten() {
    Project project = new Project(root).write("A.java", SOURCE).write(REGISTRY, "half written");

    Run init = project.run("init");

    assertThat(init.exit()).isEqualTo(2);
    assertThat(init.err()).contains("already exists");
    assertThat(project.read(REGISTRY)).isEqualTo("half written");
  }

  @Test
  void theRegistryMayGoIntoANewFolder() {
    Project project = new Project(root).write("A.java", SOURCE);

    assertThat(project.run("init", "--registry", "config/r.json").exit()).isZero();
    assertThat(project.findings("--registry", "config/r.json")).isEmpty();
  }

  @Test
  void aRootWithNoSourcesGetsNoRegistry() {
    assertThat(Run.in(root, "init").exit()).isEqualTo(2);
    assertThat(root).isEmptyDirectory();
  }
}
