package dev.retrycensus.checker.cli;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.RegistryFile;
import dev.retrycensus.registry.StoredEntry;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 0.1.0 wrote these registries. Users have their like, so the fixtures never change. */
class Version1RegistryTest {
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

  @Test
  void checkPassesAndSyncChangesNothing() {
    String before = shop.read(REGISTRY);

    assertThat(shop.findings()).isEmpty();
    shop.succeeds("sync");
    assertThat(shop.read(REGISTRY)).isEqualTo(before);
  }

  @Test
  void anUnknownKeyFailsOnlyItsEntryAndOutlivesAWrite() {
    String registry = "--registry=" + UNKNOWN_KEYS;

    shop.run("classify", "Waits.resend", "--kind=accepted-risk", "--reason=Rare.", registry);

    assertThat(shop.read(UNKNOWN_KEYS)).contains("Rare.", "\"owner\"", "\"since\"", "\"seenBy\"");
    assertThat(shop.findings(registry)).hasSize(3).containsOnly("invalid-entry");
  }
}
