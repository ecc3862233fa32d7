package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option of the commands that need no registry to name the source of dependencies. */
final class SourcesOption {
  @Option(
      names = "--sources",
      split = ",",
      paramLabel = "PATH",
      description =
          "A folder or a source jar with the source of a dependency, such as a retry helper.")
  private List<Path> sources = new ArrayList<>();

  Options addedTo(Options options, Terminal terminal) {
    return options.withSourcesAt(sources.stream().map(terminal::resolve).toList());
  }
}
