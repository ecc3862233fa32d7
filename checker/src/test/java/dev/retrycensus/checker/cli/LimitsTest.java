package dev.retrycensus.checker.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.RetryLimits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class LimitsTest {
  private static final String FILE = "A.java";
  private Project project;

  @BeforeEach
  void reviewALoop(@TempDir Path root) {
    project =
        new Project(root)
            .write(
                FILE,
                """
        class A {
          static final int TRIES = 12;
          void send(Api api) throws Exception {
            for (int attempt = 0; attempt < TRIES; attempt++) {
              try { api.post(); return; } catch (IOException e) { Thread.sleep(1000L << attempt); }
            }
          }
        }
        """);
    project.succeeds("init");
    project.succeeds("classify", "A.send", "--lifetime", "in-cycle", "--candidate", "1");
  }

  private void limit(String limits) {
    project.replace("retry-census.json", "\"sites\"", "\"limits\": {" + limits + "}, \"sites\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5m", "5min", "300s", "PT5M", "5 min"})
  void aFindingNamesTheLimitTheFigureAndTheSetting(String spelling) {
    limit("\"longestWait\": \"" + spelling + "\"");
    assertThat(project.run("check").out())
        .contains(
            "A.java:4: over-limit: longestWait: 34 min 8 s, and the limit is 5 min; it rests on TRIES = 12 (A.java:2)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "longestWait": 300|"5min"
      "totalWait": "5 moons"|"PT5M"
      "attempts": "10"|without quotes
      "jitter": "yes"|true or false
      "cautions": ["overflw"]|overflow
      "atempts": 3|attempts
      """)
  void aMalformedLimitIsRefusedWithItsPlace(String limit, String hint) {
    limit(limit);
    assertThat(project.refuses("check"))
        .containsPattern("retry-census.json:\\d+:\\d+")
        .contains(hint);
  }

  @Test
  void aWaiverIsCountedAndLapsesWhenTheFigureGetsWorse() {
    limit("\"attempts\": 10");
    assertThat(project.refuses("classify", "A.send", "--waive", "attempts="))
        .contains("needs a reason");
    assertThat(project.refuses("classify", "A.send", "--waive", "jitter=No."))
        .contains("those that are, or may be: attempts");
    project.succeeds("classify", "A.send", "--waive", "attempts=The batch can wait.");
    assertThat(project.succeeds("check")).contains("0 exceeded, 1 waived");

    project.replace(FILE, "= 12", "= 11").succeeds("sync", "--repin", "TRIES");
    assertThat(project.findings()).isEmpty();
    project.replace(FILE, "= 11", "= 13").succeeds("sync", "--repin", "TRIES");
    assertThat(project.findings()).containsExactly("over-limit");
    assertThat(project.succeeds("classify", "A.send", "--keep"))
        .contains("its waiver has lapsed, since it was for 12");
  }

  @Test
  void aWaiverAloneAcceptsNoChange() {
    limit("\"jitter\": true");
    project.replace(FILE, "Thread.sleep", "attempt = 0; Thread.sleep");
    assertThat(project.refuses("classify", "A.send", "--waive", "jitter=One client."))
        .contains("changed since its review");
  }

  private void reviewWithAnUnknownCount() {
    project
        .replace(FILE, "static final int TRIES = 12;", "final int most = Far.most();")
        .replace(FILE, "< TRIES", "< most")
        .succeeds("classify", "A.send", "--lifetime", "in-cycle", "--candidate", "1");
  }

  @Test
  void anUnknownFigureFailsUntilItIsWaived() {
    limit("\"attempts\": 10");
    reviewWithAnUnknownCount();
    assertThat(project.findings()).containsExactly("over-limit");

    project.succeeds("classify", "A.send", "--waive", "attempts=It is 3 everywhere.");
    assertThat(project.findings("--strict")).isEmpty();
  }

  @Test
  void anAssumedValueIsHeldToTheLimits() {
    limit("\"attempts\": 10, \"calls\": 10");
    reviewWithAnUnknownCount();
    assertThat(project.run("check").out()).contains("--assume most=VALUE");

    assertThat(project.succeeds("classify", "A.send", "--assume", "most=300"))
        .contains("assumes: most=300", "attempts: 300, and the limit is 10", "calls: 300");
    assertThat(project.findings()).containsExactly("over-limit", "over-limit");

    project.succeeds("classify", "A.send", "--assume", "most=5");
    assertThat(project.read("retry-census.json")).containsSubsequence("\"assumes\"", "\"most\": 5");
    assertThat(project.findings()).isEmpty();

    project.succeeds("classify", "A.send", "--assume", "most=");
    assertThat(project.findings()).containsExactly("over-limit", "over-limit");
  }

  @Test
  void anAssumedValueNeverOverridesTheTree() {
    limit("\"attempts\": 10");
    assertThat(project.refuses("classify", "A.send", "--assume", "TRIES=3"))
        .contains("--assume TRIES");
    reviewWithAnUnknownCount();
    assertThat(project.refuses("classify", "A.send", "--assume", "most=many"))
        .contains("no number");
    project.succeeds("classify", "A.send", "--assume", "most=5");

    project
        .replace(FILE, "Far.most()", "12")
        .succeeds("classify", "A.send", "--keep", "--candidate", "1");

    assertThat(project.run("check").out())
        .contains("attempts: 12, and the limit is 10", "the assumed most counts for nothing");
  }

  @Test
  void upgradeWaivesAnUnknownFigureUntilItIsKnownToBeOver() {
    limit("\"attempts\": 10");
    reviewWithAnUnknownCount();
    project.succeeds("upgrade");
    assertThat(project.findings()).containsExactly("over-limit");

    project.replace(
        "retry-census.json",
        "\"version\": 3",
        "\"version\": 2, \"scope\": {\"families\": [\"growth\", \"retry-loop\"]}");
    assertThat(project.succeeds("upgrade")).contains("waived: A.java#A.send", "attempts: unknown");
    assertThat(project.read("retry-census.json")).contains("Written by upgrade");
    assertThat(project.findings()).isEmpty();

    project
        .replace(FILE, "Far.most()", "12")
        .succeeds("classify", "A.send", "--keep", "--candidate", "1");
    assertThat(project.run("check").out())
        .contains("its waiver has lapsed, since it was for unknown");
  }

  @Test
  void initWritesLimitsAndExtendChangesThem() {
    project.delete("retry-census.json");
    assertThat(project.run("init", "--limit", "longestWait=300").err()).contains("with a unit");
    assertThat(
            project.succeeds(
                "init", "--limit", "attempts=10,cautions=nested,overflow", "--limit=jitter=true"))
        .contains("Over your limits: 1.");
    assertThat(project.registry().read().limits())
        .isEqualTo(
            new RetryLimits(
                Map.of(RetryLimits.Measure.ATTEMPTS, 10L), true, List.of("nested", "overflow")));

    project.succeeds("init", "--extend", "--limit", "attempts=,cautions=,totalWait=2s");

    assertThat(project.registry().read().limits())
        .isEqualTo(new RetryLimits(Map.of(RetryLimits.Measure.TOTAL_WAIT, 2000L), true, List.of()));
    assertThat(project.refuses("init", "--extend", "--limit", "atempts=3")).contains("attempts");
    assertThat(project.refuses("init", "--extend", "--limit", "jitter")).contains("NAME=VALUE");
  }

  @Test
  void theBacklogIsCountedAndARiskIsExempt() {
    project.delete("retry-census.json").succeeds("init");
    limit("\"attempts\": 10");
    assertThat(project.succeeds("check")).contains("1 backlog site over one");
    assertThat(project.succeeds("list", "--over-limit")).contains("over the limit: attempts");
    project.succeeds("classify", "A.send", "--kind", "accepted-risk", "--reason", "Old.");
    assertThat(project.succeeds("list", "--over-limit")).startsWith("0 retries");
    assertThat(project.findings()).isEmpty();
  }

  @Test
  void aRollOutWarnsAndPasses() {
    limit("\"jitter\": true");
    assertThat(project.succeeds("check", "--warn", "--format", "github"))
        .contains("::warning file=A.java", "only warns: 1 over-limit");
  }

  @Test
  void everyCautionCanBeRuledOut() {
    assertThat(RetryLimits.CAUTIONS).isEqualTo(Labelled.labels(Caution.Kind.class));
  }

  @Test
  void anUnknownCallerDoesNotHideOneThatIsOver() {
    project
        .replace(FILE, "Api api)", "Api api, int most)")
        .replace(FILE, "attempt < TRIES", "attempt < most")
        .write(
            "B.java",
            "class B { void known(A a) { a.send(api, 50); } void other(A a) { a.send(api, Far.most()); } }")
        .succeeds("classify", "A.send", "--lifetime", "in-cycle", "--candidate", "1");
    limit("\"attempts\": 20");
    assertThat(project.run("check").out())
        .contains("over-limit: attempts: 50, and the limit is 20");
  }

  @Test
  void aSettingThatIsNamedLikeACounterIsNamedToo() {
    project
        .replace(FILE, "static final int TRIES = 12;", "@Value(\"${tries:12}\") int tries;")
        .replace(FILE, "TRIES", "tries")
        .succeeds("classify", "A.send", "--lifetime", "in-cycle", "--candidate", "1");
    limit("\"attempts\": 10");
    assertThat(project.run("check").out()).contains("it rests on tries = 12");
  }

  @Test
  void keepTakesTheNewValueOfAPinnedConstant() {
    project.replace(FILE, "= 12", "= 14");
    assertThat(project.succeeds("classify", "A.send", "--keep"))
        .contains("attempts: 12 before, 14 now");
    assertThat(project.findings()).isEmpty();
  }
}
