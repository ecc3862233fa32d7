package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.Extension;
import dev.retrycensus.registry.Family;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Switch the check on: today's retries go into a backlog, and pass until they get worse.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census init",
      "  retry-census init --limit attempts=10 --limit longestWait=5m --limit jitter=true",
      "  retry-census init --extend --limit calls=30",
      "  retry-census init services/billing --registry config/billing-retries.json",
      "  retry-census init --sources libs/platform-sources.jar",
      "  retry-census init --extend --family retry-loop",
      "  retry-census init --extend --form table",
      "%nA registry that exists is never overwritten. --extend leaves out a site that changed or moved,",
      "and then exits with 1."
    })
final class InitCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  @Mixin private SourcesOption sources;

  @Option(
      names = "--limit",
      paramLabel = "NAME=VALUE",
      description =
          "What you ask of every retry: attempts=10, calls=30, longestWait=5m, totalWait=1h, elapsed=1h,"
              + " jitter=true, cautions=overflow,nested. With --extend, an empty value takes one away.")
  private List<String> limits = new ArrayList<>();

  @Option(
      names = "--family",
      paramLabel = "FAMILY",
      split = ",",
      description = "With --extend, switch this family on. A new registry has them all.")
  private Set<Family> families = new HashSet<>();

  @Option(
      names = "--extend",
      description =
          "Change a registry that exists: set a --limit, or put the new sites of a --family or --form in the backlog.")
  private boolean extend;

  @Option(
      names = "--form",
      paramLabel = "FORM",
      split = ",",
      description = "With --extend, a form as scan names it, such as one that an upgrade added.")
  private Set<String> forms = new HashSet<>();

  InitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    if (extend ? families.isEmpty() && forms.isEmpty() && limits.isEmpty() : !forms.isEmpty()) {
      throw new NoVerdictException(
          extend ? "--extend needs a --family or a --form, or a --limit" : "--form needs --extend");
    }
    Options options = sources.addedTo(tree.forRoot(root, terminal), terminal);
    return extend ? extend(options) : create(options);
  }

  private int create(Options options) {
    Reviews reviews = new Reviews(options);
    reviews.init(families, limits).lines(options.registry(), reviews.commands()).forEach(this::say);
    return ExitCode.CLEAN;
  }

  private int extend(Options options) {
    if (!options.sources().isEmpty()) {
      throw new NoVerdictException(
          "--sources is for a new registry; in one that exists, add to scope.sources");
    }
    Reviews reviews = new Reviews(options);
    if (!limits.isEmpty()) {
      reviews.setLimits(limits).forEach(this::say);
    }
    if (families.isEmpty() && forms.isEmpty()) {
      return ExitCode.CLEAN;
    }
    Extension extension = reviews.extend(families, forms);
    extension.lines().forEach(this::say);
    return extension.refused().isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private void say(String line) {
    terminal.out().println(Text.printable(line));
  }
}
