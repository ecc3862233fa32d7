package dev.retrycensus.conformance.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compiles and runs what the manual shows. */
class DocsTest {
  private static final Path DOCS = Path.of(System.getProperty("project.root", ".."), "docs");
  private static final Pattern PRINTS =
      Pattern.compile("System\\.out\\.println\\((.*)\\); // (.*)");
  private static final String IMPORTS =
      """
      import dev.retrycensus.model.*;
      import java.time.*;
      import java.util.*;
      import org.junit.jupiter.api.*;
      """;

  @TempDir Path directory;

  /** A page's blocks are one method, and what a line prints stands in its comment. */
  @Test
  void javaExamplesPrintWhatTheySay() throws Exception {
    String examples = blocks(Files.readString(DOCS.resolve("models.md")), "java");
    String checked =
        PRINTS.matcher(examples).replaceAll("Assertions.assertEquals(\"$2\", String.valueOf($1));");
    assertThat(checked).contains("assertEquals").doesNotContain("println");
    run("class Examples { void run() throws Exception {\n" + checked + "}}");
  }

  @ParameterizedTest
  @EnumSource
  void tracesGetTheAnswersShown(TraceModel model) throws IOException {
    String page = Files.readString(DOCS.resolve("conformance-trace.md"));
    String section = page.split("\n## `" + model + "`", -1)[1].split("\n## ", -1)[0];
    List<String> lines = blocks(section, "jsonl").lines().toList();
    for (int i = 0; i < lines.size(); i += 2) {
      assertThat(ProtocolTest.serve(model, lines.get(i))).isEqualTo(lines.get(i + 1));
    }
  }

  private static String blocks(String text, String language) {
    String blocks =
        Pattern.compile("(?s)```" + language + "\n(.*?)```")
            .matcher(text)
            .results()
            .map(block -> block.group(1))
            .collect(joining());
    assertThat(blocks).as("%s examples", language).isNotBlank();
    return blocks;
  }

  private void run(String source) throws Exception {
    Path file = Files.writeString(directory.resolve("Examples.java"), IMPORTS + source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                errors,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                file.toString());
    assertThat(exit).as(errors.toString(UTF_8)).isZero();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
      Constructor<?> constructor = loader.loadClass("Examples").getDeclaredConstructor();
      Method method = constructor.getDeclaringClass().getDeclaredMethod("run");
      constructor.setAccessible(true);
      method.setAccessible(true);
      method.invoke(constructor.newInstance());
    }
  }
}
