package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.discovery.Census;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.report.Text;
import dev.retrycensus.checker.review.Extension;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.RegistryFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Write a first registry, with today's sites in the backlog.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census init",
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
      names = "--family",
      paramLabel = "FAMILY",
      split = ",",
      description = "With --extend, switch this family on. A new registry has them all.")
  private Set<Family> families = new HashSet<>();

  @Option(
      names = "--extend",
      description = "Add the unclassified sites of a --family or --form to an existing backlog.")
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
    if (extend ? families.isEmpty() && forms.isEmpty() : !forms.isEmpty()) {
      throw new NoVerdictException(
          extend ? "--extend needs a --family or a --form" : "--form needs --extend");
    }
    Options options = sources.addedTo(tree.forRoot(root, terminal), terminal);
    return extend ? extend(options) : create(options);
  }

  private int create(Options options) {
    Census census = new RetryCensus(options).init(families);
    Invocation commands = new Reviews(options).commands();
    int sites = new RegistryFile(options.registry()).read().entries().size();
    say(Text.coverage(census.coverage()));
    say("Wrote " + options.registry() + ", with " + Text.count(sites, "site") + " in the backlog.");
    say(
        "Commit it. From now on, `"
            + commands.onTree("check")
            + "` fails on a new or changed site.");
    if (sites > 0) {
      say("`" + commands.onTree("review") + "` takes you through the backlog.");
    }
    return ExitCode.CLEAN;
  }

  private int extend(Options options) {
    Extension extension = new Reviews(options).extend(families, forms);
    extension.lines().forEach(this::say);
    return extension.refused().isEmpty() ? ExitCode.CLEAN : ExitCode.FINDINGS;
  }

  private void say(String line) {
    terminal.out().println(Text.printable(line));
  }
}
