package dev.retrycensus.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.cli.Embedded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.shared.invoker.MavenInvocationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PluginIT {
  private Shop shop;

  @BeforeEach
  void copyProject(@TempDir Path folder) throws IOException {
    shop = Shop.copiedTo(folder.toRealPath().resolve("the shop"));
  }

  private String passes(String folder, String... arguments) throws MavenInvocationException {
    Build build = Build.in(shop.file(folder), arguments);
    assertThat(build.passed()).as(build.log()).isTrue();
    return build.log();
  }

  private String fails(String folder, String... arguments) throws MavenInvocationException {
    Build build = Build.in(shop.file(folder), arguments);
    assertThat(build.passed()).as(build.log()).isFalse();
    return build.log();
  }

  @Test
  void aParallelBuildOfSeveralModulesIsCheckedOnce() throws Exception {
    assertThat(passes(".", "verify", "--threads=2"))
        .containsOnlyOnce("Read 2 Java files")
        .contains("1 site: 1 classified", "Already done in this build.")
        .doesNotContain("[WARNING]");
    assertThat(shop.file("target/census.sarif")).content().contains("\"results\": []");
    assertThat(shop.file("app/target")).doesNotExist();
  }

  @Test
  void aNewBackoffFailsWithTheCommandLinesMessage() throws Exception {
    shop.addBackoff();

    assertThat(fails(".", "verify"))
        .contains(Shop.MAILER + ":2:26: unclassified: delayMs *= 2")
        .contains("Failed: 1 unclassified. The findings are above.")
        .contains(shop.textReport());
    assertThat(shop.file("target/census.sarif")).content().contains(Shop.MAILER);
  }

  @Test
  void aRemovedCapFailsEvenTheBuildOfAnotherModule() throws Exception {
    shop.replace(
        Shop.FEED, "Math.min(Backoff.delayFor(attempt), 60_000)", "Backoff.delayFor(attempt)");

    assertThat(fails("core", "verify")).contains("behaviour-changed", Shop.FEED);
  }

  @Test
  void modulesThatAreBuiltSideBySideShareOneFailure() throws Exception {
    shop.addBackoff();

    assertThat(fails(".", "verify", "--threads=2", "--fail-at-end", "--projects=core,app"))
        .containsOnlyOnce("unclassified: delayMs *= 2")
        .contains("already failed in another module")
        .doesNotContain("SUCCESS");
  }

  @Test
  void skipLetsAFindingPass() throws Exception {
    shop.addBackoff();

    assertThat(passes(".", "verify", "-Dretry-census.skip")).contains("Skipped.");
  }

  @Test
  void aModuleThatWouldNotBeReadIsRefused() throws Exception {
    shop.write(
        "../annex/pom.xml",
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>shop</groupId>
          <artifactId>annex</artifactId>
          <version>1</version>
          <packaging>pom</packaging>
        </project>
        """);
    shop.replace("pom.xml", "</modules>", "<module>../annex</module></modules>");

    assertThat(fails(".", "verify")).contains("annex: this module lies outside", "<root>");
  }

  @Test
  void initWritesABacklogThatAStrictCheckFailsOn() throws Exception {
    Files.delete(shop.file(Shop.REGISTRY));

    assertThat(
            fails(
                ".",
                "retry-census:init",
                "verify",
                "-Dretry-census.strict",
                "-Dretry-census.root=core",
                "-Dretry-census.registry=retries.json"))
        .containsOnlyOnce("retries.json, with 1 site in the backlog: ")
        .contains("[ERROR] src/main/java/shop/Backoff.java:", "(in the backlog)");
    assertThat(shop.file("retries.json")).exists();
  }

  @Test
  void noRegistryIsNoPass() throws Exception {
    Files.delete(shop.file(Shop.REGISTRY));

    assertThat(fails(".", "verify")).contains("no registry here; run `mvn retry-census:init`");
  }

  @Test
  void aRollOutWarnsOfFindingsAndOfAMissingRegistry() throws Exception {
    shop.addBackoff();
    assertThat(passes(".", "verify", "-Dretry-census.warn"))
        .contains("[WARNING] Would fail, but only warns: 1 unclassified.");
    Files.delete(shop.file(Shop.REGISTRY));
    assertThat(passes(".", "verify", "-Dretry-census.requireRegistry=false", "retry-census:help"))
        .contains(
            "[WARNING] Retries are not checked.",
            "retry-census:classify: Writes the entry",
            "-Dretry-census.warn");
  }

  @Test
  void thePrintedGoalsLeadFromNoRegistryToAFailingEdit() throws Exception {
    Files.delete(shop.file(Shop.REGISTRY));
    assertThat(
            passes(
                ".",
                "retry-census:init",
                "-Dretry-census.limit=longestWait=1h,cautions=no-wait,nested"))
        .contains("mvn retry-census:review");
    assertThat(passes(".", "retry-census:check")).contains("Limits: ");
    String explained = passes(".", "retry-census:explain", "-Dretry-census.site=Backoff.java");
    assertThat(follow(explained, "classify")).contains("retry-growth", "max-delay");
    shop.replace(Shop.FEED, "60_000", "600_000");
    assertThat(fails(".", "retry-census:list", "verify"))
        .contains(
            "(failing)", "behaviour-changed", "mvn retry-census:classify -Dretry-census.args=");
  }

  /** Runs the last such command in the log. */
  private String follow(String log, String goal) throws MavenInvocationException {
    String start = "mvn retry-census:" + goal + " ";
    String line = log.substring(log.lastIndexOf(start)).lines().findFirst().orElseThrow();
    List<String> words = Embedded.words(line.replace("LIFETIME", "in-cycle"));
    return passes(".", words.subList(1, words.size()).toArray(String[]::new));
  }

  @Test
  void initExtendsABacklog() throws Exception {
    shop.replace(
        Shop.REGISTRY, "\"sites\":", "\"scope\": {\"families\": [\"growth\"]}, \"sites\":");
    shop.addBackoff();

    assertThat(
            passes(
                ".",
                "retry-census:init",
                "verify",
                "-Dretry-census.extend",
                "-Dretry-census.family=growth,retry-loop"))
        .contains(
            "Added 1 site to the backlog.", "1 classified, 0 accepted risks, 1 in the backlog");
    assertThat(shop.file(Shop.REGISTRY)).content().contains("retry-loop");
  }

  @Test
  void syncFollowsAFileToAnotherModuleAndTheReportShowsItThere() throws Exception {
    Files.move(shop.file(Shop.BACKOFF), shop.file(Shop.BACKOFF.replace("core/", "app/")));

    assertThat(passes(".", "retry-census:sync", "verify", "retry-census:report"))
        .containsOnlyOnce("Made 1 repair.")
        .contains("1 site: 1 classified");
    assertThat(shop.file("target/retry-census.html"))
        .content()
        .contains("app/src/main/java/shop/Backoff.java");
  }
}
