package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Format;
import dev.retrycensus.checker.report.Output;
import dev.retrycensus.checker.report.TextReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
    description = "Compare the code with the registry, and fail on drift.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census check",
      "  retry-census check services/billing --strict",
      "  retry-census check --format json --output build/census.json",
      "  retry-census check --format github --also sarif=census.sarif --also junit=census.xml",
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
      names = "--warn",
      description = "Print the findings as warnings, and exit with 0. For a roll-out.")
  private boolean warn;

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

  @Option(
      names = "--also",
      paramLabel = "FORMAT=FILE",
      converter = Outputs.class,
      description = "Write one more report to a file. May be repeated.")
  private List<Output> also = new ArrayList<>();

  CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Options options = tree.forRoot(root, terminal).withStrict(strict);
    Verdict found = new RetryCensus(options).check();
    Verdict verdict = warn ? found.asWarnings() : found;
    List<Output> files = new ArrayList<>();
    if (output != null) {
      files.add(new Output(format, terminal.resolve(output)));
    }
    also.forEach(more -> files.add(new Output(more.format(), terminal.resolve(more.file()))));
    Output.writeAll(files, verdict, options.root(), options.registry());
    Format shown = output == null ? format : Format.TEXT;
    if (shown == Format.TEXT && terminal.colours()) {
      TextReport.writeInColour(verdict, terminal.out());
    } else {
      shown.write(verdict, options.root(), terminal.out());
    }
    return (warn || verdict.passed()) ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  static final class Outputs implements ITypeConverter<Output> {
    @Override
    public Output convert(String argument) {
      try {
        return Output.parse(argument);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }
}
