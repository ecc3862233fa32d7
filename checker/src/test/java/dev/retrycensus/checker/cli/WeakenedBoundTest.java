package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.ClassifyCommandTest.words;
import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An entry that the tool wrote must fail once an edit has taken the force out of its bound. */
@Tag("slow")
class WeakenedBoundTest {
  private static final String FILE = "A.java";
  private static final String CLAMPED =
      "long f(int attempt) { return Math.min(100L << attempt, CAP); }";
  private static final String PAY =
      """
      void pay(Api api) throws Exception {
        String key = %s; for (int attempt = 0; attempt < 3; attempt++) {
          /* before */
          try { api.pay(key); return; } catch (IOException e) { /* after */ Thread.sleep(100); }
        }
        throw new IOException();
      }
      String mint() { return UUID.randomUUID().toString(); }
      """;

  @TempDir Path folder;

  private Project with(String members, String... families) {
    Project project = new Project(folder);
    project.write(FILE, "class A {\n" + members + "\nstatic final long CAP = 30_000;\n}\n");
    project.succeeds(words(("init " + String.join(" ", families)).strip()));
    return project;
  }

  private Project reviewed(String members) {
    Project project = with(members);
    project.succeeds(words("classify A.f --lifetime in-cycle --candidate 1"));
    assertThat(project.findings()).isEmpty();
    return project;
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      int n = 0; while (n < 5) { try { go(); return; } catch (E e) { sleep(9L << n); n++; } } => n++;
      int tries = 0; while (true) { if (tries >= 5) throw e; sleep(9L << tries); tries += 1; } => tries += 1;
      for (int attempt = 0; attempt < 5; attempt++) { go(); sleep(9L << attempt); } => attempt++
      if (retries > 5) return; sleep(9L << retries); f(retries + 1); => + 1
      if (failures.get() > 5) return; sleep(9L << failures.get()); failures.incrementAndGet(); => failures.incrementAndGet();
      """)
  void aCounterThatNoLongerStepsFails(String body, String step) {
    Project project = reviewed("AtomicInteger failures; void f(int retries) { " + body + " }");
    assertThat(project.replace(FILE, step, "").findings()).containsExactly("behaviour-changed");
    assertThat(project.run("check").out()).contains("It breaks the witness");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Math.min(pause, CAP)",
        "pause = on ? Math.min(pause, CAP) : pause",
        "pause = Math.max(pause, Math.min(pause, CAP))"
      })
  void aClampWhoseResultIsLostFails(String weaker) {
    String clamp = "pause = Math.min(pause, CAP)";
    Project project = reviewed("long pause; void f() { sleep(pause); pause *= 2; " + clamp + "; }");
    assertThat(project.replace(FILE, clamp, weaker).findings())
        .containsExactly("behaviour-changed");
    assertThat(project.run("check").out()).contains("It breaks the witness");
  }

  @Test
  void aFieldThatNoLongerTakesItsLimitFails() {
    Project project =
        reviewed(
            "final long cap; A(long cap) { this.cap = cap; }\n" + CLAMPED.replace("CAP", "cap"));
    project.replace(FILE, "this.cap = cap", "this.cap = Long.MAX_VALUE");
    assertThat(project.findings()).containsExactly("behaviour-changed");
    assertThat(project.run("check").out()).contains("It breaks the witness");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      Invoice => failures + 1 => failures
      StockLock => clock.instant().plus(PATIENCE) => Instant.MAX
      Outbox => Integer.parseInt(settings.getProperty("outbox.max-retries")) => Integer.MAX_VALUE
      ParcelService => Math.min(seconds, MAX_ADVICE_SECONDS) => Math.max(seconds, Math.min(seconds, MAX_ADVICE_SECONDS))
      """)
  void theExamplesEntriesHoldTheirWholeBound(String type, String code, String weaker) {
    Project shop = Project.example(folder).replace(SHOP + type + ".java", code, weaker);
    assertThat(shop.findings()).containsOnly("behaviour-changed");
    assertThat(shop.run("check").out()).contains("It breaks the witness");
  }

