package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.explain.Change;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.report.DiffFormat;
import dev.retrycensus.checker.source.Base;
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
      "  retry-census diff origin/main --format markdown",
      "  retry-census diff v1.4 --exact",
      "  retry-census diff ../old-checkout",
      "%nExit code: 0 whatever it finds, 2 if it could not look."
    })
final class DiffCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description =
          "A git revision, whose merge base with HEAD is taken, or a folder with the old code.")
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

  @Option(names = "--exact", description = "Compare with the revision itself, not the merge base.")
  private boolean exact;

  @Mixin private FamilyOption families;

  @Mixin private TreeOptions tree;

  @Mixin private SourcesOption sources;

  DiffCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Sight> sights = new ArrayList<>();
    Reviews reviews = new Reviews(sources.addedTo(tree.forRoot(root, terminal), terminal));
    Base start = reviews.base(base, exact);
    List<Change> changes = reviews.diff(start, families.chosen(), sights::add);
    format.write(start, changes, sights.get(0), terminal.out());
    return ExitCode.CLEAN;
  }
}
