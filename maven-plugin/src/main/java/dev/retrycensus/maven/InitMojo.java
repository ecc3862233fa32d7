package dev.retrycensus.maven;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.Extension;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Labelled;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes a first registry, with today's sites in the backlog. Never overwrites one. */
@Mojo(name = "init", aggregator = true, threadSafe = true)
public final class InitMojo extends CensusMojo {
  /** Families to switch on in a registry that lacks them. A new one has them all. */
  @Parameter(property = "retry-census.family")
  private List<String> family = List.of();

  /** Add the unclassified sites of a family or form to an existing backlog. */
  @Parameter(property = "retry-census.extend", defaultValue = "false")
  private boolean extend;

  /** With extend, forms as scan names them, such as one that an upgrade added. */
  @Parameter(property = "retry-census.form")
  private List<String> form = List.of();

  @Override
  List<Object> parameters() {
    return List.of(family, extend, form);
  }

  @Override
  void run(Options options) throws MojoFailureException {
    if (extend ? family.isEmpty() && form.isEmpty() : !form.isEmpty()) {
      throw new NoVerdictException(
          extend ? "<extend> needs a <family> or a <form>" : "<form> needs <extend>");
    }
    Set<Family> families = family.stream().map(InitMojo::family).collect(Collectors.toSet());
    if (extend) {
      extend(options, families);
    } else {
      create(options, families);
    }
  }

  private void create(Options options, Set<Family> families) {
    Census census = new RetryCensus(options).init(families);
    String file = Text.printable(options.registry().toString());
    String sites = Text.count(census.sites().size(), "site");
    getLog().info(Text.coverage(census.coverage()));
    getLog().info("Wrote " + file + ", with " + sites + " in the backlog.");
    getLog().info("Commit it. From now on, the goal `check` fails on a new or changed site.");
    if (!census.sites().isEmpty()) {
      var commands = new Reviews(options).commands();
      getLog().info(Text.printable("To see the backlog: " + commands.onTree("list")));
      getLog()
          .info(
              Text.printable(
                  "To review a site: " + commands.onSite("explain", census.sites().get(0))));
    }
  }

  private void extend(Options options, Set<Family> families) throws MojoFailureException {
    Extension extension = new Reviews(options).extend(families, Set.copyOf(form));
    extension.lines().stream().map(Text::printable).forEach(getLog()::info);
    if (!extension.refused().isEmpty()) {
      throw new MojoFailureException("Sites that changed or moved were left out. They are above.");
    }
  }

  private static Family family(String label) {
    String known = String.join(", ", Labelled.labels(Family.class));
    return Family.fromLabel(label)
        .orElseThrow(() -> new NoVerdictException("<family>: '" + label + "' is none of " + known));
  }
}
