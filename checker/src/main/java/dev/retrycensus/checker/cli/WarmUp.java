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
  /** The sample with every kind of site takes seconds to analyse, so only one command does that. */
  private static final List<String> ON_EVERY_KIND = List.of("scan", "scan --format json", "init");

  private static final List<String> ON_ONE_RETRY =
      List.of(
          "explain Plain.java:10",
          "explain Plain.java:15 --format json",
          "list",
          "diff .",
          "init",
          "classify Plain.java:10 --as-proposed",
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
    return run(ON_EVERY_KIND, "Sample.java", directory.resolve("all"), err)
            && run(ON_ONE_RETRY, "Plain.java", directory.resolve("one"), err)
        ? ExitCode.CLEAN
        : ExitCode.NO_VERDICT;
  }

  /** Whether each command came to a verdict. */
  private static boolean run(List<String> commands, String java, Path directory, PrintWriter err)
      throws IOException {
    Path sources = Files.createDirectories(directory.resolve("src/main/java"));
    for (String name : List.of(java, "application.yml", "application.properties")) {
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
    return commands.stream()
        .allMatch(command -> Main.run(command.split(" ", -1), terminal) != ExitCode.NO_VERDICT);
  }
}
