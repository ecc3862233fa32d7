package dev.retrycensus.checker.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.discovery.Sources;
import dev.retrycensus.checker.source.Configuration.Entry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  @TempDir Path root;

  private Sources files() {
    return new Sources(root);
  }

  private Configuration configuration() {
    return Configuration.of(SourceTree.list(root, List.of(), file -> ""));
  }

  private List<String> values(String key, String nearPath) {
    return configuration().lookup(key, nearPath).stream()
        .map(entry -> entry.profile() + ":" + entry.value())
        .toList();
  }

  @Test
  void aKeyHasRelaxedSpellings() {
    files().file("application.yml", "shop:\n  clients[eu]:\n    MAX_tries: 3\n");

    assertThat(configuration().lookup("shop.clients.eu.max-tries", "Job.java"))
        .containsExactly(new Entry("shop.clients[eu].MAX_tries", "3", "application.yml", 3, ""));
  }

  @Test
  void laterDocumentsPropertiesAndProfileFilesOverride() {
    files()
        .file("application.yml", "a: 1\nb: 1\nc: 1\n---\na: 2\n")
        .file("application.properties", "b=3\n%eu.c=5\nc=1")
        .file("bootstrap.properties", "a=9")
        .file("application-prod.yml", "a: 4\nb: 3\n");

    assertThat(values("a", "Job.java")).containsExactly(":2", "prod:4");
    assertThat(values("b", "Job.java")).containsExactly(":3");
    assertThat(values("c", "Job.java")).containsExactly(":1", "eu:5");
  }

  @Test
  void aDocumentNamesItsProfiles() {
    files()
        .file(
            "application.yml",
            """
            a: 1
            ---
            spring.config.activate.on-profile: "!lean"
            a: 2
            ---
            spring.profiles: [qa, staging]
            a: 3
            ---
            spring.config.activate.on-profile: prod & eu
            a: 4
            """);

    assertThat(values("a", "Job.java"))
        .containsExactly(":2", "eu,prod:4", "lean:1", "qa:3", "staging:3");
  }

  @Test
  void placeholdersNestAndFollowTheProfile() {
    files()
        .file("application.properties", "a=${UNSET:${b:1}}s\nb=2\nc=${UNSET}\nd=${e}\ne=${d}")
        .file("application-prod.properties", "b=7");

    assertThat(values("a", "Job.java")).containsExactly(":2s", "prod:7s");
    assertThat(values("c", "Job.java")).containsExactly(":${UNSET}");
    assertThat(configuration().lookup("d", "Job.java"))
        .singleElement()
        .matches(e -> !e.isResolved());
  }

  @Test
  void placeholdersThatMultiplyStayUnresolved() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 60; i++) {
      text.append("k%d=${k%d:1}${k%2$d:1}\n".formatted(i, i + 1));
    }
    files().file("application.properties", text.toString());

    assertThat(configuration().lookup("k0", "Job.java"))
        .singleElement()
        .matches(e -> !e.isResolved());
  }

  @Test
  void theOwnModuleWinsAndTestsHaveNoSay() {
    files()
        .file("shop/src/main/resources/application.yml", "a: 1")
        .file("shop/src/test/resources/application.yml", "a: 9")
        .file("stock/src/main/resources/application.yml", "a: 2");

    assertThat(values("a", "shop/src/main/java/Job.java")).containsExactly(":1");
    assertThat(values("a", "core/src/main/java/Job.java")).containsExactly(":1", ":2");
    assertThat(
            configuration().resolve("${a:5}", "core/src/main/java/Job.java", "", new ArrayList<>()))
        .contains("${");
  }

  @Test
  void onlyAKeyInKebabCaseFindsOtherSpellings() {
    files().file("application.properties", "a.max_tries=3\nb.maxTries=4");

    assertThat(values("a.max-tries", "Job.java")).containsExactly(":3");
    assertThat(values("a.maxTries", "Job.java")).isEmpty();
    assertThat(values("b.maxTries", "Job.java")).containsExactly(":4");
  }

  @Test
  void aFileBesideTheApplicationBeatsThePackagedOnes() {
    files()
        .file("src/main/resources/config/application-prod.properties", "a=1\nb=1")
        .file("src/main/resources/samples/application.properties", "b=9\nc=9")
        .file("src/main/resources/application.properties", "c=3")
        .file("application.yml", "a: 2");

    assertThat(values("a", "src/main/java/Job.java")).containsExactly(":2");
    assertThat(values("b", "src/main/java/Job.java")).containsExactly(":9", "prod:1");
    assertThat(values("c", "src/main/java/Job.java")).containsExactly(":3");
  }

  @Test
  void eachFolderBelowConfigIsAProfile() {
    files()
        .file("application.yml", "a: 1")
        .file("config/eu/application.yml", "a: 2")
        .file("config/test/application.yml", "a: 9");

    assertThat(values("a", "Job.java")).containsExactly(":1", "eu:2");
  }

  @Test
  void inQuarkusYamlBeatsPropertiesAndProdIsTheDefault() {
    files()
        .file("build.gradle", "plugins { id 'io.quarkus' }")
        .file("src/main/resources/application.yaml", "a: 8\nc: 8")
        .file("src/main/resources/application.properties", "%prod.a=2\nb=1\n%prod.b=2\n%dev.b=9")
        .file("config/application.properties", "c=5");

    assertThat(values("a", "src/main/java/Job.java")).containsExactly(":8");
    assertThat(values("b", "src/main/java/Job.java")).containsExactly(":2");
    assertThat(values("c", "src/main/java/Job.java")).containsExactly(":5");
  }

  @Test
  void aGroupStandsForItsMembersAndTheLastOneWins() {
    files()
        .file("application.yml", "a: 1\nspring.profiles.group.prod: [queue, db]")
        .file("application-queue.yml", "a: 9")
        .file("application-db.yml", "a: 3");

    assertThat(values("a", "Job.java")).containsExactly(":1", "prod:3");
  }

  @Test
  void aProfileForDevelopmentCountsOnlyIfItIsActiveAndThereIsNoOther() {
    files()
        .file("application.yml", "a: 1\nspring.profiles.active: dev")
        .file("application-dev.yml", "a: 9")
        .file("application-integration-test.yml", "a: 8");
    assertThat(values("a", "Job.java")).containsExactly(":9");

    files().file("application-prod.yml", "b: 1");
    assertThat(values("a", "Job.java")).containsExactly(":1");
  }

  @Test
  void importsThatGoRoundInACircleOrLeaveTheTreeEnd() {
    files()
        .file(
            "application.properties",
            "a=1\nspring.config.import=more.yml,file:../x.yml,configserver:x")
        .file("more.yml", "a: 2\nspring.config.import: [application.properties, more.yml]");

    assertThat(values("a", "Job.java")).containsExactly(":2");
  }

  @Test
  void aFileThatDoesNotParseLeavesOpenWhatItMaySetAndNoStrongerOneDoes() {
    files()
        .file("application.yml", "url: {{ host }}:1\ntries: 7\npause: 7")
        .file("application.properties", "pause=2")
        .file("chart/templates/job.yaml", "url: {{ host }}:1\nlimit: 7");

    assertThat(configuration().lookup("tries", "Job.java"))
        .singleElement()
        .matches(Entry::isUnparsed);
    assertThat(values("pause", "Job.java")).containsExactly(":2");
    assertThat(values("limit", "Job.java")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "#{2 + 3 * 4}|14",
        "#{(2 + 3) * 4}s|20s",
        "#{7 / 2}|3",
        "#{7 / 2.0}|3.5",
        "#{-1}|-1",
        "#{60000 * 60000L}|3600000000",
        "#{1 / 0}|",
        "#{limits.most}|",
        "#{(1}|"
      })
  void expressions(String text, String expected) {
    assertThat(Expressions.evaluate(text).orElse(null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "SPRING, 5, PT0.005S",
    "QUARKUS, 5, PT5S",
    "QUARKUS, 1m30s, PT90S",
    "MICRONAUT, 5,",
    "MICRONAUT, 5ms, PT0.005S"
  })
  void eachFrameworkHasItsOwnUnit(Framework framework, String text, Duration expected) {
    assertThat(framework.duration(text).orElse(null)).isEqualTo(expected);
  }

  @Test
  void anAssumptionOverridesAKeyOrAPlaceholder() {
    files().file("application.properties", "max-tries=1\nb=${WAIT}");
    Configuration assuming = configuration().assuming(Map.of("maxTries", "4", "WAIT", "5s"));

    assertThat(assuming.lookup("max-tries", "Job.java"))
        .extracting(Entry::value)
        .containsExactly("4");
    assertThat(assuming.lookup("b", "Job.java")).extracting(Entry::value).containsExactly("5s");
  }

  @ParameterizedTest
  @CsvSource({"5s, PT5S", "PT5S, PT5S", "5000, PT5S", "2m, PT2M", "2 min, PT2M", "soon,", "5x,"})
  void durations(String text, Duration expected) {
    assertThat(Configuration.duration(text, TimeUnit.MILLISECONDS).orElse(null))
        .isEqualTo(expected);
  }
}
