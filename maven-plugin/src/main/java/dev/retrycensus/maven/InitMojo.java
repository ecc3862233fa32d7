package dev.retrycensus.maven;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.Reviews;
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

  /**
   * Change a registry that exists: set a limit, or put the new sites of a family or form in the
   * backlog.
   */
  @Parameter(property = "retry-census.extend", defaultValue = "false")
  private boolean extend;

  /** With extend, forms as scan names them, such as one that an upgrade added. */
  @Parameter(property = "retry-census.form")
  private List<String> form = List.of();

  /** What is asked of every retry, each as NAME=VALUE: attempts=10, longestWait=5m, jitter=true. */
  @Parameter(property = "retry-census.limit")
  private List<String> limit = List.of();

  /** For a new registry, folders and source jars with the source of dependencies. */
  @Parameter(property = "retry-census.sources")
  private List<String> sources = List.of();

  @Override
  List<Object> parameters() {
    return List.of(family, extend, form, limit, sources);
  }

  @Override
  void run(Options options) throws MojoFailureException {
    if (extend ? family.isEmpty() && form.isEmpty() && limit.isEmpty() : !form.isEmpty()) {
      throw new NoVerdictException(
          extend ? "<extend> needs a <family> or a <form>, or a <limit>" : "<form> needs <extend>");
    }
    Set<Family> families = family.stream().map(InitMojo::family).collect(Collectors.toSet());
    if (extend) {
      extend(options, families);
    } else {
      create(options, families);
    }
  }

  private void create(Options options, Set<Family> families) {
    Reviews reviews =
        new Reviews(options.withSourcesAt(sources.stream().map(this::resolve).toList()));
    say(reviews.init(families, limit).lines(options.registry(), reviews.commands()));
  }

  private void say(List<String> lines) {
    lines.stream().map(Text::printable).forEach(getLog()::info);
  }

  private void extend(Options options, Set<Family> families) throws MojoFailureException {
    Reviews reviews = new Reviews(options);
    if (!limit.isEmpty()) {
      say(reviews.setLimits(limit));
    }
    if (families.isEmpty() && form.isEmpty()) {
      return;
    }
    Extension extension = reviews.extend(families, Set.copyOf(form));
    say(extension.lines());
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
