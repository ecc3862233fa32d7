package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.report.DiffFormat;
import dev.retrycensus.registry.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show what a change does to the retries. It needs no registry.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census diff HEAD",
      "  retry-census diff \"$(git merge-base origin/main HEAD)\" --format markdown",
      "  retry-census diff ../old-checkout",
      "%nExit code: 0 whatever it finds, 2 if it could not look."
    })
final class DiffCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description = "A git revision, or a folder with the old code.")
  private String base = "";

  @Parameters(
      index = "1",
      paramLabel = "ROOT",
      arity = "0..1",
      description = "The tree as it is now (default: .).")
  private Path root = Path.of(".");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), markdown or json.")
  private DiffFormat format = DiffFormat.TEXT;

  @Option(
      names = "--family",
      split = ",",
      paramLabel = "FAMILY",
      description = "Look for these, not the scope's: growth, policy, retry-after, retry-loop.")
  private List<Family> families = new ArrayList<>();

  @Mixin private TreeOptions tree;

  DiffCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    format.write(
        new RetryCensus(tree.forRoot(root, terminal)).diff(base, Set.copyOf(families)),
        terminal.out());
    return ExitCode.CLEAN;
  }
}
