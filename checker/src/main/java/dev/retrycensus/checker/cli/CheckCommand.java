package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Format;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Compare the code with the registry, and fail on drift.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census check",
      "  retry-census check services/billing --strict",
      "  retry-census check --format json --output build/census.json",
      "%nExit code: 0 with no finding, 1 with findings, 2 if there is no verdict."
    })
final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to check (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  @Option(names = "--strict", description = "Also fail on the backlog and on accepted risks.")
  private boolean strict;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES} (default: text).")
  private Format format = Format.TEXT;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write the report to this file, and the text report to standard output.")
  private @Nullable Path output;

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Options options = tree.forRoot(root, terminal).withStrict(strict);
    Verdict verdict = new RetryCensus(options).check();
    if (output != null) {
      StringWriter report = new StringWriter();
      format.write(verdict, report);
      OutputFile.write(terminal.resolve(output), report.toString(), options.registry());
    }
    (output == null ? format : Format.TEXT).write(verdict, terminal.out());
    return verdict.passed() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }
}
