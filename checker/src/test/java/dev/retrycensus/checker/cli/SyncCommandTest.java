package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Kind;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SyncCommandTest {
  private static final String FEED = SHOP + "PriceFeed.java";

  @TempDir Path folder;
  private Project shop;

  @BeforeEach
  void copyExample() {
    shop = Project.example(folder.resolve("shop"));
  }

  private Project adopted(String... pathsAndSources) {
    Project project = new Project(folder.resolve("other"));
    for (int i = 0; i < pathsAndSources.length; i += 2) {
      project.write(pathsAndSources[i], pathsAndSources[i + 1]);
    }
    project.succeeds("init");
    return project;
  }

  @Test
  void aRegistryInStepIsNotRewritten() {
    shop.write(REGISTRY, shop.read(REGISTRY).replace("  ", "\t"));
    String before = shop.read(REGISTRY);
    assertThat(shop.succeeds("sync")).isEqualTo("Nothing to repair.\n");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
  }

  @Test
  void aMovedPackageLosesNoEntry() {
    String before = shop.read(REGISTRY);
    shop.move("src/main/java/shop", "src/main/java/com/acme/store")
        .move("src/test/java/shop", "src/test/java/com/acme/store");
    assertThat(shop.run("check").out())
        .contains("(moved from " + SHOP, "; moved to src/main/java/com/acme/store/")
        .contains("\n    retry-census sync\n")
        .doesNotContain("retry-census explain");

    assertThat(shop.succeeds("sync", "--dry-run")).contains("nothing was written");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);

    assertThat(shop.succeeds("sync")).contains("moved: " + FEED, "witness moved: src/test/");
    assertThat(shop.findings("--strict")).isEmpty();
    assertThat(shop.read(REGISTRY)).isEqualTo(before.replace("java/shop/", "java/com/acme/store/"));
  }

  @Test
  void entriesAndWitnessesFollowARenamedClassAndMethod() {
    shop.replace(FEED, "PriceFeed", "Ticker")
        .move(FEED, SHOP + "Ticker.java")
        .replace(SHOP + "StockLock.java", "acquire", "await");
    shop.succeeds("sync");
    assertThat(shop.findings()).isEmpty();
    assertThat(shop.read(REGISTRY)).contains("Ticker.java#Ticker.MAX_PAUSE_MS", "StockLock.await");
  }

  @Test
  void aWitnessFollowsCodeThatHoldsNoSite() {
    shop.move("src/test/java/shop/StorefrontTest.java", "src/test/java/ui/StorefrontTest.java");
    assertThat(shop.run("check").out()).contains("unresolved-witness", "retry-census sync\n");
    shop.succeeds("sync");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aDeletedBoundIsNotReplacedByALookAlike() {
    shop.replace(FEED, "pauseMs = MAX_PAUSE_MS;", "")
        .replace(
            FEED,
            "void onConnected() {",
            "void other() { if (pauseMs > MAX_PAUSE_MS) { pauseMs = MAX_PAUSE_MS; } }"
                + " void onConnected() {");
    shop.succeeds("sync");
    assertThat(shop.findings()).containsExactly("behaviour-changed");
  }

  @Test
  void aStrangerWithTheSameCodeInheritsNoReview() {
    shop.delete(FEED).write(SHOP + "Mail.java", "class Mail { void wait1() { pauseMs *= 2; } }");
    assertThat(shop.succeeds("sync")).contains("nothing shows that it moved there");
    assertThat(shop.findings()).containsExactly("unclassified", "stale");
  }

  @Test
  void aCopyInTwoPlacesIsNoMove() {
    String source = "class A { void f() { delay *= 2; } }";
    Project project = adopted("a/A.java", source);
    project.move("a/A.java", "b/A.java").write("c/A.java", source);
    assertThat(project.succeeds("sync")).startsWith("kept: a/A.java");
    assertThat(project.findings()).containsExactly("unclassified", "unclassified", "stale");
  }

  @Test
  void backlogTwinsAndNamesakesMoveEachToItsOwnPlace() {
    String source = "class A { void f() { delay *= 2; delay *= 2; } }";
    Project project = adopted("old/x/A.java", source, "old/y/A.java", source);
    String before = project.read(REGISTRY);
    project.move("old", "new").succeeds("sync");
    assertThat(project.read(REGISTRY)).isEqualTo(before.replace("old/", "new/"));
  }

  @Test
  void aChangedSiteKeepsItsEntryAsADraft() {
    String before = shop.read(REGISTRY);
    shop.replace(FEED, "*= 2", "*= 3");
    assertThat(shop.succeeds("sync")).contains("changed at " + FEED + ":16", "retry-census review");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
    assertThat(shop.findings()).containsExactly("behaviour-changed");
    assertThat(shop.run("check").out())
        .contains("the site is pauseMs *= 3 (changed from pauseMs *= 2)", " --keep\n");
  }

  @Test
  void onlyAnEntryThatVouchesForNoRetryGoesUnasked() {
    String key = shop.entry("PriceFeed").key();
    shop.delete(FEED).delete(SHOP + "Storefront.java");
    assertThat(shop.succeeds("sync"))
        .contains("dropped: " + SHOP + "Storefront.java", "retry-census sync --drop " + key)
        .endsWith("Made 2 repairs. Left for review: 1.\n");
    assertThat(shop.entry("PriceFeed").is(Kind.RETRY_GROWTH)).isTrue();

    shop.succeeds("sync", "--drop", "PriceFeed");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aBacklogEntryGoesWithItsSite() {
    Project project = adopted("A.java", "class A { void f() { delay *= 2; } }");
    project.write("A.java", "class A {}").succeeds("sync");
    assertThat(project.registry().read().entries()).isEmpty();
  }

  @Test
  void dropTakesOneStaleEntry() {
    assertThat(shop.refuses("sync", "--drop", "PriceFeed")).contains("its site is still there");
    shop.delete(FEED).delete(SHOP + "Invoice.java");
    assertThat(shop.refuses("sync", "--drop", "shop")).contains("fits 2 entries");
    assertThat(shop.refuses("sync", "--drop", "Nothing")).contains("no entry has such an id");
    assertThat(shop.refuses("sync", "--drop", "")).contains("no entry has such an id");
  }

  @Test
  void aNewValueIsRepinnedOnlyOnRequest() {
    String ref = FEED + "#PriceFeed.MAX_PAUSE_MS";
    shop.replace(FEED, "30_000", "60_000");
    assertThat(shop.run("check").out()).contains("retry-census sync --repin " + ref);
    assertThat(shop.succeeds("sync")).contains("retry-census sync --repin " + ref);
    assertThat(shop.findings()).containsExactly("behaviour-changed");

    assertThat(shop.succeeds("sync", "--repin", ref))
        .contains("was MAX_PAUSE_MS = 30_000", "now MAX_PAUSE_MS = 60_000", "in " + FEED);
    assertThat(shop.findings()).isEmpty();
    assertThat(shop.refuses("sync", "--repin", "FIRST_PAUSE_MS")).contains("no witness pins");
  }

  @Test
  void aSettingIsRepinnedByItsKey() {
    shop.replace("src/main/resources/shop.properties", "retries=4", "retries=6");
    assertThat(shop.succeeds("sync", "--repin", "outbox.max-retries"))
        .contains("now outbox.max-retries=6");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aMisspelledIdIsMended() {
    String before = shop.read(REGISTRY);
    String id = shop.entry("StockLock").key();
    shop.replace(REGISTRY, id, id.replace("/", "\\\\")).succeeds("sync");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
  }

  @Test
  void theSuggestedCommandWorksFromWhereTheUserStands() {
    shop.move(REGISTRY, "my census.json").move(FEED, SHOP + "feed/PriceFeed.java");
    assertThat(Run.in(folder, "check", "shop", "--registry", "shop/my census.json").out())
        .contains("retry-census sync shop --registry 'shop/my census.json'\n");
  }
}
