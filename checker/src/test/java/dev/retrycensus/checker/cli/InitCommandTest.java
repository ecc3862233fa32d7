package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
  private static final String SOURCE = "class A { void f() { delay *= 2; y = Math.pow(x, n); } }";

  private static final String LOOP =
      """
      class L {
        void f() {
          for (int retry = 0; retry < 3; retry++) {
            try { send(); return; } catch (IOException e) { log(e); }
          }
        }
      }
      """;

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
    assertThat(project.findings()).containsExactly("behaviour-changed");
  }

  @Test
  void aFamilyIsSwitchedOnBesideTheDefaultOnes() {
    Project project = new Project(root).write("A.java", SOURCE).write("L.java", LOOP);
    assertThat(project.succeeds("init", "--family", "retry-loop")).contains("3 sites");
    assertThat(project.registry().read().scope().families()).containsExactly(Family.values());
    assertThat(project.findings()).isEmpty();
    project.write("M.java", LOOP.replace("class L", "class M"));
    assertThat(project.findings()).containsExactly("unclassified");
  }

  @Test
  void extendingByAFamilyAddsItsSitesAlone() {
    Project project = new Project(root).write("A.java", SOURCE).write("L.java", LOOP);
    project.write("U.java", LOOP.replace("class L", "class U").replace("send();", "send(;"));
    assertThat(project.initWithoutLoops().registry().read().entries()).hasSize(2);
    project.write("B.java", "class B { void f() { pauseMs *= 3; } }");
    assertThat(project.succeeds("init", "--extend", "--family", "retry-loop"))
        .contains("added: L.java:3: for (int retry = 0;", "added: U.java")
        .endsWith("Added 2 sites to the backlog.\n");
    assertThat(project.json("check").get("findings").findValuesAsText("path"))
        .containsExactly("B.java");
  }

  @Test
  void extendingByAFormAddsItsSitesAloneAndRefusesAChangedOne() {
    Project project = new Project(root).write("A.java", SOURCE);
    project.succeeds("init");
    project.replace("A.java", "*= 2", "*= 3");
    project.write("B.java", "class B { void g() { pauseMs *= 4; sleep(1L << attempt); } }");
    Run run = project.run("init", "--extend", "--form", "compound");
    assertThat(run.exit()).isOne();
    assertThat(run.out())
        .contains("added: B.java:1: pauseMs *= 4", "refused: A.java:1: delay *= 3 (changed from")
        .endsWith("Added 1 site to the backlog. Refused 1 that changed or moved.\n");
    assertThat(project.findings()).containsExactly("behaviour-changed", "unclassified");
  }

  @Test
  void extendingSaysWhatItLacks() {
    Project project = new Project(root).write("A.java", SOURCE);
    assertThat(project.run("init", "--extend", "--family", "growth").err()).contains("no registry");
    project.initWithoutLoops();
    assertThat(project.refuses("init", "--extend")).contains("needs a --family or a --form");
    assertThat(project.refuses("init", "--form", "pow")).contains("needs --extend");
    assertThat(project.refuses("init", "--extend", "--form", "pw")).contains("none of pow, ");
    assertThat(project.refuses("init", "--extend", "--form", "result")).contains("family is off");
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
