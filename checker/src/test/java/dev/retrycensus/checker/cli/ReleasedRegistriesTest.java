package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.StoredEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Earlier releases wrote these registries. Users have their like, so the fixtures never change. */
class ReleasedRegistriesTest {
  private static final String UNKNOWN_KEYS = "unknown-keys.json";

  private Project shop;

  @BeforeEach
  void copyFixture(@TempDir Path root) {
    shop = Project.copyOf(Project.RELEASED.resolve("version-1"), root);
  }

  @ParameterizedTest
  @CsvSource({
    "kind, retry-growth retry-after retry-loop not-a-retry accepted-risk backlog",
    "lifetime, in-cycle process-local persisted caller-defined",
    "carrier, max-delay max-attempts max-window terminal-state caller",
    "basis, read-only idempotent idempotency-key not-dispatched readback caller",
  })
  void theFixtureHasEveryValue(String key, String values) throws IOException {
    JsonNode registry = new ObjectMapper().readTree(shop.read(REGISTRY));

    assertThat(registry.findValuesAsText(key)).containsOnly(values.split(" ", -1));
  }

  @Test
  void everyEntryIsReadWhole() {
    Registry registry = shop.registry().read();
    assertThat(registry.entries()).hasSize(19).flatMap(StoredEntry::problems).isEmpty();

    // Written anew from the typed values, which shows that they lack nothing.
    Registry.Editor rewritten = registry.edit().scope(registry.scope());
    for (StoredEntry stored : registry.entries()) {
      rewritten.remove(stored.key()).put(stored.id().orElseThrow(), stored.entry().orElseThrow());
    }
    assertThat(rewritten.build().toJson()).isEqualTo(shop.read(REGISTRY));
  }

  @ParameterizedTest
  @ValueSource(strings = {REGISTRY, UNKNOWN_KEYS})
  void itIsWrittenAsItWasRead(String name) {
    assertThat(new RegistryFile(shop.root().resolve(name)).read().toJson())
        .isEqualTo(shop.read(name));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check",
        "sync",
        "init --extend --family=retry-loop",
        "classify Waits.resend --kind=accepted-risk --reason=Rare."
      })
  void aCommandThatJudgesOrWritesAsksForAnUpgrade(String command) {
    String before = shop.read(REGISTRY);

    assertThat(shop.refuses(command.split(" ", -1))).contains("retry-census upgrade");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
  }

  @Test
  void anUnknownKeyFailsOnlyItsEntryAndOutlivesAWrite() {
    String registry = "--registry=" + UNKNOWN_KEYS;

    shop.succeeds("upgrade", registry);
    shop.run("classify", "Waits.resend", "--kind=accepted-risk", "--reason=Rare.", registry);

    assertThat(shop.read(UNKNOWN_KEYS)).contains("Rare.", "\"owner\"", "\"since\"", "\"seenBy\"");
    assertThat(shop.findings(registry)).hasSize(3).containsOnly("invalid-entry");
  }

  @Test
  void version2KeepsItsReviewsLimitsAndWaivers() throws IOException {
    shop.write(REGISTRY, Files.readString(Project.RELEASED.resolve("version-2.json")));
    Registry before = shop.registry().read();
    assertThat(withoutRecords(before)).anyMatch(entry -> !entry.waivers().isEmpty());
    assertThat(shop.refuses("check")).contains("retry-census upgrade");

    shop.succeeds("upgrade");

    Registry after = shop.registry().read();
    assertThat(after.limits()).isEqualTo(before.limits());
    assertThat(withoutRecords(after))
        .map(
            entry ->
                entry.toBuilder()
                    .waivers(
                        entry.waivers().stream()
                            .filter(waiver -> !waiver.reason().startsWith("Written by upgrade"))
                            .toList())
                    .build())
        .isEqualTo(withoutRecords(before));
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void upgradeDoesNotRecordASettingThatWasEditedSinceItsReview() throws IOException {
    shop.write(REGISTRY, Files.readString(Project.RELEASED.resolve("version-2.json")));
    shop.replace("application.yml", "maxAttempts: 4", "maxAttempts: 40");

    assertThat(shop.succeeds("upgrade"))
        .contains("kept: application.yml#")
        .doesNotContain("recorded: application.yml#");
    assertThat(shop.findings()).containsExactly("behaviour-changed", "over-limit");
  }

  @Test
  void upgradeAddsRecordsAndChangesNothingElse() {
    Registry before = shop.registry().read();
    String text = shop.read(REGISTRY);
    shop.succeeds("upgrade", "--dry-run");
    assertThat(shop.read(REGISTRY)).isEqualTo(text);

    shop.succeeds("upgrade");

    Registry after = shop.registry().read();
    assertThat(after.version()).isEqualTo(3);
    assertThat(after.scope()).isEqualTo(before.scope());
    assertThat(after.entries())
        .allMatch(stored -> stored.entry().orElseThrow().reviewed() != null)
        .map(stored -> stored.entry().orElseThrow().toBuilder().reviewed(null).build())
        .isEqualTo(before.entries().stream().map(stored -> stored.entry().orElseThrow()).toList());
    assertThat(shop.findings()).isEmpty();
  }

  @Test
  void upgradeLeavesAnEntryWithAFindingAsItIs() {
    String registry = "--registry=" + UNKNOWN_KEYS;

    assertThat(shop.succeeds("upgrade", registry)).contains("kept: ", "invalid-entry");

    assertThat(shop.read(UNKNOWN_KEYS))
        .contains("\"version\": 3", "\"owner\"", "\"since\"", "\"seenBy\"");
    assertThat(shop.findings(registry)).hasSize(3).containsOnly("invalid-entry");
  }

  @Test
  void upgradePutsANewlyFoundSiteInTheBacklogAndDropsALookAlikeThatIsGone() {
    SiteId gone = SiteId.parse("Gone.java#Gone.grow:0123abcd").orElseThrow();
    shop.registry()
        .update(registry -> registry.edit().put(gone, Entry.backlog("size * 2")).build());
    shop.write("Fresh.java", "class Fresh { void pause(int attempt) { sleep(7L << attempt); } }");

    assertThat(shop.succeeds("upgrade"))
        .contains("dropped: " + gone, "added to the backlog: Fresh.java#");
    assertThat(shop.findings()).isEmpty();
  }

  private static List<Entry> withoutRecords(Registry registry) {
    return registry.entries().stream()
        .map(stored -> stored.entry().orElseThrow().toBuilder().reviewed(null).build())
        .toList();
  }
}
