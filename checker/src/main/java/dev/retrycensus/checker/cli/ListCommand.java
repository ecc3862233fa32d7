package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.explain.Listing;
import dev.retrycensus.checker.explain.Risk;
import dev.retrycensus.checker.explain.Sight;
import dev.retrycensus.checker.report.ListFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "List what each retry does: its attempts, its waits and its cautions. Name the worst.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census list --sort risk",
      "  retry-census list billing shipping --format csv > retries.csv",
      "%nExit code: 0 whatever it finds, 2 if it could not look."
    })
final class ListCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", description = "The trees to list (default: .).")
  private List<Path> roots = new ArrayList<>();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or csv.")
  private ListFormat format = ListFormat.TEXT;

  @Mixin private FamilyOption families;

  @Option(
      names = "--sort",
      paramLabel = "FIGURE",
      description =
          "Worst first, by risk, longest, total, attempts, calls or elapsed (default: source order).")
  private Listing.@Nullable Order order;

  @Option(
      names = "--over-limit",
      description = "Only the sites that exceed a limit of their registry, the backlog included.")
  private boolean overLimit;

  @Mixin private TreeOptions tree;

  @Mixin private SourcesOption sources;

  ListCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Listing> rows = new ArrayList<>();
    List<Sight> sights = new ArrayList<>();
    for (Path root : roots.isEmpty() ? List.of(Path.of(".")) : roots) {
      Options options = sources.addedTo(tree.forRoot(root, terminal), terminal);
      if (overLimit && !new Reviews(options).hasLimits()) {
        Failures.say(root + ": no \"limits\" are set, so no site is over one", terminal);
      } else {
        rows.addAll(new Reviews(options).list(families.chosen(), sights::add));
      }
    }
    rows.removeIf(row -> overLimit && row.overLimits().isEmpty());
    if (order != null) {
      rows.sort(order.worstFirst());
    } else if (format == ListFormat.TEXT) {
      rows.sort(Comparator.comparing(row -> Risk.isClientAtItsDefaults(row.site())));
    }
    format.write(rows, sights, terminal.out());
    return ExitCode.CLEAN;
  }
}
