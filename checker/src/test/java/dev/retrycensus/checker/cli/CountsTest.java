package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.registry.Entry;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page, {@code list} and {@code check} must count the same things. */
class CountsTest {
  private static final Map<String, String> BUTTONS =
      Map.of(
          "/classified", "data-review=\"classified\"",
          "/acceptedRisks", "data-review=\"accepted-risk\"",
          "/backlog", "data-review=\"backlog\"",
          "/unclassified", "data-review=\"unclassified\"",
          "/limits/over", "data-flag=\"over-limit\"",
          "/limits/waived", "data-flag=\"waived\"",
          "/limits/unknown", "data-flag=\"limit-unknown\"",
          "/limits/backlogOver", "data-flag=\"backlog-over\"",
          "/limits/unclassifiedOver", "data-flag=\"unclassified-over\"");

  private Project project;

  @BeforeEach
  void copyTheExample(@TempDir Path folder) {
    project = Project.example(folder.resolve("shop"));
  }

  private void setLimits(String limits) {
    project.replace(REGISTRY, "\"version\": 3,", "\"version\": 3, \"limits\": {" + limits + "},");
  }

  private static List<String> all(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** Gives what {@code check} says, once the page and the list are seen to say the same. */
  private JsonNode agreedCheck() {
    JsonNode check = project.json("check");
    project.succeeds("report", "--output", "../census.html");
    String page = project.read("../census.html");
    BUTTONS.forEach(
        (key, button) -> {
          int count = check.at("/summary" + key).asInt();
          assertThat(all("<button[^>]* " + button + ">[^<]*<b>(\\d+)", page))
              .as(key)
              .isEqualTo(count == 0 ? List.of() : List.of(String.valueOf(count)));
        });
    int sites = check.at("/summary/sites").asInt();
    assertThat(page).contains(">" + sites + " of " + sites + "<");
    assertThat(project.json("list").findValuesAsText("role"))
        .filteredOn(role -> !role.equals("part"))
        .hasSize(sites);

    List<String> types = check.get("findings").findValuesAsText("type");
    assertThat(all("<div class=\"(finding)[ \"]", page)).hasSameSizeAs(types);
    types.forEach(
        type ->
            assertThat(page)
                .contains(">" + types.stream().filter(type::equals).count() + " " + type + "<"));
    assertThat(all("<a [^>]*href=\"#([^\"]*)\"", page))
        .allSatisfy(
            link ->
                assertThat(page)
                    .contains(" id=\"" + URLDecoder.decode(link, StandardCharsets.UTF_8) + "\""));
    return check;
  }

  @Test
  void aPartWithAnEntryIsNoSecondRetry() {
    assertThat(agreedCheck().at("/summary/sites").asInt())
        .isEqualTo(project.registry().read().entries().size() - 1);
  }

  @Test
  void everyCountAndEveryFindingIsOnThePage() {
    project
        .changeEntry("StockLock", entry -> Entry.backlog(entry.expression()))
        .succeeds("upgrade");
    project.succeeds("classify", "Payments.charge", "--kind", "accepted-risk", "--reason", "Old.");
    setLimits("\"attempts\": 4, \"longestWait\": \"1s\"");
    project.succeeds("classify", "Labels.print", "--waive", "longestWait=Printing can wait.");
    project
        .replace(SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs *= 3")
        .move(SHOP + "ParcelService.java", SHOP + "parcel/ParcelService.java")
        .delete(SHOP + "Storefront.java")
        .write(
            SHOP + "Mail.java",
            """
            class Mail {
              void send() throws Exception {
                for (int attempt = 0; attempt < 50; attempt++) {
                  try { server.send(); return; } catch (IOException e) { Thread.sleep(10); }
                }
              }
            }
            """);

    JsonNode check = agreedCheck();

    assertThat(BUTTONS.keySet())
        .allSatisfy(key -> assertThat(check.at("/summary" + key).asInt()).as(key).isPositive());
    assertThat(check.get("findings").findValuesAsText("type"))
        .contains("unclassified", "stale", "behaviour-changed", "over-limit");
  }

  @Test
  void aRetryOverTwoLimitsCountsOnce() {
    setLimits("\"attempts\": 8, \"calls\": 8");

    JsonNode check = agreedCheck();

    assertThat(check.at("/summary/limits/over").asInt()).isOne();
    assertThat(check.get("findings").findValuesAsText("id"))
        .filteredOn(id -> id.contains("StockLock"))
        .hasSize(2);
  }

  @Test
  void aSiteWhoseIdAChangeMovedStillHasItsEntry() {
    project.replace(SHOP + "PriceFeed.java", "pauseMs *= 2", "pauseMs *= 3");

    assertThat(agreedCheck().at("/summary/unclassified").asInt()).isZero();
  }

  @Test
  void aRetryThatAPartCoversCountsInItsPlace() {
    project
        .delete(REGISTRY)
        .initWithoutLoops()
        .succeeds("init", "--extend", "--family", "retry-loop");

    JsonNode summary = agreedCheck().get("summary");

    assertThat(summary.get("backlog")).isEqualTo(summary.get("sites"));
    assertThat(project.read("../census.html")).contains("that of its part");
  }
}
