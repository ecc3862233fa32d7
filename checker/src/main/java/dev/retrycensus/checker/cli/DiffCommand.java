package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.explain.Change;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.report.DiffFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  @Mixin private FamilyOption families;

  @Mixin private TreeOptions tree;

  @Mixin private SourcesOption sources;

  DiffCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Sight> sights = new ArrayList<>();
    List<Change> changes =
        new Reviews(sources.addedTo(tree.forRoot(root, terminal), terminal))
            .diff(base, families.chosen(), sights::add);
    format.write(changes, sights.get(0), terminal.out());
    return ExitCode.CLEAN;
  }
}
