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
