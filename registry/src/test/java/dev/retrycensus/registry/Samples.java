package dev.retrycensus.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;

/** Registries for tests. In their text, ` stands for a double quote. */
final class Samples {
  static final String ID = "src/A.java#A.wait:0123abcd";

  private Samples() {}

  static Registry read(String text) {
    return read(text.replace('`', '"').getBytes(UTF_8));
  }

  static Registry read(byte[] bytes) {
    return RegistryReader.read(Path.of("r.json"), bytes);
  }

  static String holding(String entry) {
    return "{`version`: 1, `sites`: {`" + ID + "`: " + entry + "}}";
  }

  static SiteId id(int number) {
    return new SiteId("src/A.java", "A.m" + (1000 + number), "0123abcd", 0);
  }

  static Entry growth() {
    return Entry.of(Kind.RETRY_GROWTH)
        .expression("d *= 2")
        .lifetime(Lifetime.IN_CYCLE)
        .bounds(List.of(Bound.of(Carrier.MAX_ATTEMPTS, Witness.code("A.java#A.run", "n < 3"))))
        .build();
  }
}
