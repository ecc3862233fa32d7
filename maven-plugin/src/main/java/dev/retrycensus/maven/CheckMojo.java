package dev.retrycensus.maven;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Embedded;
import dev.retrycensus.checker.gate.Verdict;
import dev.retrycensus.checker.report.Format;
import dev.retrycensus.checker.report.Output;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.report.TextReport;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Compares the code with the registry, and fails the build on drift. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends CensusMojo {
  /** Also fail on the backlog and on accepted risks. */
  @Parameter(property = "retry-census.strict", defaultValue = "false")
  private boolean strict;

  /** Reports to write beside the one in the log, each as FORMAT=FILE. */
  @Parameter(property = "retry-census.also")
  private List<String> also = List.of();

  /** Print the findings as warnings, and let the build go on. For a roll-out. */
  @Parameter(property = "retry-census.warn", defaultValue = "false")
  private boolean warn;

  /** If false, a project with no registry gets a warning and no check. For a parent POM. */
  @Parameter(property = "retry-census.requireRegistry", defaultValue = "true")
  private boolean requireRegistry;

  @Override
  List<Object> parameters() {
    return List.of(strict, also, warn, requireRegistry);
  }

  @Override
  void run(Options options) throws IOException, MojoFailureException {
    // The engine's own message names the command line's remedies.
    if (Files.isDirectory(options.root()) && Files.notExists(options.registry())) {
      String missing =
          options.registry() + ": no registry here; run `mvn retry-census:init`, or set <registry>";
      Optional<Path> above = Embedded.registryAbove(options);
      if (above.isPresent()) {
        throw new NoVerdictException(
            options.registry()
                + ": no registry here; "
                + above.get()
                + " has one: build from there, or set <root>");
      }
      if (requireRegistry) {
        throw new NoVerdictException(missing);
      }
      getLog().warn(Text.printable("Retries are not checked. " + missing));
      return;
    }
    List<Output> files = also.stream().map(this::output).toList();
    Verdict found = new RetryCensus(options.withStrict(strict)).check();
    Verdict verdict = warn ? found.asWarnings() : found;
    Output.writeAll(files, verdict, options.root(), options.registry());
    StringWriter text = new StringWriter();
    Format.TEXT.write(verdict, options.root(), text);
    text.toString()
        .lines()
        .forEach(verdict.passed() ? getLog()::info : warn ? getLog()::warn : getLog()::error);
    if (!verdict.passed() && !warn) {
      throw new MojoFailureException(TextReport.failure(verdict) + " The findings are above.");
    }
  }

  private Output output(String formatAndFile) {
    try {
      Output output = Output.parse(String.valueOf(formatAndFile));
      return new Output(output.format(), resolve(output.file().toString()));
    } catch (IllegalArgumentException e) {
      throw new NoVerdictException("<also>: " + e.getMessage(), e);
    }
  }
}
