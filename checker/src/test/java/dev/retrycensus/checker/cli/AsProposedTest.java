package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Kind;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AsProposedTest {
  private Project shop;

  @BeforeEach
  void adoptTheExample(@TempDir Path root) {
    shop = Project.example(root).delete(REGISTRY);
    shop.succeeds("init", "--family", "retry-loop");
  }

  private Kind kindOf(String site) {
    return shop.entry(site).entry().orElseThrow().kind();
  }

  @Test
  void eachSiteGetsItsOwnProposalAndALineOfFigures() {
    assertThat(shop.succeeds("classify", "PriceFeed", "Backoff.delayFor", "--as-proposed"))
        .contains(
            "PriceFeed.java:16:13: process-local, max-delay: attempts unknown, waits 500 ms to 30 s, no jitter\n",
            "5 attempts, waits 200 ms to 3.2 s, 6.2 s in all, no jitter\n",
            "Classified 2 as proposed, and skipped 0.");
    assertThat(kindOf("PriceFeed")).isEqualTo(Kind.RETRY_GROWTH);
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aCautionABlankAndALimitEachSkipASite() {
    shop.replace(
        REGISTRY, "\"version\": 3,", "\"version\": 3, \"limits\": {\"longestWait\": \"10s\"},");
    String before = shop.read(REGISTRY);

    assertThat(
            shop.succeeds(
                "classify", "StockLock.java:22", "Storefront.ease", "PriceFeed", "--as-proposed"))
        .containsSubsequence(
            "skipped: it has the caution overshoots-window",
            "retry-census explain " + SHOP + "StockLock.java#",
            "skipped: the proposal, not-a-retry, needs a reason",
            "skipped: it is over the limit on longestWait",
            "Classified 0 as proposed, and skipped 3.");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
  }

  @Test
  void itLaundersNoChangeSinceAReview() {
    shop.succeeds("classify", "PriceFeed", "--as-proposed");
    shop.replace(SHOP + "PriceFeed.java", "30_000", "600_000");

    assertThat(shop.succeeds("classify", "PriceFeed", "--as-proposed"))
        .contains("skipped: it has had a review");
    assertThat(shop.run("check").exit()).isEqualTo(1);
  }

  @Test
  void itTakesNoClaimBesideIt() {
    assertThat(shop.refuses("classify", "PriceFeed", "--as-proposed", "--lifetime", "persisted"))
        .contains("leave out --lifetime");
    assertThat(
            shop.succeeds(
                "classify", "PriceFeed", "--as-proposed", "--registry", REGISTRY, "--root", "."))
        .contains("Classified 1");
  }

  @Test
  void aCapOnAPathThatAFixedWaitNeverTakesIsNoBound(@TempDir Path folder) {
    Project tree =
        new Project(folder)
            .write(
                "A.java",
                """
      class A {
        static <T> T retry(Callable<T> work, int most, boolean grows) throws Exception {
          for (int attempt = 1; ; attempt++) {
            try { return work.call(); } catch (IOException e) {
              if (attempt >= most) { throw e; }
              Thread.sleep(pause(attempt, grows));
            }
          }
        }
        static long pause(int attempt, boolean grows) {
          if (!grows) { return 100; }
          return Math.min(100L << attempt, 2_000);
        }
        void steady(Api api) throws Exception { retry(() -> api.a(), 8, false); }
        void growing(Api api) throws Exception { retry(() -> api.b(), 8, true); }
      }
      """);
    tree.succeeds("init");

    tree.succeeds("classify", "A.steady", "A.growing", "--as-proposed");

    assertThat(tree.entry("A.steady").entry().orElseThrow().bounds())
        .extracting(Bound::carrier)
        .containsExactly(Carrier.MAX_ATTEMPTS);
    assertThat(tree.entry("A.growing").entry().orElseThrow().bounds())
        .extracting(Bound::carrier)
        .contains(Carrier.MAX_DELAY);
  }
}
