package dev.retrycensus.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Shows what a change does to the retries. It needs no registry. */
@Mojo(name = "diff", aggregator = true, threadSafe = true)
public final class DiffMojo extends CommandMojo {
  /** A git revision, or a folder with the old code. */
  @Parameter(property = "retry-census.base", defaultValue = "HEAD")
  private String base;

  @Override
  List<String> leadingArguments() {
    return List.of(base);
  }

  @Override
  String command() {
    return "diff";
  }
}
