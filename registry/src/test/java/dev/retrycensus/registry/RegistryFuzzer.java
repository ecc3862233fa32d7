package dev.retrycensus.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;

/**
 * The target of {@code src/bench/fuzz registry}: any bytes give a registry or a refusal, and what
 * was read is written and read back unchanged.
 */
public final class RegistryFuzzer {
  private static final Path FILE = Path.of(RegistryFile.DEFAULT_NAME);

  private RegistryFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Registry read;
    try {
      read = RegistryReader.read(FILE, input);
    } catch (RegistryException refused) {
      return;
    }
    String written = read.toJson();
    Registry again = RegistryReader.read(FILE, written.getBytes(UTF_8));
    if (!content(again).equals(content(read)) || !again.toJson().equals(written)) {
      throw new AssertionError("reads back as something else:\n" + written);
    }
  }

  private static List<Object> content(Registry registry) {
    return List.of(
        registry.scope(),
        registry.entries().stream()
            .map(entry -> List.of(entry.key(), entry.entry(), entry.problems().size()))
            .toList());
  }
}
