package dev.retrycensus.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Shows what a change does to the retries. It needs no registry. */
@Mojo(name = "diff", aggregator = true, threadSafe = true)
public final class DiffMojo extends CommandMojo {
  /** A git revision, or a folder with the old code. It may be the first word of args instead. */
  @Parameter(property = "retry-census.base", defaultValue = "HEAD")
  private String base;

  @Override
  List<String> leadingArguments(List<String> typed) {
    return typed.isEmpty() || typed.get(0).startsWith("-") ? List.of(base) : List.of();
  }

  @Override
  String command() {
    return "diff";
  }
}
