package dev.retrycensus.maven;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.report.Text;
import java.util.List;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes a first registry, with today's sites in the backlog. Never overwrites one. */
@Mojo(name = "init", aggregator = true, threadSafe = true)
public final class InitMojo extends CensusMojo {
  @Override
  List<Object> parameters() {
    return List.of();
  }

  @Override
  void run(Options options) {
    Census census = new RetryCensus(options).init();
    String file = Text.printable(options.registry().toString());
    String sites = Text.count(census.sites().size(), "site");
    getLog().info(Text.coverage(census.coverage()));
    getLog().info("Wrote " + file + ", with " + sites + " in the backlog.");
    getLog().info("Commit it. From now on, the goal `check` fails on a new or changed site.");
  }
}
