package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Kind;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code sync} on a registry that git left in conflict. */
@Timeout(120)
@Tag("slow")
class SyncMergeTest {
  private Project project;

  @BeforeEach
  void adopt(@TempDir Path root) {
    project = new Project(root).git("init", "-b", "ours");
    writeSite("A");
    writeSite("Z");
    project.commit().git("tag", "unadopted");
    project.succeeds("init");
    project.commit();
  }

  private void writeSite(String name) {
    project.write(name + ".java", "class " + name + " { void f() { delay *= 2; } }");
  }

  private void classify(String name, String reason) {
    project.succeeds("classify", name + ".f", "--kind", "not-a-retry", "--reason", reason);
  }

  private void add(String name) {
    writeSite(name);
    classify(name, "Only " + name + ".");
  }

  private void addKey(String member) {
    project.replace(REGISTRY, "\"sites\": {", member + ",\n  \"sites\": {");
  }

  /** Each side also adds an entry at the same place: ours M, and theirs N. */
  private void diverge(Runnable ours, Runnable theirs) {
    project.git("checkout", "-qb", "theirs");
    add("N");
    theirs.run();
    project.commit().git("checkout", "-q", "ours");
    add("M");
    ours.run();
    project.commit();
  }

  private void conflict(String... command) {
    project.gitExits(1, command);
    assertThat(project.read(REGISTRY)).contains("<<<<<<<");
  }

  private void merge(Runnable ours, Runnable theirs) {
    diverge(ours, theirs);
    conflict("merge", "theirs");
  }

  private void merge() {
    merge(() -> {}, () -> {});
  }

  private void assertBothSidesAreThere() {
    assertThat(project.read(REGISTRY))
        .contains("Only M.", "Only N.")
        .isEqualTo(project.registry().read().toJson());
    assertThat(project.findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "rebase", "cherry-pick"})
  void entriesAddedAtOnePlaceAreBothKept(String command) {
    diverge(() -> {}, () -> {});
    conflict(command, "theirs");
    assertThat(project.succeeds("sync"))
        .contains("merged: " + REGISTRY, "1 change from theirs", "`git add` it");
    assertBothSidesAreThere();
  }

  @Test
  void aStashPopIsMerged() {
    add("N");
    project.git("stash", "-u");
    add("M");
    project.commit();
    conflict("stash", "pop");
    project.succeeds("sync");
    assertBothSidesAreThere();
  }

  @Test
  void registriesThatBothSidesAddedAreMerged() {
    add("M");
    project.commit().git("checkout", "-qb", "theirs", "unadopted");
    project.succeeds("init");
    add("N");
    project.commit();
    conflict("merge", "ours");
    project.succeeds("sync");
    assertBothSidesAreThere();
  }

  @Test
  void aRootBelowTheTopOfTheRepositoryIsMerged() {
    Project top = project;
    project = new Project(top.root().resolve("sub dir"));
    writeSite("A");
    project.succeeds("init");
    project.commit();
    merge();
    assertThat(top.succeeds("sync", "sub dir")).contains("merged: sub dir/" + REGISTRY);
    assertBothSidesAreThere();
  }

  @Test
  void whatOneSideChangedOrDeletedIsTaken() {
    add("B");
    project.commit();
    merge(
        () -> classify("Z", "Ours."),
        () -> {
          project.delete("A.java");
          project.succeeds("sync");
        });
    assertThat(project.succeeds("sync")).contains("2 changes").doesNotContain("dropped");
    assertThat(project.read(REGISTRY)).contains("Ours.").doesNotContain("A.java");
    assertBothSidesAreThere();
  }

  @Test
  void theScopeIsMergedKeyByKeyAndAnEntryKeepsItsUnknownKeys() {
    merge(
        () -> addKey("\"scope\": {\"policies\": [\"Pause\"]}"),
        () -> {
          addKey("\"scope\": {\"families\": [\"growth\"]}");
          project.replace(REGISTRY, "\"Only N.\"", "\"Only N.\", \"owner\": 1.50");
        });
    project.succeeds("sync");
    assertThat(project.read(REGISTRY)).contains("[\"Pause\"]", "[\"growth\"]", "\"owner\": 1.50");
  }

  @Test
  void anUnknownKeyAtTheTopIsKeptAndThenRefusedAsUsual() {
    merge(() -> {}, () -> addKey("\"team\": \"billing\""));
    assertThat(project.refuses("sync", "--dry-run")).contains(REGISTRY, "team");
    Run run = project.run("sync");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("is merged and written", "team");
    assertThat(project.read(REGISTRY)).contains("billing", "Only M.", "Only N.");
  }