  private Project paying(String making) {
    Project project = with(PAY.formatted(making), "--family", "retry-loop");
    project.succeeds(
        words(
            "classify A.pay --lifetime in-cycle --candidate 1 --replay idempotency-key --code key="
                + making
                + " --code api.pay(key)"));
    return project;
  }

  @ParameterizedTest
  @ValueSource(strings = {"newKey()", "mint()", "String.valueOf(UUID.randomUUID())"})
  void aKeyThatMovesIntoTheLoopFails(String making) {
    String key = "String key = " + making + ";";
    Project project = paying(making).replace(FILE, key, "").replace(FILE, "/* before */", key);
    assertThat(project.findings()).containsExactly("invalid-entry");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "key = mint();",
        "if (slow(e)) key = Ids.ulid();",
        "key += e;",
        "if (attempt == 1) key = mint();"
      })
  void aKeyThatAFailureReplacesFails(String renewal) {
    Project project = paying("newKey()").replace(FILE, "/* after */", renewal);
    assertThat(project.findings()).containsExactly("invalid-entry");
  }

  @Test
  void aTraceIdBesideTheKeyMayChange() {
    Project shop = Project.example(folder);
    shop.replace(SHOP + "Payments.java", "try {", "String requestId = newId(); try {")
        .replace(
            SHOP + "Payments.java", "cents, idempotencyKey)", "cents, idempotencyKey, requestId)")
        .replace(REGISTRY, "cents, idempotencyKey)", "cents, idempotencyKey, requestId)");
    assertThat(shop.findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Long.MAX_VALUE", "other"})
  void keepRefusesAnotherLimit(String limit) {
    Project project = reviewed(CLAMPED).replace(FILE, "attempt, CAP", "attempt, " + limit);
    assertThat(project.refuses(words("classify A.f --keep")))
        .contains("the limit itself", "attempt, CAP)", "attempt, " + limit + ")");
    assertThat(Run.withInput("k\nq\n", folder, "review").out())
        .contains("Not saved", "the limit itself");
    project.succeeds(words("classify A.f --keep --bound max-delay --witness site"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLAMPED,
        "void f(int attempt) { Thread.sleep(Math.min(100L << attempt, Limits.CAP)); }"
      })
  void keepTakesAnotherBaseAndShowsBoth(String member) {
    Project project = reviewed(member).replace(FILE, "100L", "200L");
    assertThat(project.succeeds(words("classify A.f --keep")))
        .contains("A.f: Math.min(200L << attempt", "cited before: Math.min(100L << attempt");
    assertThat(project.findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"CAP * 1000", "200_000"})
  void keepTakesALimitOfAnotherSizeAndShowsBoth(String limit) {
    Project project = reviewed(CLAMPED).replace(FILE, "attempt, CAP", "attempt, " + limit);

    assertThat(project.succeeds(words("classify A.f --keep")))
        .contains("attempt, " + limit + ")", "cited before: Math.min(100L << attempt, CAP)");
    assertThat(project.findings()).isEmpty();
  }

  @Test
  void aPinAloneIsNoBound() {
    Project shop = Project.example(folder);
    String classify = "classify PriceFeed --lifetime process-local --bound max-delay --witness ";
    for (String pin : List.of("PriceFeed.MAX_PAUSE_MS", "shop.properties:1")) {
      assertThat(shop.refuses(words(classify + pin))).contains("only the value of a limit");
    }
    shop.changeEntry(
        "PriceFeed", entry -> entry.mapWitnesses(all -> all.stream().skip(1).toList()));
    assertThat(shop.succeeds("check")).contains("note: the max-delay bound cites only the value");
  }

  @Test
  void aPinWillDoWhereTheSitesOwnCodeAppliesIt() {
    Project project = with(CLAMPED);
    project.succeeds(words("classify A.f --lifetime in-cycle --bound max-delay --witness A.CAP"));
    assertThat(project.succeeds("check")).doesNotContain("note");
  }
}
