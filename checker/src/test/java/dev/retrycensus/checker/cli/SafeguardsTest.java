package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ClassifyCommandTest.words;
import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Entry;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command loses a user's work, or leaves a slip unmentioned. */
class SafeguardsTest {
  private static final String SCOPE = "\"scope\": {";

  @TempDir Path folder;
  private Project shop;

  @BeforeEach
  void copyExample() {
    shop = Project.example(folder);
  }

  private void exclude(String glob) {
    shop.replace(
        REGISTRY, SCOPE, SCOPE + "\"exclude\": [{\"glob\": \"" + glob + "\", \"reason\": \"x\"}],");
  }

  @Test
  void aScopeThatAppliesToNothingGetsANote() {
    exclude("vendor/**");
    shop.replace(
        REGISTRY,
        SCOPE,
        SCOPE + "\"policies\": [\"Taks.charge\", \"Payments.retyr\", \"shop.Provider\"],");
    assertThat(shop.json("check").get("notes").findValuesAsText("message"))
        .containsExactly(
            "scope.policies has Taks.charge, but no production Java file names Taks",
            "scope.policies has Payments.retyr, but no production Java file names retyr",
            "scope.exclude has vendor/**, which matches no file");
    assertThat(shop.succeeds("check")).contains(REGISTRY + ":3: note");
  }

  @Test
  void syncKeepsALookAlikeWhoseFileIsExcluded() {
    exclude("**/Storefront.java");
    assertThat(shop.succeeds("sync")).contains("out of scope", "Left for review: 2");
    assertThat(shop.succeeds("sync", "--drop", "ease")).contains("dropped", "Left for review: 1");
  }

  @Test
  void syncKeepsALookAlikeWhoseFileIsIgnored() throws Exception {
    assertThat(new ProcessBuilder("git", "init", "-q").directory(folder.toFile()).start().waitFor())
        .isZero();
    shop.write(".gitignore", "Storefront.java\n");
    assertThat(shop.succeeds("sync")).contains("out of scope", "Left for review: 2");
  }

  @Test
  void syncKeepsALookAlikeWhoseFamilyIsOff() {
    shop.succeeds(words("classify Payments --kind not-a-retry --reason Polls."));
    shop.replace(REGISTRY, ", \"retry-loop\"]", "]");
    assertThat(shop.succeeds("sync")).contains("Nothing to repair.");
    assertThat(shop.refuses(words("classify Payments.java:20 --keep")))
        .contains("init --extend --family retry-loop");
  }

  @Test
  void aRisksLostTermsArePrinted() {
    String accept = "classify PriceFeed --kind accepted-risk --reason ";
    shop.succeeds(words(accept + "Later. --ticket S-1 --until 2031-01-01"));
    assertThat(shop.succeeds(words(accept + "Never. --ticket S-2")))
        .contains("replaced ticket: S-1", "dropped until: 2031-01-01");
  }

  @Test
  void classifySaysThatAnotherEntryFails() {
    shop.replace(SHOP + "Invoice.java", "= 5", "= 50");
    assertThat(shop.succeeds(words("classify PriceFeed --keep")))
        .contains("Entries that fail the check: 1")
        .doesNotContain("Every site");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"report --output ", "check --output ", "check --output a.txt --also json="})
  void noReportReplacesASourceFile(String command) {
    for (String file : List.of(SHOP + "Invoice.java", "src/main/resources/shop.properties")) {
      String before = shop.read(file);
      assertThat(shop.refuses(words(command + file))).contains("is a source file");
      assertThat(shop.read(file)).isEqualTo(before);
    }
    assertThat(folder.resolve("a.txt")).doesNotExist();
  }

  @Test
  void aSubfolderIsPointedToTheRegistryAboveIt() {
    assertThat(Run.in(folder.resolve(SHOP), "check").err()).contains(folder + " has one");
  }

  @Test
  void aPastDayIsAskedForAgain() {
    shop.delete(REGISTRY).succeeds("init");
    Run.withInput("r\nLater.\n\n2020-01-01\n2031-01-01\n", folder, "review", "--only", "PriceFeed");
    Entry risk = shop.entry("PriceFeed").entry().orElseThrow();
    assertThat(risk.reason()).isEqualTo("Later.");
    assertThat(risk.until()).isEqualTo("2031-01-01");
  }
}
