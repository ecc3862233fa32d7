package dev.retrycensus.checker.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.checker.discovery.Discovery;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Internal: runs the everyday commands on a sample, so that the run script can have the JVM archive
 * the classes that they load.
 */
public final class WarmUp {
  private static final List<String> COMMANDS =
      List.of(
          "scan",
          "scan --format json --family growth,policy,retry-after,retry-loop",
          "explain Sample.java:65",
          "explain Sample.java:38 --format json",
          "list",
          "diff .",
          "init",
          "classify Sample.java:65 --kind accepted-risk --reason Sample.",
          "check",
          "check --strict",
          "check --strict --format json");

  private WarmUp() {}

  /** Gives the second core something to do while the first reads the arguments and the registry. */
  static void inBackground() {
    Thread thread = new Thread(() -> Discovery.rehearse(sample("Sample.java")), "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static String sample(String name) {
    try (InputStream in = WarmUp.class.getResourceAsStream("warm-up/" + name + ".txt")) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes an empty directory, which the caller removes. */
  public static void main(String[] arguments) throws IOException {
    System.exit(run(Path.of(arguments[0]), new StandardStreams().terminal().err()));
  }

  static int run(Path directory, PrintWriter err) throws IOException {
    inBackground();
    Path sources = Files.createDirectories(directory.resolve("src/main/java"));
    for (String name : List.of("Sample.java", "application.yml", "application.properties")) {
      Files.writeString(sources.resolve(name), sample(name));
    }
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(Writer.nullWriter()),
            err,
            directory,
            Map.of(),
            Clock.systemUTC(),
            false);
    for (String command : COMMANDS) {
      if (Main.run(command.split(" ", -1), terminal) == ExitCode.NO_VERDICT) {
        return ExitCode.NO_VERDICT;
      }
    }
    return ExitCode.CLEAN;
  }
}
