package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.review.SyncRequest;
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
    description = "Repair the registry after code has moved or gone.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census sync --dry-run",
      "  retry-census sync --drop Feed.reconnect",
      "  retry-census sync --repin MAX_PAUSE_MS",
      "  retry-census sync --ours Feed.reconnect --theirs scope.exclude",
      "%nEntries and witnesses follow code that moved. Backlog and not-a-retry entries go with their",
      "sites. The entry of a changed site stays, as a draft for `classify --keep` and `review`.",
      "A registry that git left in conflict is merged first, entry by entry.",
      "The exit code is 0 even if something is left for review: `check` gives the verdict."
    })
final class SyncCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  @Option(names = "--dry-run", description = "Print the repairs, and write nothing.")
  private boolean dryRun;

  @Option(
      names = "--drop",
      paramLabel = "ID",
      description = "Remove this stale entry, whatever its kind. A unique part of the id will do.")
  private List<String> drop = new ArrayList<>();

  @Option(
      names = "--repin",
      paramLabel = "REF",
      description =
          "Accept the new value of a pinned constant or setting, in every entry that cites it."
              + " Its name or key will do.")
  private List<String> repin = new ArrayList<>();

  @Option(
      names = "--ours",
      paramLabel = "NAME",
      description =
          "In a git conflict, take our side of this entry or key, which both sides changed."
              + " A unique part of the name will do.")
  private List<String> ours = new ArrayList<>();

  @Option(names = "--theirs", paramLabel = "NAME", description = "Likewise, take their side.")
  private List<String> theirs = new ArrayList<>();

  SyncCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    RetryCensus engine = new RetryCensus(tree.forRoot(root, terminal));
    engine.sync(new SyncRequest(dryRun, drop, repin, ours, theirs)).write(terminal.out());
    return ExitCode.CLEAN;
  }
}
