package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ClassifyCommandTest {
  private static final String FEED = SHOP + "PriceFeed.java";

  @TempDir Path folder;
  private Project shop;

  @BeforeEach
  void copyExample() {
    shop = Project.example(folder.resolve("shop"));
  }

  /** Words are split at spaces, and a {@code ·} stands for a space within one. */
  static String[] words(String line) {
    return List.of(line.split(" +", -1)).stream()
        .map(word -> word.replace('·', ' '))
        .toArray(String[]::new);
  }

  private String classify(String line) {
    return shop.succeeds(words("classify " + line));
  }

  private Entry entry(String partOfId) {
    return shop.entry(partOfId).entry().orElseThrow();
  }

  private List<String> cited(String partOfId) {
    return entry(partOfId).allWitnesses().stream().map(Witness::code).toList();
  }

  @Test
  void theCommandsAloneRebuildTheExamplesRegistry() {
    String original = shop.read(REGISTRY);
    shop.delete(REGISTRY).initWithoutLoops();
    classify(
        "Backoff.delayFor --lifetime in-cycle --bound max-attempts --witness Outbox.java:22"
            + " --witness Outbox.publish --code attempt++ --witness Outbox.java:17"
            + " --witness shop.properties:1 --note The·caller's·loop·is·the·bound.");
    classify(
        "Invoice --lifetime persisted --candidate 2 --note"
            + " The·delay·grows·to·8·hours;·the·next·failure·writes·the·invoice·off.");
    classify("ParcelService --lifetime in-cycle --accepts seconds --candidate 1");
    classify("PriceFeed.java:16 --lifetime process-local --bound max-delay --witness 17");
    classify("StockLock --lifetime in-cycle --candidate 1");
    classify(
        "ease --kind not-a-retry --reason Cubic·easing·of·an·animation."
            + " --witness StorefrontTest.easingEndsAtOne");
    classify(
        "featuredOffset --kind not-a-retry --reason A·power-law·draw·of·a·place·in·a·list."
            + " --witness Storefront.java#Storefront.featuredOffset --code random.nextDouble()");
    shop.succeeds("init", "--extend", "--family", "retry-loop");
    classify(
        "Labels.print --lifetime in-cycle --candidate 1 --note Six·requests·at·most,·within·about·a·minute.");
    classify("Labels.fetch --lifetime in-cycle --candidate 1");
    classify(
        "Outbox.publish --lifetime in-cycle --bound max-attempts --witness 22 --witness 17 --witness"
            + " shop.properties:1 --replay idempotent --witness 24"
            + " --note The·broker·keeps·one·message·for·each·order·id.");
    String last =
        classify(
            "Payments --lifetime in-cycle --bound max-attempts --witness 24 --replay"
                + " idempotency-key --witness 19 --witness 22 --note One·key·serves·every·attempt.");

    assertThat(shop.read(REGISTRY)).isEqualTo(original);
    assertThat(last)
        .isEqualTo(
            """
            src/main/java/shop/Payments.java:20:5: retry-loop, in-cycle
              max-attempts
                Payments.charge: if (attempt >= MAX_ATTEMPTS) { throw e; }
                Payments.MAX_ATTEMPTS: MAX_ATTEMPTS = 3
              replay: idempotency-key
                Payments.charge: idempotencyKey = UUID.randomUUID().toString()
                Payments.charge: return provider.charge(card, cents, idempotencyKey);
              note: One key serves every attempt.
            Every site has had a review.
            """);
  }

  @Test
  void witnessesAndConditionsBelongToTheBoundBeforeThem() {
    classify(
        "Backoff --witness StorefrontTest.easingEndsAtOne --lifetime in-cycle"
            + " --bound max-attempts --witness Outbox.java:22 --when the·outbox·calls"
            + " --bound max-window --witness StockLock.java:17");
    Entry entry = entry("Backoff");
    assertThat(entry.witnesses()).hasSize(1);
    assertThat(entry.bounds())
        .containsExactly(
            new Bound(
                Carrier.MAX_ATTEMPTS,
                "the outbox calls",
                List.of(
                    Witness.code(SHOP + "Outbox.java#Outbox.publish", "attempt <= maxRetries"))),
            Bound.of(
                Carrier.MAX_WINDOW,
                Witness.code(
                    SHOP + "StockLock.java#StockLock.acquire",
                    "clock.instant().isBefore(deadline)")));
  }

  @Test
  void constantsArePinnedWhereverTheyAreDeclared() {
    shop.write(
            "a/Limits.java",
            "package a; class Limits { static final int CAP = 9 * SECOND; static final int SECOND = 1000; }")
        .write(
            "b/Limits.java",
            "package b; class Limits { static final int CAP = 1; static final int TRIES = 4; }")
        .write("c/Base.java", "package c; class Base { static final int FLOOR = 7; }")
        .write(
            "c/Job.java",
            """
            package c;
            import a.Limits;
            import static b.Limits.TRIES;
            class Job extends Base {
              static final Logger LOG = Logger.get();
              static final String WHY = "gave up";
              long delay;
              void grow() {
                int most = 5, tries = 0;
                delay *= 2;
                if (delay > Limits.CAP + FLOOR || ++tries > most + TRIES) { LOG.warn(WHY); stop(); }
              }
            }
            """);
    classify("Job.grow --lifetime process-local --bound terminal-state --witness 11");
    assertThat(cited("Job.grow").subList(1, cited("Job.grow").size()))
        .containsExactly("CAP = 9 * SECOND", "FLOOR = 7", "most = 5", "TRIES = 4", "SECOND = 1000");
    shop.replace("a/Limits.java", "1000", "60000");
    assertThat(shop.findings()).containsExactly("unresolved-witness");
  }

  @Test
  void repeatedCodeIsCounted() {
    shop.write(
        "A.java", "class A { void f() { delay *= 2; if (a) cap(delay); else cap(delay); } }");
    classify("A.f --lifetime in-cycle --bound max-delay --code cap(delay)");
    assertThat(entry("A.f").allWitnesses()).map(Witness::count).containsExactly(2);
  }

  @Test
  void manyLookAlikesGetEachItsOwnWitness() {
    classify("ease featuredOffset --kind not-a-retry --reason Maths.");
    assertThat(cited("ease")).containsExactly("Math.pow(1 - t, 3)");
    assertThat(cited("featuredOffset")).containsExactly("Math.pow(random.nextDouble(), 4)");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aWriteOfTheHeaderAndAConfigSiteCiteThemselves() {
    shop.write("A.java", "class A { void f() { r.setHeader(\"Retry-After\", \"5\"); } }")
        .write("app.properties", "spring.rabbitmq.template.retry.multiplier=2\n");
    classify("A.f --kind retry-after");
    classify("app.properties --kind accepted-risk --reason Later. --witness 1");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aRiskIsAcceptedAndRenewed() {
    classify("PriceFeed --kind accepted-risk --reason Later. --ticket S-1 --until 2030-06-01");
    classify("PriceFeed --keep --until 2031-01-01");
    assertThat(entry("PriceFeed").until()).isEqualTo(LocalDate.of(2031, 1, 1));
    assertThat(entry("PriceFeed").ticket()).isEqualTo("S-1");
    assertThat(shop.findings("--strict")).containsExactly("accepted-risk");
  }

  @Test
  void aNoteStaysUntilItIsEmptied() {
    assertThat(classify("Backoff --kind not-a-retry --reason No.")).contains("note: The caller's");
    shop.succeeds("classify", "Backoff", "--keep", "--note", "");
    assertThat(entry("Backoff").note()).isNull();
  }

  @Test
  void likeCitesTheNewSitesOwnBoundAndConstants() {
    String copy = shop.read(FEED).replace("PriceFeed", "News").replace("30_000", "9_000");
    shop.write(SHOP + "News.java", copy);
    classify("News --like PriceFeed");
    assertThat(entry("News").allWitnesses()).map(Witness::ref).allMatch(r -> r.contains("#News."));
    assertThat(cited("News")).contains("MAX_PAUSE_MS = 9_000");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void likeLendsNoCapThatTheSiteLacks() {
    shop.write(SHOP + "News.java", "class News { void f() { pauseMs *= 2; } }");
    assertThat(shop.refuses("classify", "News", "--like", "PriceFeed"))
        .contains("News.f: the code is not there");
    classify("News --like ease");
    assertThat(cited("News")).containsExactly("pauseMs *= 2");
  }

  @Test
  void aCallThatCarriesItsCapIsCitedInEachSitesOwnWords() {
    shop.write(
        "A.java",
        """
        class A {
          void f() {
            sleep(Math.min(100L << attempt, 900));
            sleep(Math.min(200L << tries, limit));
            sleep(300L << attempt);
          }
        }
        """);
    classify("A.java:3 --lifetime in-cycle --bound max-delay --witness 3");
    assertThat(classify("A.java:4 --like A.java:3"))
        .contains("A.f: sleep(Math.min(200L << tries, limit))");
    assertThat(shop.refuses(words("classify A.java:5 --like A.java:3")))
        .contains("the other site's own code");

    shop.replace("A.java", "100L", "150L");
    assertThat(classify("A.java:3 --keep")).contains("sleep(Math.min(150L << attempt, 900))");
    shop.replace("A.java", "Math.min(150L << attempt, 900)", "Math.max(150L << attempt, 900)");
    assertThat(shop.refuses(words("classify A.java:3 --keep"))).contains("the code is not there");
  }

  @Test
  void aCandidateBringsItsWitnessesAndPins() {
    Entry original = entry("PriceFeed");
    shop.delete(REGISTRY).succeeds("init");
    classify("PriceFeed --lifetime process-local --candidate 1");
    assertThat(entry("PriceFeed")).isEqualTo(original);

    classify("PriceFeed --lifetime process-local --candidate 1 --when so --witness 15");
    assertThat(entry("PriceFeed").bounds()).map(Bound::when).containsExactly("so");
    assertThat(cited("PriceFeed")).contains("Thread.sleep(pauseMs)");
  }

  @Test
  void keepTakesOverTheDraftOfAChangedSite() {
    List<Bound> bounds = entry("PriceFeed").bounds();
    shop.replace(FEED, "*= 2", "*= 3");
    classify("PriceFeed --keep");
    assertThat(entry("PriceFeed").bounds()).isEqualTo(bounds);
    assertThat(entry("PriceFeed").expression()).isEqualTo("pauseMs *= 3");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void keepRefusesADraftWhoseBoundIsGone() {
    shop.replace(FEED, "*= 2", "*= 3").replace(FEED, "pauseMs = MAX_PAUSE_MS;", "");
    assertThat(shop.refuses("classify", "PriceFeed", "--keep")).contains("the code is not there");
  }

  @Test
  void keepCitesALookAlikesNewCode() {
    classify("ease --kind not-a-retry --reason Maths.");
    shop.replace(SHOP + "Storefront.java", "1 - t, 3", "1 - t, 5");
    classify("ease --keep");
    assertThat(cited("ease")).containsExactly("Math.pow(1 - t, 5)");
  }

  @Test
  void aDraftServesBothTwins() {
    shop.replace(FEED, "pauseMs *= 2;", "pauseMs *= 2; pauseMs *= 2;");
    classify("~1 --keep");
    classify("~2 --keep");
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void aLookAlikeInARetrysPlaceDoesNotRetireItsEntry() {
    shop.replace(FEED, "pauseMs *= 2;", "pauseMs = next(Math.pow(load, n));");
    assertThat(classify("PriceFeed --kind not-a-retry --reason Load.")).contains("census sync");
    assertThat(shop.findings()).containsExactly("stale");
  }

  @Test
  void oneRefusalSavesNothing() {
    shop.refuses(
        words("classify PriceFeed Backoff --lifetime in-cycle --bound max-delay --witness 17"));
    assertThat(shop.entry("PriceFeed").is(Kind.RETRY_GROWTH)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PriceFeed                                                   | give --kind, a bound
          Nowhere --kind not-a-retry                                  | no such site
          Storefront --kind not-a-retry                               | names 2 sites
          PriceFeed --kind backlog                                    | only `retry-census init`
          PriceFeed --kind not-a-retry                                | needs --reason
          PriceFeed --kind not-a-retry --reason ·                     | --reason
          PriceFeed --kind retry-loop                                 | does not fit a growth site
          PriceFeed --kind retry-growth --lifetime in-cycle           | needs --candidate or --bound
          PriceFeed --bound max-delay --witness 17                    | needs --lifetime
          PriceFeed --lifetime in-cycle --bound max-delay             | a bound needs --witness
          PriceFeed --lifetime LIFETIME                               | is none of in-cycle
          PriceFeed --lifetime in-cycle --bound caller --witness site | needs the lifetime caller-defined
          PriceFeed --lifetime in-cycle --candidate 99                | no candidate 99
          PriceFeed Backoff --lifetime in-cycle --candidate 1         | --candidate takes one site
          PriceFeed --bound max-delay --code pauseMs·>·MAX_PAUSE      | nearest: pauseMs > MAX_PAUSE_MS
          PriceFeed --bound max-delay --witness 2                     | PriceFeed.java:2: nothing to cite
          PriceFeed --bound max-delay --witness 999                   | nothing to cite
          PriceFeed --bound max-delay --witness Absent.java:3         | no such file
          PriceFeed --bound max-delay --witness PriceFeed.MAX_PAUS_MS | no such member
          PriceFeed --bound max-delay --code pauseMs·*=·2 --count 2   | the code occurs once
          PriceFeed --bound max-delay --count 2                       | follows a --code
          PriceFeed --kind retry-growth --when always                 | --when follows
          ParcelService --lifetime in-cycle --bound max-delay --witness 16 | needs --accepts
          Payments --keep --replay read-only --replay idempotent      | one --replay
          PriceFeed --kind accepted-risk --reason x --until 2030-05-31 | --until is past
          PriceFeed --kind accepted-risk --reason x --until soon      | no date such as
          PriceFeed --keep --like ease                                | give one
          PriceFeed --keep --kind not-a-retry                         | is retry-growth, not not-a-retry
          PriceFeed --like Nowhere                                    | no entry has such an id
          """)
  void whatWouldFailTheCheckIsRefused(String line, String message) {
    assertThat(shop.refuses(words("classify " + line))).contains(message);
  }

  @Test
  void theTreeAndTheRegistryMayBeElsewhere() {
    shop.move(REGISTRY, "../census.json");
    String where = " --root shop --registry census.json";
    Run run = Run.in(folder, words("classify ease --kind not-a-retry --reason Maths." + where));
    assertThat(run.exit()).isZero();
    assertThat(shop.read("../census.json")).contains("\"Maths.\"");
  }

  @Test
  void anAcceptsThatTheProbesContradictGetsANote(@TempDir Path other) {
    Project shop = Project.example(other);

    String printed =
        shop.succeeds(
            "classify", "ParcelService.pauseAfter", "--keep", "--accepts", "seconds,date");

    String note = "\"accepts\" has date, but the code does not wait for a date";
    assertThat(printed).contains("note: " + note);
    assertThat(shop.json("check").get("notes").findValuesAsText("message")).containsExactly(note);
  }
}
