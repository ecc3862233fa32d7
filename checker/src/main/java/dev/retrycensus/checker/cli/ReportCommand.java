package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.report.OutputFile;
import dev.retrycensus.checker.report.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Write the census as one HTML page that needs no network.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census report --output census.html",
      "  retry-census report billing shipping --output public/retries.html",
      "%nExit code: 0 once the page is written, whatever it shows; 2 if there is no verdict."
    })
final class ReportCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", description = "The trees to read (default: .).")
  private List<Path> roots = new ArrayList<>();

  @Mixin private TreeOptions tree;

  @Option(names = "--output", paramLabel = "FILE", required = true, description = "The page.")
  private Path output = Path.of("");

  ReportCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path page = terminal.resolve(output);
    List<Options> services =
        (roots.isEmpty() ? List.of(Path.of(".")) : roots)
            .stream()
                .map(Path::normalize)
                .distinct()
                .map(root -> tree.forRoot(root, terminal))
                .toList();
    services.forEach(service -> OutputFile.requireReplaceable(page, service.registry()));
    OutputFile.write(page, Reviews.report(services), services.get(0).registry());
    terminal.out().println(Text.printable("Wrote " + page + "."));
    return ExitCode.CLEAN;
  }
}
