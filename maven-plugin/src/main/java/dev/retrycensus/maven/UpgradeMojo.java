package dev.retrycensus.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Takes the registry to this release, and records what each site does. */
@Mojo(name = "upgrade", aggregator = true, threadSafe = true)
public final class UpgradeMojo extends CommandMojo {
  /** Print the changes, and write nothing. */
  @Parameter(property = "retry-census.dryRun", defaultValue = "false")
  private boolean dryRun;

  @Override
  List<String> leadingArguments(List<String> typed) {
    return dryRun ? List.of("--dry-run") : List.of();
  }

  @Override
  String command() {
    return "upgrade";
  }
}
