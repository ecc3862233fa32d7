package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the gate lets through and what it stops, each as a change to the example service. */
class GateTest {
  private static final String TEST = "src/test/java/shop/StorefrontTest.java";
  private static final List<Witness> SOME_WITNESS =
      List.of(Witness.test(TEST + "#StorefrontTest.easingEndsAtOne"));

  private Project shop;

  @BeforeEach
  void copyExample(@TempDir Path root) {
    shop = Project.example(root);
  }

  @Test
  void theExamplePassesStrictlyAndCoversEveryCarrierAndLifetime() {
    assertThat(new Project(Project.EXAMPLE).findings("--strict")).isEmpty();
    assertThat(shop.findings("--exhaustive")).isEmpty();

    List<Entry> entries =
        shop.registry().read().entries().stream().map(e -> e.entry().orElseThrow()).toList();
    assertThat(entries)
        .flatMap(Entry::bounds)
        .map(Bound::carrier)
        .contains(
            Carrier.MAX_DELAY, Carrier.MAX_ATTEMPTS, Carrier.MAX_WINDOW, Carrier.TERMINAL_STATE);
    assertThat(entries)
        .map(Entry::lifetime)
        .contains(Lifetime.IN_CYCLE, Lifetime.PROCESS_LOCAL, Lifetime.PERSISTED);
    assertThat(shop.read(REGISTRY)).isEqualTo(shop.registry().read().toJson());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sleep(100 * (long) Math.pow(2, attempt));", "long d = base * (1L << n);"})
  void aNewSiteIsUnclassified(String statement) {
    shop.write(SHOP + "New.java", "class New {\n  void f() { " + statement + " }\n}");

    assertThat(shop.findings()).containsExactly("unclassified");
    assertThat(shop.run("check").out())
        .containsPattern("^src/main/java/shop/New.java:2:\\d+: unclassified: ")
        .doesNotContainIgnoringCase("unbounded");
  }

  @Test
  void aWiderCatchIsPointedAt() {
    shop.replace(SHOP + "Outbox.java", "catch (IOException", "catch (Exception");
    long line =
        shop.read(SHOP + "Outbox.java").lines().takeWhile(one -> !one.contains("catch (")).count();

    assertThat(shop.run("check").out())
        .startsWith(SHOP + "Outbox.java:" + (line + 1) + ": behaviour-changed: ");
  }

  @Test
  void aSecondSiteInAClassifiedMethodIsUnclassified() {
    shop.replace(SHOP + "Backoff.java", "return", "long more = baseMs * (3L << attempt); return");
    assertThat(shop.findings()).containsExactly("unclassified");
  }

  @Test
  void aTwinOnTheSameLineInheritsNothing() {
    shop.replace(SHOP + "PriceFeed.java", "pauseMs *= 2;", "pauseMs *= 2; pauseMs *= 2;");
    assertThat(shop.findings()).containsExactly("unclassified", "unclassified", "stale");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "attempt <= maxRetries || more",
        "attempt <= maxRetries * 1000",
        "/* attempt <= maxRetries */"
      })
  void weakeningTheCallersLoopFailsThoughTheSiteIsUntouched(String condition) {
    shop.replace(SHOP + "Outbox.java", "attempt <= maxRetries", condition);
    // The loop is a site too, and has changed.
    assertThat(shop.findings()).containsExactly("behaviour-changed", "behaviour-changed");
    assertThat(shop.json("check").get("findings"))
        .anyMatch(
            finding ->
                finding.get("id").asText().contains("Backoff.delayFor")
                    && finding.get("advice").asText().contains("Outbox.java#Outbox.publish"));
  }

  @Test
  void aTerminalStateIsABoundUntilItsGuardChanges() {
    assertThat(shop.entry("Invoice").entry().orElseThrow().bounds())
        .map(Bound::carrier)
        .containsExactly(Carrier.TERMINAL_STATE);
    shop.replace(SHOP + "Invoice.java", "Status.WRITTEN_OFF", "Status.OPEN");
    assertThat(shop.findings()).containsExactly("unresolved-witness");
  }

  @Test
  void raisingAPinnedSettingFails() {
    shop.replace("src/main/resources/shop.properties", "=4", "=40");
    assertThat(shop.findings()).containsExactly("behaviour-changed", "behaviour-changed");
    assertThat(shop.run("check").out()).contains("sync --repin");
  }

  @Test
  void deletingAClassifiedSiteIsStale() throws IOException {
    Files.delete(shop.root().resolve(SHOP + "PriceFeed.java"));

    assertThat(shop.findings()).containsExactly("stale");
    assertThat(shop.run("check").out())
        .startsWith(REGISTRY + ":" + shop.entry("PriceFeed").line() + ": stale: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Storefront.ease", "Storefront.featuredOffset"})
  void aLookAlikePassesOnlyWithAnEntryAndAWitness(String symbol) {
    assertThat(shop.entry(symbol).is(Kind.NOT_A_RETRY)).isTrue();

    shop.changeEntry(symbol, entry -> entry.toBuilder().witnesses(List.of()).build());
    assertThat(shop.findings()).containsExactly("invalid-entry");

    String key = shop.entry(symbol).key();
    shop.registry().update(registry -> registry.edit().remove(key).build());
    assertThat(shop.findings()).containsExactly("unclassified");
  }

