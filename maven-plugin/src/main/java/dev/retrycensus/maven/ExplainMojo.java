package dev.retrycensus.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Gathers the evidence on one site, and proposes its entry. */
@Mojo(name = "explain", aggregator = true, threadSafe = true)
public final class ExplainMojo extends CommandMojo {
  /** An id, a unique part of one, or path:line. It may stand in args instead. */
  @Parameter(property = "retry-census.site")
  private @Nullable String site;

  @Override
  List<String> leadingArguments(List<String> typed) {
    return site == null ? List.of() : List.of(site);
  }

  @Override
  String command() {
    return "explain";
  }
}