  @Test
  void whatBothSidesChangedIsRefusedUntilEachHasASide() {
    merge(
        () -> {
          classify("A", "Ours.");
          classify("Z", "Reviewed.");
          addKey("\"scope\": {\"policies\": [\"Pause\"]}");
        },
        () -> {
          classify("A", "Theirs.");
          project.delete("Z.java");
          project.succeeds("sync");
          addKey("\"scope\": {\"policies\": [\"Nap\"]}");
        });
    assertThat(project.refuses("sync"))
        .containsPattern("A.f:\\w+ \\(ours changed, theirs changed\\)")
        .containsPattern("Z.f:\\w+ \\(ours changed, theirs deleted\\)")
        .contains("scope.policies (ours added, theirs added)", "sync --ours NAME --theirs NAME");
    assertThat(project.refuses("sync", "--ours=A.f")).contains("Z.f").doesNotContain("A.f");
    assertThat(project.refuses("sync", "--ours=.java")).contains("name one of");
    assertThat(project.refuses("sync", "--ours=M.f")).contains("nothing of this name");
    assertThat(project.refuses("sync", "--ours=A.f", "--theirs=A.f")).contains("not to both");

    assertThat(project.succeeds("sync", "--theirs=A.f", "--theirs=Z.f", "--ours=policies"))
        .contains("took theirs: A.java", "took ours: scope.policies");
    assertThat(project.read(REGISTRY)).contains("Theirs.", "Pause").doesNotContain("Z.java");
    assertBothSidesAreThere();
  }

  @Test
  void theSameChangeOnBothSidesIsNoConflict() {
    merge(() -> classify("A", "Agreed."), () -> classify("A", "Agreed."));
    project.succeeds("sync");
    assertThat(project.entry("A.f").is(Kind.NOT_A_RETRY)).isTrue();
  }

  @Test
  void theUsualRepairsFollowAndADryRunOnlyShowsThem() {
    merge();
    project.delete("Z.java");
    String before = project.read(REGISTRY);
    assertThat(project.succeeds("sync", "--dry-run"))
        .contains("merged:", "dropped: Z.java", "Would make 2 repairs");
    assertThat(project.read(REGISTRY)).isEqualTo(before);
    assertThat(project.succeeds("sync")).contains("merged:", "dropped: Z.java", "Made 2 repairs");
    assertBothSidesAreThere();
  }

  @Test
  void aSourceFileThatIsStillInConflictLosesNoEntry() {
    project.write("A.java", "class A {\nvoid f(\n) {\ndelay *= 2;\n}\n}\n").commit();
    merge(
        () -> project.replace("A.java", "void f(", "void f(int ours"),
        () -> project.replace("A.java", "void f(", "void f(int theirs"));
    project.succeeds("sync");
    assertThat(project.read(REGISTRY)).contains("A.java#A.f", "Only M.", "Only N.");
  }

  @Test
  void aFileThatWasResolvedByHandStays() {
    merge();
    project.git("checkout", "--ours", REGISTRY);
    String before = project.read(REGISTRY);
    assertThat(project.succeeds("sync")).contains("counts as resolved", "`git add` it");
    assertThat(project.read(REGISTRY)).isEqualTo(before);
    assertThat(project.refuses("sync", "--theirs=N.f")).contains("no side to choose");
  }

  @Test
  void anEditBesideTheMarkersIsNotOverwritten() {
    merge();
    project.replace(REGISTRY, "Only M.", "Typed since.");
    assertThat(project.refuses("sync")).contains("was edited", "git checkout --merge");
    project.git("checkout", "--conflict=diff3", REGISTRY);
    project.succeeds("sync");
    assertBothSidesAreThere();
  }

  @Test
  void markersThatWereStagedNeedTheirVersionsBack() {
    merge();
    project.git("add", REGISTRY);
    assertThat(project.refuses("sync")).contains("git checkout --merge");
    project.git("checkout", "--merge", REGISTRY);
    project.succeeds("sync");
    assertBothSidesAreThere();
  }

  @Test
  void aSideThatIsNoJsonIsRefused() {
    merge(() -> {}, () -> addKey("oops"));
    assertThat(project.refuses("sync")).contains("by hand", "their version", "malformed JSON");
  }

  @Test
  void otherCommandsPointToSync() {
    merge();
    assertThat(project.refuses("check")).contains("run `retry-census sync`");
  }
}
