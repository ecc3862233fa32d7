package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.review.SyncResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Take the registry to this release, and record what each site does.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census upgrade --dry-run",
      "  retry-census upgrade",
      "%nRun it on a commit that passed with the release before. Sites that this release newly finds go",
      "into the backlog. It lists each entry that a check still fails."
    })
final class UpgradeCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  @Option(names = "--dry-run", description = "Print the changes, and write nothing.")
  private boolean dryRun;

  UpgradeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    SyncResult result = new RetryCensus(tree.forRoot(root, terminal)).upgrade(dryRun);
    if (result.repairs().isEmpty() && result.left().isEmpty()) {
      terminal.out().println("The registry is current.");
    } else {
      result.write(terminal.out());
    }
    return ExitCode.CLEAN;
  }
}
