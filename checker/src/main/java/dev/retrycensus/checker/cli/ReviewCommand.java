package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.review.Agenda;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.source.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Confirm what limits each retry, the worst first.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census review",
      "  retry-census review --only billing/ --only Outbox.java",
      "%nIt takes new, changed and backlog sites, and those whose entry fails the check, the worst",
      "first. Each answer is saved at once. At any question, `back` starts the site again."
    })
final class ReviewCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final ReviewText text;
  private volatile boolean conversing;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  @Option(
      names = "--only",
      paramLabel = "PART",
      description = "Take only the sites with this in their id, or at this path:line.")
  private List<String> only = new ArrayList<>();

  ReviewCommand(Terminal terminal) {
    this.terminal = terminal;
    this.text = new ReviewText(terminal.out());
  }

  @Override
  public Integer call() {
    Progress untilTheFirstSite =
        (done, total) -> {
          if (!conversing) {
            terminal.progress().advanced(done, total);
          }
        };
    new Reviews(tree.forRoot(root, terminal).withProgress(untilTheFirstSite))
        .withClassifier(this::review);
    return ExitCode.CLEAN;
  }

  private void review(Classifier classifier) {
    List<Agenda.Task> tasks = chosen(classifier);
    conversing = true;
    Dialogue dialogue = new Dialogue(new Prompts(terminal), text, classifier);
    int saved = 0;
    for (int i = 0; i < tasks.size(); i++) {
      Agenda.Task task = tasks.get(i);
      // Another run may have answered it meanwhile.
      if (classifier.entryOf(task.site()).equals(task.entry())) {
        text.line("--- " + (i + 1) + " of " + tasks.size() + " ---");
        OptionalInt answered = dialogue.review(task, tasks.subList(i + 1, tasks.size()));
        text.line("");
        if (answered.isEmpty()) {
          break;
        }
        saved += answered.getAsInt();
      }
    }
    text.line(
        tasks.isEmpty() ? "Nothing to review." : "Saved " + saved + " of " + tasks.size() + ".");
    text.remaining(classifier);
  }

  private List<Agenda.Task> chosen(Classifier classifier) {
    Set<Site> wanted = new HashSet<>();
    for (String part : only) {
      List<Site> sites = classifier.sites().matching(part);
      if (sites.isEmpty()) {
        throw new NoVerdictException("--only " + part + ": no such site");
      }
      wanted.addAll(sites);
    }
    return classifier.agenda().stream()
        .filter(task -> only.isEmpty() || wanted.contains(task.site()))
        .toList();
  }
}
