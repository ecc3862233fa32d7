package dev.retrycensus.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;
import org.gradle.testkit.runner.internal.DefaultGradleRunner;

/** A build of two projects, with a backoff in one and its cap in the other. */
record Shop(Path top) {
  static final String BACKOFF = "core/src/main/java/shop/Backoff.java";
  static final String FEED = "app/src/main/java/shop/Feed.java";
  static final String REGISTRY = "retry-census.json";

  static Shop in(Path top) throws IOException {
    Shop shop = new Shop(top);
    shop.write(
        "gradle.properties",
        """
        org.gradle.configuration-cache=true
        org.gradle.caching=true
        org.gradle.warning.mode=fail
        org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC
        """);
    shop.write(
        "settings.gradle",
        """
        pluginManagement { repositories { maven { url = '%s' } } }
        include 'app', 'core'
        """
            .formatted(System.getProperty("test.repository")));
    shop.configure("");
    shop.write("core/build.gradle", "plugins { id 'java' }");
    shop.write(
        "app/build.gradle",
        """
        plugins { id 'java' }
        dependencies { implementation project(':core') }
        """);
    shop.write(
        BACKOFF,
        """
        package shop;

        public final class Backoff {
          public static long delayFor(int attempt) {
            return (long) (100 * Math.pow(2, attempt));
          }
        }
        """);
    shop.write(
        FEED,
        """
        package shop;

        final class Feed {
          void pause(int attempt) throws InterruptedException {
            Thread.sleep(Math.min(Backoff.delayFor(attempt), 60_000));
          }
        }
        """);
    return shop;
  }

  void configure(String settings) throws IOException {
    write(
        "build.gradle",
        """
        plugins { id 'dev.retrycensus' version '%s' }
        retryCensus { %s }
        """
            .formatted(System.getProperty("plugin.version"), settings));
  }

  void write(String path, String text) throws IOException {
    Files.createDirectories(top.resolve(path).getParent());
    Files.writeString(top.resolve(path), text);
  }

  String read(String path) throws IOException {
    return Files.readString(top.resolve(path));
  }

  void edit(String path, String from, String to) throws IOException {
    assertThat(read(path)).contains(from);
    write(path, read(path).replace(from, to));
  }

  BuildResult passes(String commandLine) throws Exception {
    return runner(commandLine).build();
  }

  BuildResult fails(String commandLine) throws Exception {
    return runner(commandLine).buildAndFail();
  }

  BuildResult answers(String commandLine, String input) throws Exception {
    // The public runner has no standard input.
    return ((DefaultGradleRunner) runner(commandLine))
        .withStandardInput(new ByteArrayInputStream(input.getBytes(UTF_8)))
        .build();
  }

  /** The first command line in the output that holds {@code part}. */
  static String suggested(BuildResult result, String part) {
    Matcher command =
        Pattern.compile("(gradle|\\./gradlew) [^`\\n]*" + Pattern.quote(part) + "[^`\\n]*")
            .matcher(result.getOutput());
    assertThat(command.find()).as("%s is suggested in:%n%s", part, result.getOutput()).isTrue();
    return command.group();
  }

  /** A real shell splits the line, as it would a pasted one. */
  private GradleRunner runner(String commandLine) throws Exception {
    Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\0' " + commandLine).start();
    List<String> words =
        List.of(new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0"));
    assertThat(shell.waitFor()).as(commandLine).isZero();
    assertThat(words.get(0))
        .isEqualTo(Files.exists(top.resolve("gradlew")) ? "./gradlew" : "gradle");
    return GradleRunner.create()
        .withProjectDir(top.toFile())
        .withArguments(words.subList(1, words.size()));
  }
}
