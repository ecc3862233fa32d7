package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  @TempDir Path folder;
  private Project shop;

  @BeforeEach
  void copyExample() {
    shop = Project.example(folder.resolve("shop"));
  }

  private static void assertNoVerdict(Run run, String message) {
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1).contains(message).doesNotContain("Exception");
  }

  @Test
  void noRegistryIsNoVerdict() throws IOException {
    Files.delete(shop.registry().path());
    assertNoVerdict(shop.run("check"), "no registry here; run `retry-census init`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1                  | :3:3: malformed JSON: expected a comma
          "version": 1, "version": 1,   | :2:17: duplicate key "version"
          "version": 1,¶<<<<<<< HEAD    | :3:1: merge-conflict marker
          "version": 4,                 | :2:3: version 4 is newer
          """)
  void aRegistryThatCannotBeReadIsNoVerdict(String line, String message) {
    shop.replace(REGISTRY, "\"version\": 3,", line.replace('¶', '\n'));
    assertNoVerdict(shop.run("check"), REGISTRY + message);
  }

  @Test
  void aRootWithNoSourcesIsNoVerdict() {
    Project empty =
        new Project(folder.resolve("empty")).write(REGISTRY, "{\"version\": 3, \"sites\": {}}");
    assertNoVerdict(empty.run("check"), "no Java source");
    assertNoVerdict(empty.run("check", "absent"), "no such directory");
  }

  @Test
  void theRegistryMayLiveElsewhere() throws IOException {
    Files.move(shop.registry().path(), folder.resolve("census.json"));
    Files.delete(shop.root().resolve(SHOP + "StockLock.java"));

    Run run = Run.in(folder, "check", "shop", "--registry", "census.json");

    assertThat(run.exit()).isOne();
    assertThat(run.out()).containsPattern("^\\.\\./census.json:\\d+: stale");
  }

  @Test
  void scanAndCheckFollowTheScopeAndCountWhatItLeavesOut() {
    shop.write("lib/V.java", "class V { void f() { delay *= 2; } }");
    assertThat(shop.run("scan").out()).contains("lib/V.java");

    shop.replace(
        REGISTRY,
        "\"scope\": {",
        "\"scope\": {\"exclude\": [{\"glob\": \"lib/**\", \"reason\": \"vendored\"}],");

    assertThat(shop.run("scan").out()).doesNotContain("lib/V.java");
    assertThat(shop.findings()).isEmpty();
    assertThat(shop.run("check").out()).contains("; 1 excluded.");
    assertNoVerdict(shop.run("scan", "--registry", "absent.json"), "no registry here");
  }

  @Test
  void outputTakesTheFormatAndTheLogKeepsTheText() {
    Run run = shop.run("check", "--format", "json", "--output", "../reports/census.json");

    assertThat(run.out()).isEqualTo(shop.run("check").out());
    assertThat(shop.read("../reports/census.json"))
        .isEqualTo(shop.run("check", "--format", "json").out());
    assertNoVerdict(shop.run("check", "--output", "src"), "cannot be written");
    assertNoVerdict(shop.run("check", "--output", REGISTRY), "is the registry");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void theTextReportGivesPlaceFindingCodeAndNextStep() {
    shop.write(SHOP + "Mailer.java", "class Mailer {\n  void pause() { delayMs *= 2; }\n}")
        .replace(SHOP + "StockLock.java", "(deadline)", "(deadline) || urgent");

    assertThat(shop.run("check").out())
        .isEqualTo(
            """
            src/main/java/shop/Mailer.java:2:26: unclassified: delayMs *= 2
              `retry-census review` asks what limits it. Or see the evidence, and a command that cites it:
                retry-census explain src/main/java/shop/Mailer.java#Mailer.pause:028edb21
              If it is no retry, give the reason:
                retry-census classify src/main/java/shop/Mailer.java#Mailer.pause:028edb21 --kind not-a-retry --reason ''

            src/main/java/shop/StockLock.java:17: behaviour-changed: attempts: 9 before, unknown now; longest wait: 1.28 s before, unknown now; total wait: 2.555 s before, unknown now; new caution overflow: the wait turns negative at attempt 62, so the backoff fails when it is needed most. Cap the count or the exponent before the arithmetic; the caution overshoots-window is gone
              Site: src/main/java/shop/StockLock.java:22: waitMs <<= 1
              It breaks the witness `clock.instant().isBefore(deadline)` in src/main/java/shop/StockLock.java#StockLock.acquire: the code is there only as a part of something larger; nearest: clock.instant().isBefore(deadline) || urgent
              To see what it does now:
                retry-census explain src/main/java/shop/StockLock.java#StockLock.acquire:fc7a0ed5
              The review cannot be kept: its max-window bound no longer holds: the code showed one at the review, and shows none now. Undo the change, or review it anew.

            Read 10 Java files and 1 config file; 0 excluded. Left out: 1 test file. Without git, no file counts as ignored.
            11 sites: 10 classified, 0 accepted risks, 0 in the backlog, 1 with no entry.
            Failed: 1 unclassified, 1 behaviour-changed.
            """);
  }

  @Test
  void controlCharactersInTheRegistryDoNotReachTheTerminal() {
    shop.replace(REGISTRY, "attempt <= maxRetries", "a\\u001b[2J\\n::error");

    assertThat(shop.run("check").out()).contains("[2J").doesNotContain("\u001b", "\n::error");
  }
}
