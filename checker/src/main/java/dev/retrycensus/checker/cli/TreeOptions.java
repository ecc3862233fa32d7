package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a tree and its registry. */
final class TreeOptions {
  @Option(
      names = "--registry",
      paramLabel = "FILE",
      description = "The registry (default: retry-census.json in ROOT).")
  private @Nullable Path registry;

  @Option(
      names = "--exhaustive",
      description = "Parse every file in full. Slower, with the same result.")
  private boolean exhaustive;

  Options forRoot(Path root, Terminal terminal) {
    Options options =
        Options.of(terminal.resolve(root))
            .withExhaustive(exhaustive)
            .withClock(terminal.clock())
            .withWorkingDirectory(terminal.workingDirectory())
            .withProgress(terminal.progress())
            .withFrontEnd(terminal.frontEnd());
    return registry == null ? options : options.withRegistry(terminal.resolve(registry));
  }
}
