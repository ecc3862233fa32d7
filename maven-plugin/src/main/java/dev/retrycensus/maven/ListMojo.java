package dev.retrycensus.maven;

import org.apache.maven.plugins.annotations.Mojo;

/** Lists what each site does: its attempts, its waits and its cautions. */
@Mojo(name = "list", aggregator = true, threadSafe = true)
public final class ListMojo extends CommandMojo {
  @Override
  String command() {
    return "list";
  }
}