  @ParameterizedTest
  @CsvSource({"easingEndsAtOne, other, no such member", "@Test, @Disabled @Test, is disabled"})
  void aDeletedOrDisabledTestIsNoWitness(String before, String after, String reason) {
    shop.replace(TEST, before, after);

    assertThat(shop.findings()).containsExactly("unresolved-witness");
    assertThat(shop.run("check").out()).contains(reason);
  }

  @Test
  void layoutCommentsAndLineEndsChangeNoId() {
    for (String name : List.of("Backoff", "Invoice", "Outbox", "PriceFeed", "ParcelService")) {
      String path = SHOP + name + ".java";
      String reflowed = shop.read(path).replace("(", " ( /* so */\n\t").replace(" * ", "*");
      shop.write(path, ("// Moved down.\n\n" + reflowed).replace("\n", "\r\n"));
    }
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void removingAClampChangesTheId(@TempDir Path root) {
    Project project =
        new Project(root)
            .write("A.java", "class A { long delay(int n) { return Math.min(100L << n, CAP); } }");
    assertThat(project.run("init").exit()).isZero();

    project.replace("A.java", "Math.min(100L << n, CAP)", "100L << n");

    assertThat(project.findings()).containsExactly("behaviour-changed");
    JsonNode finding = project.json("check").at("/findings/0");
    assertThat(finding.get("was").asText())
        .isEqualTo(project.entry("A.delay").key())
        .isNotEqualTo(finding.get("id").asText());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "policy", "retry-after", | "policy",                                                    | scope.families leaves out
          "scope": {               | "scope": {"exclude": [{"glob": "**/Parcel*", "reason": "x"}], | scope.exclude leaves out
          """)
  void narrowingTheScopeCannotHideAnEntry(String before, String after, String advice) {
    shop.replace(REGISTRY, before, after);
    assertThat(shop.findings()).containsExactly("stale");
    assertThat(shop.run("check").out()).contains(advice);
  }

  @Test
  void aKindMustFitItsSite() {
    shop.changeEntry(
        "ParcelService",
        entry -> entry.toBuilder().kind(Kind.RETRY_GROWTH).accepts(List.of()).build());

    assertThat(shop.findings()).containsExactly("invalid-entry");
    assertThat(shop.run("check").out()).contains("kind retry-growth does not fit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          r.setHeader("Retry-After", "5");                    | true
          if (r.containsHeader("Retry-After")) go();          | true
          if (r.getHeader("Retry-After") != null) go();       | true
          if (r.firstValue("Retry-After").isPresent()) go();  | true
          String s = r.getHeader("Retry-After");              | false
          sleep(r != null ? parse(r.getHeader("Retry-After")) : 0); | false
          """)
  void witnessesAloneDoForAWriteOrAPresenceTestOnly(String statement, boolean passes) {
    shop.write(SHOP + "New.java", "class New { void f() { " + statement + " } }");
    String id = shop.json("check").at("/findings/0/id").asText();
    Entry entry = Entry.of(Kind.RETRY_AFTER).witnesses(SOME_WITNESS).build();
    shop.registry().update(r -> r.edit().put(SiteId.parse(id).orElseThrow(), entry).build());
    shop.succeeds("upgrade");

    assertThat(shop.findings()).isEqualTo(passes ? List.of() : List.of("invalid-entry"));
  }

  @Test
  void aMisspelledIdIsOneFindingWithTheRightSpelling() {
    String id = shop.entry("StockLock").key();
    shop.replace(REGISTRY, id, id.replace("/", "\\\\"));

    assertThat(shop.findings()).containsExactly("invalid-entry");
    assertThat(shop.run("check").out()).contains("the id is spelled " + id);
  }

  @Test
  void anAcceptedRiskIsCountedFailsStrictlyAndExpires() {
    Entry.Builder risk = Entry.of(Kind.ACCEPTED_RISK).reason("Later.").witnesses(SOME_WITNESS);

    shop.changeEntry(
        "PriceFeed",
        entry -> risk.reviewed(entry.reviewed()).until(LocalDate.of(2030, 6, 1)).build());
    assertThat(shop.findings()).isEmpty();
    assertThat(shop.json("check").at("/summary/acceptedRisks").asInt()).isOne();
    assertThat(shop.findings("--strict")).containsExactly("accepted-risk");

    shop.changeEntry(
        "PriceFeed",
        entry -> risk.reviewed(entry.reviewed()).until(LocalDate.of(2030, 5, 31)).build());
    assertThat(shop.findings()).containsExactly("expired");
    assertThat(shop.findings("--strict")).containsExactly("expired");
  }

  @Test
  void aPersistedCounterWithOnlyAConditionalStopGetsANote() {
    assertThat(shop.json("check").get("notes")).isEmpty();
    shop.replace(
        REGISTRY, "\"terminal-state\",", "\"terminal-state\", \"when\": \"dunning is on\",");

    assertThat(shop.findings()).isEmpty();
    assertThat(shop.run("check").out()).contains("note: the counter survives a restart");
  }

  @Test
  void likelyRetriesComeFirst() {
    shop.write(SHOP + "A.java", "class A { double area(double r) { return Math.pow(r, n); } }")
        .write(SHOP + "Z.java", "class Z { void f() { backoffMs *= 2; } }");

    assertThat(shop.json("check").get("findings").findValuesAsText("path"))
        .containsExactly(SHOP + "Z.java", SHOP + "A.java");
  }
}
