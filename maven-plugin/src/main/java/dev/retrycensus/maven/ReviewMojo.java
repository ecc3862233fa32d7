package dev.retrycensus.maven;

import org.apache.maven.plugins.annotations.Mojo;

/** Asks about each site that waits for a review. */
@Mojo(name = "review", aggregator = true, threadSafe = true)
public final class ReviewMojo extends CommandMojo {
  @Override
  String command() {
    return "review";
  }
}
