package dev.retrycensus.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes the entry of a site. The goal explain prints its arguments. */
@Mojo(name = "classify", aggregator = true, threadSafe = true)
public final class ClassifyMojo extends CommandMojo {
  /** An id, a unique part of one, or path:line. It may stand in args instead. */
  @Parameter(property = "retry-census.site")
  private @Nullable String site;

  @Override
  List<String> leadingArguments(List<String> typed) {
    return site == null ? List.of() : List.of(site);
  }

  @Override
  String command() {
    return "classify";
  }
}
