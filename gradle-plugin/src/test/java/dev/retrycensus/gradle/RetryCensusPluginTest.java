package dev.retrycensus.gradle;

import static dev.retrycensus.gradle.Shop.BACKOFF;
import static dev.retrycensus.gradle.Shop.FEED;
import static dev.retrycensus.gradle.Shop.REGISTRY;
import static dev.retrycensus.gradle.Shop.suggested;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gradle.testkit.runner.TaskOutcome.FAILED;
import static org.gradle.testkit.runner.TaskOutcome.SUCCESS;

import java.io.IOException;
import java.nio.file.Path;
import org.gradle.testkit.runner.BuildResult;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetryCensusPluginTest {
  private Shop shop;

  @BeforeEach
  void createBuild(@TempDir Path folder) throws IOException {
    shop = Shop.in(folder.resolve("the shop"));
  }

  @Test
  void thePrintedCommandsLeadFromNoRegistryToAFailingEdit() throws Exception {
    BuildResult noRegistry = shop.fails("gradle check");
    BuildResult init = shop.passes(suggested(noRegistry, "Init"));
    BuildResult review = shop.answers(suggested(init, "Review"), "1\nin-cycle\ny\n");
    assertThat(review.getOutput()).contains("Saved 1 of 1.");
    assertThat(shop.passes("gradle check").getOutput()).containsOnlyOnce("1 site: 1 classified");

    shop.edit(FEED, "60_000", "600_000");
    BuildResult edited = shop.fails("gradle check");
    assertThat(edited.getOutput()).contains("Reusing configuration cache", "600_000");
    assertThat(edited.task(":retryCensusCheck").getOutcome()).isEqualTo(FAILED);

    BuildResult evidence = shop.passes(suggested(edited, "Explain"));
    shop.passes(suggested(evidence, "--candidate").replace("LIFETIME", "in-cycle"));
    assertThat(shop.passes("gradle check").getOutput()).contains("1 site: 1 classified");
  }

  @Test
  void quotesAndSpacesSurviveTheShellAndGradle() throws Exception {
    shop.passes("gradle retryCensusInit");
    shop.edit(BACKOFF, "pow(2, attempt)", "pow(2, attempt + \"it's $x\".length())");
    BuildResult evidence = shop.passes(suggested(shop.fails("gradle check"), "Explain"));
    shop.passes(suggested(evidence, "not-a-retry").replace("--reason ", "--reason Easing."));
    assertThat(shop.read(REGISTRY))
        .contains("\"code\": \"Math.pow(2, attempt + \\\"it's $x\\\".length())\"");
  }

  @Test
  void theCheckOfOneProjectReadsTheWholeBuildAndIsNeverUpToDate() throws Exception {
    shop.passes("gradle retryCensusInit :core:check");
    shop.passes("gradle :core:check");
    BuildResult again = shop.passes("gradle :core:check");
    assertThat(again.task(":retryCensusCheck").getOutcome()).isEqualTo(SUCCESS);
    assertThat(again.getOutput()).contains("Reusing configuration cache", "Read 2 Java files");
  }

  @Test
  void strictFailsOnTheBacklogAndWarnOnlyPrintsIt() throws Exception {
    shop.configure("strict = true");
    assertThat(shop.fails("gradle retryCensusInit retryCensusCheck").getOutput())
        .contains("Failed: 1 unclassified.");

    shop.configure("strict = true; warn = true; also = ['sarif=build/census.sarif']");
    assertThat(shop.passes("gradle -q retryCensusCheck").getOutput()).contains("unclassified");
    assertThat(shop.read("build/census.sarif")).contains(BACKOFF);

    shop.write(REGISTRY, "{");
    assertThat(shop.fails("gradle retryCensusCheck").getOutput()).contains(REGISTRY);
  }

  @Test
  void aRegistryThatIsNotRequiredIsMissedAloudAndCheckedOnceItExists() throws Exception {
    shop.configure("requireRegistry = false; strict = true");
    BuildResult unchecked = shop.passes("gradle -q retryCensusCheck");
    assertThat(unchecked.getOutput()).contains("Retries are not checked.");

    shop.passes(suggested(unchecked, "Init"));
    assertThat(shop.fails("gradle -q retryCensusCheck").getOutput()).contains("1 unclassified");
  }

  @Test
  void aMistypedRootFailsEvenIfNoRegistryIsRequired() throws Exception {
    shop.configure("requireRegistry = false; root = file('croe')");
    assertThat(shop.fails("gradle retryCensusCheck").getOutput()).contains("croe");
  }

  @Test
  void suggestionsFitAWrapperAndAnotherRootAndRegistry() throws Exception {
    shop.write("gradlew", "");
    shop.configure("root = file('core'); registry = file('our retries.json'); strict = true");
    BuildResult init = shop.passes("./gradlew retryCensusInit");
    BuildResult backlog = shop.fails(suggested(init, "Check"));
    shop.passes(suggested(backlog, "Classify").replace("--reason ''", "--reason 'A curve.'"));
    assertThat(shop.read("our retries.json")).contains("\"src/main/java/shop/", "A curve.");
  }

  @Test
  void aRenamedMethodIsFollowedBySync() throws Exception {
    shop.passes("gradle retryCensusInit");
    shop.edit(BACKOFF, "delayFor", "delayAt");
    shop.edit(FEED, "delayFor", "delayAt");
    shop.passes(suggested(shop.passes("gradle retryCensusCheck"), "Sync"));
    assertThat(shop.read(REGISTRY)).contains("Backoff.delayAt").doesNotContain("delayFor");
  }

  @Test
  void listDiffUpgradeAndReportRunTheirCommands() throws Exception {
    shop.passes("gradle retryCensusInit retryCensusReport");
    assertThat(shop.read("build/reports/retry-census.html")).contains("Backoff.delayFor");
    assertThat(shop.passes("gradle -q retryCensusList --args='--format json'").getOutput())
        .startsWith("{")
        .contains("Backoff.delayFor");
    assertThat(shop.passes("gradle -q retryCensusUpgrade --args=--help").getOutput())
        .contains("retry-census upgrade", "--dry-run");

    Shop.in(shop.top().resolveSibling("before"));
    shop.edit(FEED, "60_000", "600_000");
    assertThat(shop.passes("gradle -q retryCensusDiff --args=../before").getOutput())
        .contains("1 min", "10 min");
  }

  @Test
  void aSubprojectIsToldWhereThePluginBelongs() throws Exception {
    shop.write("core/build.gradle", "plugins { id 'dev.retrycensus' }");
    assertThat(shop.fails("gradle help").getOutput()).contains("top project only, not to :core");
  }
}
