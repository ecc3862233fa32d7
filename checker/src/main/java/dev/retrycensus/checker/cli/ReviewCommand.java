package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.Reviews;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.report.ExplanationText;
import dev.retrycensus.checker.review.Agenda;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.EntryText;
import dev.retrycensus.checker.source.Progress;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Classify site by site, with the evidence on the screen.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  retry-census review",
      "  retry-census review --only billing/ --only Outbox.java",
      "%nIt takes new, changed and backlog sites, and those whose entry fails the check; likely retries",
      "come first. Each answer is saved at once. At any question, `back` starts the site again."
    })
final class ReviewCommand implements Callable<Integer> {
  private final Terminal terminal;
  private final Prompts prompts;
  private final ReviewText text;
  private String lastReason = "";
  private volatile boolean conversing;

  @Parameters(paramLabel = "ROOT", arity = "0..1", description = "The tree to read (default: .).")
  private Path root = Path.of(".");

  @Mixin private TreeOptions tree;

  @Option(
      names = "--only",
      paramLabel = "PART",
      description = "Take only the sites with this in their id, or at this path:line.")
  private List<String> only = new ArrayList<>();

  private enum Outcome {
    SAVED,
    SKIPPED,
    QUIT
  }

  ReviewCommand(Terminal terminal) {
    this.terminal = terminal;
    this.prompts = new Prompts(terminal);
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
    int saved = 0;
    for (int i = 0; i < tasks.size(); i++) {
      Agenda.Task task = tasks.get(i);
      // Another run may have answered it meanwhile.
      if (classifier.entryOf(task.site()).equals(task.entry())) {
        text.line("--- " + (i + 1) + " of " + tasks.size() + " ---");
        Outcome outcome = review(task, classifier);
        text.line("");
        if (outcome == Outcome.QUIT) {
          break;
        }
        saved += outcome == Outcome.SAVED ? 1 : 0;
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

  private Outcome review(Agenda.Task task, Classifier classifier) {
    Site site = task.site();
    Explanation evidence = classifier.explain(site);
    Optional<Entry> draft = classifier.draft(site);
    show(task, evidence, draft);
    draft.ifPresent(
        now -> EntryText.lostCode(classifier.earlier(site).orElseThrow(), now).forEach(text::line));
    while (!prompts.ended()) {
      Entry entry;
      boolean kept;
      try {
        String answer = prompts.line(menu(evidence, draft.isPresent())).toLowerCase(Locale.ROOT);
        if (answer.matches("|s|skip|q|quit")) {
          return answer.startsWith("q") ? Outcome.QUIT : Outcome.SKIPPED;
        }
        kept = answer.equals("k") && draft.isPresent();
        Interview interview = new Interview(prompts, text, classifier, evidence);
        entry = classifier.complete(kept ? draft.get() : entry(answer, interview), site);
      } catch (NoVerdictException refusal) {
        text.line("  Not saved: " + refusal.getMessage());
        continue;
      } catch (Prompts.Abandoned abandoned) {
        continue;
      }
      text.save(Map.of(site, entry), kept, classifier);
      if (entry.kind() == Kind.NOT_A_RETRY) {
        lastReason = String.valueOf(entry.reason());
      }
      return Outcome.SAVED;
    }
    return Outcome.QUIT;
  }

  private void show(Agenda.Task task, Explanation evidence, Optional<Entry> draft) {
    try {
      ExplanationText.write(evidence, terminal.out());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.line("");
    for (Finding finding : task.findings()) {
      text.line(finding.type().label() + ": " + finding.message());
    }
    draft.ifPresent(entry -> text.entry("Draft", entry));
  }

  private static String menu(Explanation evidence, boolean hasDraft) {
    List<String> choices = new ArrayList<>();
    if (hasDraft) {
      choices.add("[k]eep the draft");
    }
    if (!evidence.needsBounds()) {
      choices.add("[w]rites or only tests the header");
    } else if (evidence.candidates().isEmpty()) {
      choices.add("[b]ound");
    } else {
      choices.add("candidates by number, another [b]ound");
    }
    choices.addAll(List.of("[n]ot a retry", "accept the [r]isk", "[s]kip", "[q]uit"));
    return String.join(", ", choices);
  }

  private Entry entry(String answer, Interview interview) {
    List<String> picks = List.of(answer.split("[,\\s]+", -1));
    if (answer.equals("n")) {
      return interview.lookAlike(lastReason);
    } else if (answer.equals("r")) {
      return interview.risk();
    } else if (answer.equals("w") && !interview.evidence().needsBounds()) {
      return interview.header();
    } else if (picks.stream().allMatch(pick -> pick.matches("b|[0-9]{1,9}"))) {
      return interview.retry(picks);
    }
    throw new NoVerdictException(
        "answer with a letter in brackets, or with bounds such as `1 3 b`");
  }
}
