package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.report.ScanJson;
import dev.retrycensus.checker.report.ScanText;
import dev.retrycensus.registry.Labelled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List the sites of a tree, within the registry's scope if there is one.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census scan",
      "  retry-census scan services/billing --all",
      "  retry-census scan --family growth,retry-loop --format json",
      "%nExit code: 0 whatever it finds, 2 if it could not look."
    })
final class ScanCommand implements Callable<Integer> {
  enum Style implements Labelled {
    TEXT,
    JSON
  }

  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to scan (default: .).")
  private Path root = Path.of(".");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  private Style format = Style.TEXT;

  @Mixin private FamilyOption families;

  @Option(
      names = "--all",
      description = "Also list what was set aside, with the rule's name. Slower.")
  private boolean all;

  @Mixin private TreeOptions tree;

  @Mixin private SourcesOption sources;

  ScanCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Options options = sources.addedTo(tree.forRoot(root, terminal), terminal);
    // The index skips most look-alikes unseen, so only a full parse can list them all.
    options = options.withExhaustive(all || options.exhaustive());
    Census census = new RetryCensus(options).scan(families.chosen());
    switch (format) {
      case TEXT -> ScanText.write(census, all, terminal.out());
      case JSON -> ScanJson.write(census, all, terminal.out());
    }
    return ExitCode.CLEAN;
  }
}
