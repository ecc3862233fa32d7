package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.report.ClassifyOffer;
import dev.retrycensus.checker.report.ExplanationJson;
import dev.retrycensus.checker.report.ExplanationText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show what one retry does, what limits it, and the evidence.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census explain Backoff.java:11",
      "  retry-census explain Backoff.delayFor --root services/billing --format json",
      "  retry-census explain Backoff.delayFor --assume baseMs=500 --assume maxDelay=30s",
      "%nExit code: 0 whatever it finds, 2 if it could not look."
    })
final class ExplainCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "SITE", description = "An id, a unique part of one, or path:line.")
  private String site = "";

  @Option(names = "--root", paramLabel = "ROOT", description = "The tree to look in (default: .).")
  private Path root = Path.of(".");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  private ScanCommand.Style format = ScanCommand.Style.TEXT;

  @Option(
      names = "--assume",
      paramLabel = "NAME=VALUE",
      description = "Give a setting a value: 60, 60L, 1.5, 500ms, 30min, true.")
  private Map<String, String> assumptions = new LinkedHashMap<>();

  @Mixin private TreeOptions tree;

  @Mixin private SourcesOption sources;

  ExplainCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    Options options = sources.addedTo(tree.forRoot(root, terminal), terminal);
    Reviews reviews = new Reviews(options);
    Explanation explanation = reviews.explain(site, assumptions);
    List<ClassifyOffer.Offer> offers = new ArrayList<>();
    reviews.prerequisite(explanation.forReview().site()).ifPresent(offers::add);
    offers.addAll(ClassifyOffer.of(explanation, reviews.commands()));
    switch (format) {
      case TEXT -> ExplanationText.write(explanation, offers, terminal.out());
      case JSON -> ExplanationJson.write(explanation, offers, terminal.out());
    }
    return ExitCode.CLEAN;
  }
}
