package dev.retrycensus.maven;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.report.OutputFile;
import dev.retrycensus.checker.report.Text;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes the census as one HTML page. Findings are shown in it, and fail nothing. */
@Mojo(name = "report", aggregator = true, threadSafe = true)
public final class ReportMojo extends CensusMojo {
  /** The file to write. */
  @Parameter(property = "retry-census.output", defaultValue = "target/retry-census.html")
  private String output;

  @Override
  List<Object> parameters() {
    return List.of(output);
  }

  @Override
  void run(Options options) {
    Path file = resolve(output);
    OutputFile.write(file, new RetryCensus(options).report(), options.registry());
    getLog().info(Text.printable("Wrote " + file + "."));
  }
}
