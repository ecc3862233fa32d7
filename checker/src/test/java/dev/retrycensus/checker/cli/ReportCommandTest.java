package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReportCommandTest {
  private static final String YES = "Yes: every retry";

  @TempDir private Path folder;
  private Project project;

  @BeforeEach
  void copyTheExample() {
    project = Project.example(folder.resolve("shop"));
  }

  /** The example's one caution would keep any page from a yes, whatever else is tested. */
  private void dropTheSitesWithACaution() {
    project.delete(SHOP + "StockLock.java").delete(SHOP + "Labels.java");
    for (String site : List.of("StockLock", "Labels.print", "Labels.fetch")) {
      project.succeeds("sync", "--drop", project.entry(site).key());
    }
  }

  private void setLimits(String limits) {
    project.replace(REGISTRY, "\"version\": 3,", "\"version\": 3, \"limits\": " + limits + ",");
  }

  private String page() {
    Run run = project.run("report", "--output", "../out/census.html");
    assertThat(run.err()).isEmpty();
    assertThat(run.exit()).isZero();
    return project.read("../out/census.html");
  }

  private static String card(String page, String symbol) {
    List<String> cards =
        List.of(page.split("<details class=\"site\"|<footer>", -1)).stream()
            .filter(part -> part.contains("<strong>" + symbol + "</strong>"))
            .toList();
    assertThat(cards).hasSize(1);
    return cards.get(0);
  }

  @Test
  void showsEachSiteWithItsCodeAndWitnesses() {
    String page = page();

    assertThat(page)
        .contains("check passes", "retry census of <time>2030-06-01")
        .contains("aria-label=\"persisted, terminal-state: 1\"")
        .doesNotContain("http://", "https://", "unbounded", folder.toString())
        .isEqualTo(page());
    assertThat(card(page, "Backoff.delayFor"))
        .contains("data-standing=\"bounded\"", "1L &lt;&lt; attempt")
        .contains("Outbox.java#Outbox.publish, line ", "The caller&#39;s loop is the bound.");
  }

  @Test
  void thePageOpensWithTheWorstThatListEndsWith() {
    List<String> listed =
        Pattern.compile("(?m)^  \\d\\. (\\S+) ")
            .matcher(project.succeeds("list"))
            .results()
            .map(match -> match.group(1))
            .toList();
    String page = page().replace("<wbr>", "");
    String worst = page.substring(page.indexOf("id=\"worst\""), page.indexOf("id=\"figures\""));

    assertThat(listed).hasSize(3);
    assertThat(worst)
        .containsSubsequence(listed)
        .contains("One wait can last 8 h.", "Usual repair:");
  }

  @Test
  void aCardDrawsTheWaitsAndTheLayers() {
    String page = page();

    assertThat(card(page, "Outbox.publish"))
        .contains("aria-label=\"Waits: 200 ms, 400 ms, 800 ms, 1.6 s, 3.2 s\"");
    assertThat(card(page, "Labels.print"))
        .containsSubsequence(
            "class=\"chain\"", "2 attempts", "Labels.fetch", "× 3 attempts", "6 calls");
    assertThat(card(page, "PriceFeed.onDisconnected")).doesNotContain("time-line");
  }

  @Test
  void severalRootsShareAPageWithALineForEach() {
    Project.example(folder.resolve("twin"))
        .write("Job.clj", "(retry)")
        .replace(SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs *= 3");
    Project both = new Project(folder);
    both.succeeds("report", "shop", "twin", "--output", "both.html");
    String page = both.read("both.html");

    assertThat(page.lines().filter(line -> line.contains("<button type=\"button\" data-service")))
        .satisfiesExactly(
            shop ->
                assertThat(shop)
                    .contains(">shop<", "passes", "5 retries", "10 classified")
                    .doesNotContain("Not read"),
            twin ->
                assertThat(twin)
                    .contains(">twin<", "1 finding", "5 retries", "Not read: 1 .clj file"));
    assertThat(
            Pattern.compile(" id=\"([^\"]*)\"")
                .matcher(page)
                .results()
                .map(match -> match.group(1)))
        .doesNotHaveDuplicates()
        .contains("shop/" + project.entry("Outbox.publish").key());
    assertThat(both.run("report", "shop", "twin", "--output", "twin/" + REGISTRY).exit())
        .isEqualTo(2);
  }

  @Test
  void aCautionKeepsTheAnswerFromAPlainYes() {
    assertThat(page()).contains("has a bound, but 3 sites have a caution.").doesNotContain(YES);

    dropTheSitesWithACaution();
    assertThat(page()).contains(YES);
  }

  @Test
  void soDoesALimitThatIsExceededWaivedOrNotKnownToHold() {
    dropTheSitesWithACaution();
    setLimits("{\"longestWait\": \"5m\"}");
    assertThat(page()).contains("1 entry fails. 1 site is over a limit.", "limit 5 min");

    project.succeeds("classify", "Invoice", "--waive", "longestWait=Dunning is slow.");
    assertThat(page())
        .contains(
            "check passes",
            "but 1 site has a limit waived.",
            "8 h <small>waived",
            "Dunning is slow.");

    project.replace(REGISTRY, "\"longestWait\": \"5m\"", "\"attempts\": 100");
    assertThat(page()).contains("not known to be within the limits.").doesNotContain(YES);
  }

  @Test
  void aBacklogSiteOverALimitPassesAndIsShown() {
    setLimits("{\"longestWait\": \"5m\"}");
    project.changeEntry("Invoice", entry -> Entry.backlog(entry.expression())).succeeds("upgrade");

    String page = page();

    assertThat(page).contains("check passes", "1 site in the backlog is over a limit");
    assertThat(card(page, "Invoice.afterFailedCharge")).contains("8 h, and the limit is 5 min");
  }

  @Test
  void aChangedSettingShowsTheFiguresBeforeAndNow() {
    project.replace("src/main/resources/shop.properties", "max-retries=4", "max-retries=6");

    assertThat(card(page(), "Outbox.publish"))
        .contains("class=\"differs\"><th scope=\"row\">Attempts</th> <td>5</td> <td>7</td>")
        .contains("class=\"\"><th scope=\"row\">First wait</th> <td>200 ms</td> <td>200 ms</td>")
        .contains(" --keep</code>", "retry-census sync --repin ");
  }

  @Test
  void aChangedReadShowsEachProbeBeforeAndNow() {
    project.replace(SHOP + "ParcelService.java", "SECONDS = 120", "SECONDS = 180");

    assertThat(card(page(), "ParcelService.pauseAfter"))
        .contains("86400&quot;</th> <td>waits 2 min</td> <td>waits 3 min</td>");
  }

  @Test
  void aMovedSiteAndItsEntryAreOneCard() {
    String former = project.entry("PriceFeed").key();
    project.move(SHOP + "PriceFeed.java", SHOP + "feed/PriceFeed.java");

    String page = page();

    assertThat(page).doesNotContain("finding stray");
    assertThat(card(page, "PriceFeed.onDisconnected"))
        .contains("id=\"" + former + "\"", ">Place</th>", "<code>retry-census sync</code>");
  }

  @Test
  void aSiteThatIsOnlyRespelledKeepsItsOldLinkAndHasItsNote() {
    String former = project.entry("PriceFeed").key();
    project.replace(SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs = pauseMs * 2");

    assertThat(card(page(), "PriceFeed.onDisconnected"))
        .contains("data-standing=\"bounded\"", "id=\"" + former + "\"", "is spelled otherwise");
  }

  @Test
  void aRandomDrawDoesNotHideTheCap() {
    project.write(
        SHOP + "Poll.java",
        """
        class Poll {
          void run(Client client, java.util.Random random) throws Exception {
            for (int attempt = 0; attempt < 9; attempt++) {
              if (client.poll()) return;
              Thread.sleep(Math.min(100L << attempt, 3000) + random.nextInt(50));
            }
          }
        }
        """);

    assertThat(card(page(), "Poll.run"))
        .contains(
            "Poll.run", "Reaches its cap at attempt", "The retry ends here, after 9 attempts.");
  }

  @Test
  void aLoopIsMarkedAtItsHeaderAndShowsItsReplayBasis() {
    assertThat(card(page(), "Outbox.publish"))
        .containsOnlyOnce("line marked")
        .contains("<dt>Replay</dt>", "<strong>idempotent</strong>");
  }

  @Test
  void aBackoffHasAChartAndALookAlikeHasNone() {
    project.write(
        SHOP + "Block.java", "class Block { double size(int n) { return Math.pow(2, n); } }");

    String page = page();

    assertThat(card(page, "PriceFeed.onDisconnected"))
        .contains(
            "<figure class=\"chart\">", "class=\"capped\"", "<title>30 s at ", "Reaches its cap");
    assertThat(card(page, "Storefront.ease")).doesNotContain("<figure class=\"chart\">");
    assertThat(card(page, "Block.size")).doesNotContain("<figure class=\"chart\">");
  }

  @Test
  void aBoundWhoseWitnessIsGoneIsCountedNowhere() {
    project.replace(SHOP + "Invoice.java", "MAX_FAILURES = 5", "MAX_FAILURES = 500");

    String page = page();

    assertThat(page)
        .contains("check fails: 1 finding", "Needs attention: 1 entry fails.")
        .doesNotContain("to review", "persisted, terminal-state");
    assertThat(card(page, "Invoice.afterFailedCharge"))
        .contains("data-standing=\"failing\"", "data-carrier=\"\"", "does not resolve");
  }

  @Test
  void aChangedSiteFailsAndANewOneIsToReview() {
    project
        .replace(SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs *= 3")
        .write(SHOP + "Mailer.java", "class Mailer { void pause() { delayMs *= 2; } }");

    String page = page();

    assertThat(page)
        .contains("check fails", "1 entry fails and 1 of 11 sites is still to review.")
        .doesNotContain("finding stray");
    assertThat(card(page, "PriceFeed.onDisconnected"))
        .contains("data-standing=\"failing\"", "behaviour-changed");
    assertThat(card(page, "Mailer.pause")).contains("data-standing=\"unclassified\"");
  }

  @Test
  void aStaleEntryAloneLeavesTheQuestionOpen() {
    project.replace(SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs = elsewhere.next()");

    assertThat(page())
        .contains("1 entry has no site.", "finding stray", "retry-census sync --drop ");
  }

  @Test
  void theBacklogPassesTheCheckAndLeavesTheQuestionOpen() {
    project
        .changeEntry("PriceFeed", entry -> Entry.backlog(entry.expression()))
        .succeeds("upgrade");

    assertThat(page()).contains("check passes", "Not known yet", "In the backlog <b>1</b>");
  }

  @Test
  void anAcceptedRiskIsNoYesAndFailsOnceExpired() {
    dropTheSitesWithACaution();
    project.changeEntry(
        "PriceFeed",
        entry ->
            Entry.of(Kind.ACCEPTED_RISK)
                .reason("Being replaced.")
                .ticket("OPS-12")
                .until(LocalDate.of(2030, 6, 1))
                .witnesses(entry.allWitnesses())
                .reviewed(entry.reviewed())
                .build());
    assertThat(page())
        .contains("with 1 accepted risk.", "Being replaced.", "OPS-12")
        .doesNotContain(YES);

    project.replace(REGISTRY, "2030-06-01", "2030-05-31");
    assertThat(card(page(), "PriceFeed.onDisconnected"))
        .contains("data-standing=\"failing\"", "expired");
  }

  @Test
  void aBoundUnderASettingOrLeftToCallersIsNoYes() {
    dropTheSitesWithACaution();
    project.changeEntry(
        "PriceFeed",
        entry ->
            entry.toBuilder()
                .bounds(List.of(new Bound(Carrier.MAX_DELAY, "cap is on", entry.allWitnesses())))
                .build());
    project.changeEntry(
        "Backoff.delayFor",
        entry ->
            entry.toBuilder()
                .lifetime(Lifetime.CALLER_DEFINED)
                .bounds(List.of(new Bound(Carrier.CALLER, null, entry.allWitnesses())))
                .build());

    String page = page();

    assertThat(page).doesNotContain(YES);
    assertThat(card(page, "PriceFeed.onDisconnected"))
        .contains("data-standing=\"conditional\"", "only when cap is on");
    assertThat(card(page, "Backoff.delayFor")).contains("data-standing=\"callers\"");
  }

  @Test
  void theLinesAroundAConfigKeyStayOffThePage() {
    project.write(
        "src/main/resources/application.properties",
        "db.password=hunter2\nresilience4j.retry.instances.a.enable-exponential-backoff=true\n");

    assertThat(page()).contains("enable-exponential-backoff").doesNotContain("hunter2");
  }

  @Test
  void charactersThatReorderTextAreSpelledOut() {
    String override = Character.toString(0x202e);
    project.changeEntry("PriceFeed", entry -> entry.toBuilder().note("a" + override + "b").build());

    assertThat(page()).contains("a\\u202eb").doesNotContain(override);
  }

  @Test
  void aTreeWithNoSiteSaysSo() {
    project = new Project(folder.resolve("plain")).write("A.java", "class A {}");
    project.run("init");

    assertThat(page()).contains("No site was found.", "Read 1 Java file").doesNotContain(YES);
  }

  @Test
  void aCheckLoadsNeitherThePageNorItsTemplateEngine() throws Exception {
    Process check =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "check",
                project.root().toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(check.getInputStream().readAllBytes(), UTF_8))
        .contains("dev.retrycensus.checker.gate.Gate ")
        .doesNotContain("com.samskivert.", "dev.retrycensus.checker.html.");
    assertThat(check.waitFor()).isZero();
  }

  @Test
  void withoutAVerdictNothingIsWritten() {
    String registry = project.read(REGISTRY);
    assertThat(project.run("report").err()).contains("--output");
    assertThat(project.run("report", "--output", REGISTRY).exit()).isEqualTo(2);
    assertThat(project.read(REGISTRY)).isEqualTo(registry);

    project.write(REGISTRY, "{");
    assertThat(project.run("report", "--output", "census.html").exit()).isEqualTo(2);
    assertThat(project.root().resolve("census.html")).doesNotExist();
  }
}
