package dev.retrycensus.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.gate.FrontEnd;
import dev.retrycensus.checker.report.Format;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A copy of src/it/shop, whose check passes. A delay grows in one module and is capped in the
 * other. The modules are packaged as POMs, so that a build needs no other plugin.
 */
record Shop(Path root) {
  static final String BACKOFF = "core/src/main/java/shop/Backoff.java";
  static final String FEED = "app/src/main/java/shop/Feed.java";
  static final String MAILER = "app/src/main/java/shop/Mailer.java";
  static final String REGISTRY = "retry-census.json";

  static Shop copiedTo(Path root) throws IOException {
    Path original = Path.of("src/it/shop");
    Shop shop = new Shop(root);
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String content =
            Files.readString(file).replace("@version@", System.getProperty("project.version"));
        shop.write(original.relativize(file).toString(), content);
      }
    }
    return shop;
  }

  Path file(String path) {
    return root.resolve(path);
  }

  void write(String path, String content) throws IOException {
    Files.createDirectories(file(path).getParent());
    Files.writeString(file(path), content);
  }

  void replace(String path, String text, String replacement) throws IOException {
    assertThat(file(path)).content().contains(text);
    write(path, Files.readString(file(path)).replace(text, replacement));
  }

  void addBackoff() throws IOException {
    write(MAILER, "class Mailer {\n  void pause() { delayMs *= 2; }\n}\n");
  }

  /** What the command line prints for this tree, as errors in Maven's log. */
  String textReport() throws IOException {
    StringWriter text = new StringWriter();
    Format.TEXT.write(
        new RetryCensus(Options.of(root).withFrontEnd(FrontEnd.MAVEN)).check(), root, text);
    return text.toString().lines().collect(Collectors.joining("\n[ERROR] ", "[ERROR] ", "\n"));
  }
}
