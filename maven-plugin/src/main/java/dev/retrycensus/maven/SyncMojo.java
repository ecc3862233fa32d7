package dev.retrycensus.maven;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.review.SyncRequest;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Repairs the registry after code has moved or gone. */
@Mojo(name = "sync", aggregator = true, threadSafe = true)
public final class SyncMojo extends CensusMojo {
  /** Print the repairs, and write nothing. */
  @Parameter(property = "retry-census.dryRun", defaultValue = "false")
  private boolean dryRun;

  /** Stale entries to remove, whatever their kind. A unique part of an id will do. */
  @Parameter(property = "retry-census.drop")
  private List<String> drop = List.of();

  /** Pinned constants or settings whose new values to accept. A name or key will do. */
  @Parameter(property = "retry-census.repin")
  private List<String> repin = List.of();

  /** In a git conflict, the entries and keys that both sides changed and that take our side. */
  @Parameter(property = "retry-census.ours")
  private List<String> ours = List.of();

  /** Likewise, those that take their side. */
  @Parameter(property = "retry-census.theirs")
  private List<String> theirs = List.of();

  @Override
  List<Object> parameters() {
    return List.of(dryRun, drop, repin, ours, theirs);
  }

  @Override
  void run(Options options) throws IOException {
    StringWriter text = new StringWriter();
    new RetryCensus(options).sync(new SyncRequest(dryRun, drop, repin, ours, theirs)).write(text);
    text.toString().lines().forEach(getLog()::info);
  }
}
