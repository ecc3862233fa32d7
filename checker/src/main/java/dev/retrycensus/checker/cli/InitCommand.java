package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.report.Text;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Write a first registry, with today's sites in the backlog.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census init",
      "  retry-census init services/billing --registry config/billing-retries.json",
      "%nA registry that exists is never overwritten."
    })
final class InitCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  InitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Options options = tree.forRoot(root, terminal);
    Census census = new RetryCensus(options).init();
    String file = options.registry().toString();
    PrintWriter out = terminal.out();
    out.println(Text.coverage(census.coverage()));
    out.println(
        Text.printable(
            "Wrote "
                + file
                + ", with "
                + Text.count(census.sites().size(), "site")
                + " in the backlog."));
    out.println("Commit it. From now on, `retry-census check` fails on a new or changed site.");
    if (!census.sites().isEmpty()) {
      out.println("`retry-census check --strict` lists what is left to review.");
    }
    return ExitCode.CLEAN;
  }
}
