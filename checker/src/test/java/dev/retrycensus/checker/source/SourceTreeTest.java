package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile.Role;
import dev.retrycensus.registry.SiteId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTreeTest {
  private static final String SITE = "class A { long m(int n) { return 1L << n; } }";

  @TempDir Path temp;

  private static void write(Path root, String... paths) {
    for (String path : paths) {
      new Sources(root).file(path, SITE);
    }
  }

  private static List<String> production(Path root, String... globs) {
    return Workspace.listTree(root, List.of(globs)).files(Role.PRODUCTION, Language.JAVA).stream()
        .map(SourceFile::path)
        .toList();
  }

  private void git(String... arguments) throws Exception {
    ProcessBuilder git = new ProcessBuilder("git").directory(temp.toFile());
    git.command().addAll(List.of(arguments));
    git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    assertThat(git.start().waitFor()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/test/java/A.java",
        "core/src/it/sample/src/main/java/A.java",
        "src/integrationTest/java/A.java",
        "src/testFixtures/java/A.java",
        "src/jmh/java/A.java",
        "target/generated-sources/A.java",
        ".gradle/accessors/A.java",
        "core/build/generated/A.java"
      })
  void testSourceSetsAndBuildOutputAreOut(String path) {
    write(temp, path);

    assertThat(production(temp)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/main/java/shop/test/A.java",
        "src/main/java/shop/build/A.java",
        "src/main/java/shop/target/A.java",
        "src/main/java/shop/src/test/A.java",
        "build/src/main/java/A.java",
        "src/contest/java/A.java",
        "src/main/java/RetryTest.java"
      })
  void aPackageOrModuleOfSuchANameIsIn(String path) {
    write(temp, path);

    assertThat(production(temp)).containsExactly(path);
  }

  @Test
  void inAFlatLayoutThePackageDeclarationDecides() {
    new Sources(temp)
        .file("shop/build/A.java", "package shop.build; class A {}")
        .file("test/shop/B.java", "package shop; class B {}");

    assertThat(production(temp)).containsExactly("shop/build/A.java");
  }

  @ParameterizedTest
  @ValueSource(strings = {"test/app", "build/app", "src/test/app", "target"})
  void whatStandsAboveTheRootPlaysNoPart(String folder) {
    write(temp.resolve(folder), "A.java");

    assertThat(production(temp.resolve(folder))).containsExactly("A.java");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anIdWithAnOddPathReadsBack() {
    write(temp, "my app/c#/a:b/A.java");

    SiteId id = new Sources(temp).census().sites().get(0).id();

    assertThat(id.path()).isEqualTo("my app/c#/a:b/A.java");
    assertThat(SiteId.parse(id.toString())).contains(id);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAreCountedAndNeverFollowed() throws IOException {
    write(temp, "root/A.java", "outside/B.java");
    Path root = temp.resolve("root");
    Files.createSymbolicLink(root.resolve("loop"), root);
    Files.createSymbolicLink(root.resolve("out"), temp.resolve("outside"));
    Files.createSymbolicLink(root.resolve("Dangling.java"), temp.resolve("nothing"));
    Path alias = Files.createSymbolicLink(temp.resolve("alias"), root);

    assertThat(production(alias)).containsExactly("A.java");
    assertThat(Workspace.listTree(root, List.of()).coverage().links()).isEqualTo(3);
  }

  @Test
  void onlyIgnoredUntrackedFilesAreOutAlsoInASubfolder() throws Exception {
    write(temp, "app/New.java", "app/gen/Made.java", "app/gen/Tracked.java", "other/B.java");
    Files.writeString(temp.resolve(".gitignore"), "gen/\n");
    git("init", "--quiet");
    git("add", "--force", "app/gen/Tracked.java");

    assertThat(production(temp.resolve("app"))).containsExactly("New.java", "gen/Tracked.java");
    assertThat(Workspace.listTree(temp, List.of()).coverage().usedGit()).isTrue();
  }

  @Test
  void anIgnoredDirectoryIsReadWhenItIsTheRoot() throws Exception {
    write(temp, "gen/deep/A.java");
    Files.writeString(temp.resolve(".gitignore"), "gen/\n");
    git("init", "--quiet");

    assertThat(production(temp.resolve("gen"))).containsExactly("deep/A.java");
    assertThat(production(temp.resolve("gen/deep"))).containsExactly("A.java");
  }

  @Test
  void whenGitRefusesTheDirectoryEverythingIsRead() throws IOException {
    write(temp, "gen/A.java");
    Files.writeString(temp.resolve(".gitignore"), "gen/\n");
    Files.writeString(temp.resolve(".git"), "gitdir: nowhere\n");

    assertThat(production(temp)).containsExactly("gen/A.java");
    assertThat(Workspace.listTree(temp, List.of()).coverage().usedGit()).isFalse();
  }

  @Test
  void exclusionsAndOtherLanguagesAreCounted() {
    write(
        temp, "A.java", "third_party/x/B.java", "a/Gen1.java", "K.kt", "S.scala", "src/test/T.kt");
    List<String> globs = List.of("third_party/**", "**/Gen?.{java,kt}");

    assertThat(Workspace.listTree(temp, globs).coverage())
        .isEqualTo(
            new Coverage(
                1,
                0,
                2,
                new TreeMap<>(Map.of("kt", 1, "scala", 1)),
                0,
                false,
                List.of(new LeftOut("src/test/", LeftOut.Reason.TESTS, 1))));
  }

  @Test
  void aFileThatCannotBeReadIsNoVerdict() throws IOException {
    write(temp, "A.java");
    SourceFile listed = Workspace.listTree(temp, List.of()).find("A.java").orElseThrow();
    Files.delete(listed.location());

    assertThatThrownBy(listed::read)
        .hasMessage("A.java: cannot be read: no such file or directory");
  }
}
