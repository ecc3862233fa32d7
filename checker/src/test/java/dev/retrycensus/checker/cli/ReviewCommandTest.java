package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Waiver;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReviewCommandTest {
  private static final String FEED = SHOP + "PriceFeed.java";

  private Project shop;

  @BeforeEach
  void copyExample(@TempDir Path root) {
    shop = Project.example(root);
  }

  private void startAfresh() {
    shop.delete(REGISTRY).succeeds("init", "--family", "retry-loop");
  }

  /** A {@code ;} ends each answer. */
  private String review(String options, String answers) {
    String[] arguments = ClassifyCommandTest.words(("review " + options).strip());
    Run run = Run.withInput(answers.replace(';', '\n'), shop.root(), arguments);
    assertThat(run.err()).isEmpty();
    assertThat(run.exit()).isZero();
    return run.out();
  }

  private Entry entry(String partOfId) {
    return shop.entry(partOfId).entry().orElseThrow();
  }

  @Test
  void aRegistryInOrderLeavesNothingToReview() {
    assertThat(review("", "")).isEqualTo("Nothing to review.\nEvery site has had a review.\n");
  }

  @Test
  void likelyRetriesComeFirstAndSkippingWritesNothing() {
    shop.write("A.java", "class A { double area(double r) { return Math.pow(r, n); } }")
        .write("Z.java", "class Z { void f() { backoffMs *= 2; } }");
    String before = shop.read(REGISTRY);
    assertThat(review("", "s;;"))
        .containsSubsequence("1 of 2", "Z.java:1", "2 of 2", "A.java:1", "Saved 0 of 2.");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
  }

  @Test
  void aCautionComesFirstAndThenTheLongestRetry() {
    String retry =
        """
        class %s {
          void run() throws Exception {
            for (int attempt = 1; attempt < %s && !send(); attempt++) Thread.sleep(100L << attempt);
          }
        }
        """;
    shop.write("A.java", retry.formatted("A", 3))
        .write("B.java", retry.formatted("B", 9))
        .write("C.java", retry.formatted("C", 99));
    assertThat(review("", "s;s;s;"))
        .containsSubsequence(
            "1 of 3", "C.java:3", "overflow", "2 of 3", "B.java:3", "3 of 3", "A.java:3");
  }

  @Test
  void aYesIsNoReasonForAWaiver() {
    startAfresh();
    shop.succeeds("init", "--extend", "--limit", "longestWait=1s");

    assertThat(review("--only PriceFeed", "y;y;The feed is slow.;"))
        .contains("give the reason in words");
    assertThat(entry("PriceFeed").waivers()).map(Waiver::reason).containsOnly("The feed is slow.");
  }

  @Test
  void aProposalWithNoBlankTakesOneAnswer() {
    Entry original = entry("PriceFeed");
    startAfresh();
    assertThat(review("--only PriceFeed", "y;"))
        .contains(
            "No wait over 30 s, because of MAX_PAUSE_MS at PriceFeed.java:17, which is 30000 (PriceFeed.java:6).",
            "Right? ")
        .doesNotContain("process-local", "max-delay", "witness");
    assertThat(entry("PriceFeed")).isEqualTo(original);
  }

  @Test
  void theLookAlikesOfOneFileAreOfferedTogether() {
    shop.write(
            "A.java",
            """
            class A {
              double square(double r) { return Math.pow(r, 2); }
              double cube(double r) { return Math.pow(r, 3); }
              void f() throws Exception { Thread.sleep(100L << attempt); }
            }
            """)
        .write("B.java", "class B { double cube(double r) { return Math.pow(r, 3); } }");
    assertThat(review("", "s;a;Geometry.;s;"))
        .containsSubsequence("line 3: Math.pow(r, 3)", "[a]ll 2 are no retry", "Saved 2 of 4.");
    assertThat(entry("A.cube").reason()).isEqualTo("Geometry.");
    assertThat(shop.findings()).hasSize(2);
  }

  @Test
  void theEvidenceNumbersTheCandidates() {
    Entry original = entry("PriceFeed");
    startAfresh();
    assertThat(review("--only PriceFeed", "e;1;;;")).contains("1. max-delay", "[process-local]> ");
    assertThat(entry("PriceFeed")).isEqualTo(original);
  }

  @Test
  void aLoopIsAskedForItsBoundAndLifetime() {
    Entry original = entry("Payments");
    startAfresh();
    review("--only Payments", "b;max-a;24;;;in;One key serves every attempt.;");
    assertThat(entry("Payments")).isEqualTo(original.toBuilder().replay(null).build());
  }

  @Test
  void aReadOfTheHeaderIsAskedWhatItAccepts() {
    startAfresh();
    review("--only Parcel", "b;max-d;16;;the advice is a number;in;both;;");
    assertThat(entry("Parcel").accepts()).hasSize(2);
    assertThat(entry("Parcel").bounds()).map(Bound::when).containsExactly("the advice is a number");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aWriteOfTheHeaderTakesOneKey() {
    shop.write("A.java", "class A { void f() { r.setHeader(\"Retry-After\", \"5\"); } }");
    review("", "w;");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void theLastReasonIsOfferedAgain() {
    startAfresh();
    assertThat(review("--only Storefront", "n;Maths.;n;;")).contains("Reason [Maths.]> ");
    assertThat(entry("featuredOffset").reason()).isEqualTo("Maths.");
  }

  @Test
  void anAnswerIsSavedThoughTheInputEndsInTheNext() {
    startAfresh();
    assertThat(review("--only Storefront", "n;Maths.;r;Half an ans")).contains("Saved 1 of 2.");
    assertThat(shop.entry("ease").is(Kind.NOT_A_RETRY)).isTrue();
    assertThat(shop.entry("featuredOffset").is(Kind.BACKLOG)).isTrue();
  }

  @Test
  void quittingLeavesTheRest() {
    startAfresh();
    assertThat(review("", "q;n;Maths.;")).endsWith("Saved 0 of 10.\n10 sites to go.\n");
  }

  @Test
  void aSlipIsAskedAgainAndBackStartsOver() {
    startAfresh();
    assertThat(
            review("--only PriceFeed", "x;99;b;max;max-d;;2;back;r;;Later.;S-1;soon;2031-01-01;"))
        .containsSubsequence(
            "answer with a letter",
            "no candidate 99",
            "give one of the choices",
            "this needs a witness",
            "nothing to cite",
            "this needs an answer",
            "is no date",
            "Saved 1 of 1.");
    assertThat(entry("PriceFeed").until()).isEqualTo(LocalDate.of(2031, 1, 1));
  }

  @Test
  void aChangedSiteComesWithItsDraft() {
    shop.replace(FEED, "*= 2", "*= 3");
    assertThat(review("", "k;"))
        .contains("(changed from pauseMs *= 2)", "Draft: retry-growth, process-local");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aChangedCapIsOneConfirmation() {
    shop.replace(FEED, "> MAX_PAUSE_MS", "> 200_000").replace(FEED, "= MAX_PAUSE_MS", "= 200_000");

    assertThat(review("", "y;"))
        .contains("longest wait: 30 s before", "Is that meant", "Saved 1 of 1.");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aLostCapCannotBeKeptAndTheRepairComesBeforeTheRisk() {
    shop.replace(FEED, "pauseMs = MAX_PAUSE_MS;", "");

    assertThat(review("", "k;y;s;"))
        .containsSubsequence(
            "The usual repair: Cap the wait",
            "cannot be kept",
            "to repair it",
            "accept the [r]isk",
            "Not saved",
            "Not saved",
            "Saved 0 of 1.");
  }

  @Test
  void aYesIsFollowedOnlyByWhatTheCodeDoesNotShow() {
    startAfresh();

    assertThat(review("--only Invoice", "y;pers;"))
        .contains("How long does the count live?", "Saved 1 of 1.");
    assertThat(entry("Invoice").lifetime()).isEqualTo(Lifetime.PERSISTED);
  }

  @Test
  void aYesAsksForWhatTheLimitsNeed() {
    shop.write(
        "A.java",
        """
            class A {
              final int most = Far.most();
              void send(Api api) throws Exception {
                for (int attempt = 0; attempt < most; attempt++) {
                  try { api.post(); return; } catch (IOException e) { Thread.sleep(100); }
                }
              }
            }
            """);
    shop.delete(REGISTRY).succeeds("init", "--limit", "attempts=10");

    assertThat(review("--only A.send", "y;lots;30;A batch can wait.;"))
        .containsSubsequence(
            "the value of most", "is no number", "attempts: 30, and the limit is 10", "Saved.");
    assertThat(entry("A.send").assumes()).containsEntry("most", "30");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void theReleasedLetterForTheProposalIsAWholeAnswer() {
    shop.delete(REGISTRY).succeeds("init", "--limit", "attempts=2");

    assertThat(review("--only Payments", "p;"))
        .contains("over-limit: attempts: 3", "Saved 1 of 1.");
  }

  @Test
  void aMovedSiteIsLeftToSync() {
    shop.move(FEED, SHOP + "feed/PriceFeed.java");
    assertThat(review("", "")).startsWith("Nothing to review.").endsWith("retry-census sync\n");
  }

  @Test
  void aFilterThatFitsNothingIsRefused() {
    assertThat(shop.refuses("review", "--only", "Nowhere")).contains("no such site");
  }
}
