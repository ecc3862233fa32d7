package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Proposal;
import dev.retrycensus.checker.explain.Proposals;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.report.ExplanationText;
import dev.retrycensus.checker.review.Agenda;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.checker.review.EntryText;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Shows one site after another to a reviewer, and saves each answer. */
final class Dialogue {
  private final Prompts prompts;
  private final ReviewText text;
  private final Classifier classifier;
  private String lastReason = "";

  /**
   * What there is to choose from for one site.
   *
   * @param proposed the proposal, if it has no blank
   * @param lookAlikes if it is proposed as no retry, the others of its file that are
   */
  private record Choices(
      Explanation evidence,
      Optional<Entry> draft,
      Optional<Entry> proposed,
      List<Site> lookAlikes) {}

  Dialogue(Prompts prompts, ReviewText text, Classifier classifier) {
    this.prompts = prompts;
    this.text = text;
    this.classifier = classifier;
  }

  /** Returns how many entries were saved, or nothing if the reviewer quits. */
  OptionalInt review(Agenda.Task task, List<Agenda.Task> later) {
    Choices choices = choices(task.site(), later);
    show(task, choices);
    while (!prompts.ended()) {
      Map<Site, Entry> entries = new LinkedHashMap<>();
      boolean kept;
      try {
        String answer = prompts.line(menu(choices)).toLowerCase(Locale.ROOT);
        if (answer.matches("|s|skip|q|quit")) {
          return answer.startsWith("q") ? OptionalInt.empty() : OptionalInt.of(0);
        }
        kept = answer.equals("k") && choices.draft().isPresent();
        Entry entry = kept ? choices.draft().get() : entry(answer, choices);
        entries.put(task.site(), classifier.complete(entry, task.site()));
        if (answer.equals("a")) {
          choices
              .lookAlikes()
              .forEach(other -> entries.put(other, classifier.complete(entry, other)));
        }
        if (entry.kind() == Kind.NOT_A_RETRY) {
          lastReason = String.valueOf(entry.reason());
        }
      } catch (NoVerdictException refusal) {
        text.line("  Not saved: " + refusal.getMessage());
        continue;
      } catch (Prompts.Abandoned abandoned) {
        continue;
      }
      text.save(entries, kept, classifier);
      return OptionalInt.of(entries.size());
    }
    return OptionalInt.empty();
  }

  private Choices choices(Site site, List<Agenda.Task> later) {
    Explanation evidence = classifier.explain(site);
    Proposal proposal = Proposals.likeliest(evidence);
    return new Choices(
        evidence,
        classifier.draft(site),
        Optional.of(proposal.entry()).filter(any -> proposal.blanks().isEmpty()),
        isLookAlike(site)
            ? later.stream()
                .map(Agenda.Task::site)
                .filter(other -> other.path().equals(site.path()) && isLookAlike(other))
                .toList()
            : List.of());
  }

  private boolean isLookAlike(Site site) {
    Proposal proposal = Proposals.likeliest(classifier.explain(site));
    return proposal.entry().kind() == Kind.NOT_A_RETRY
        && proposal.blanks().equals(Set.of(Proposal.Blank.REASON))
        && classifier.earlier(site).isEmpty();
  }

  private void show(Agenda.Task task, Choices choices) {
    try {
      ExplanationText.write(choices.evidence(), text.out());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.line("");
    for (Finding finding : task.findings()) {
      text.line(finding.type().label() + ": " + finding.message());
    }
    choices
        .draft()
        .ifPresent(
            draft -> {
              text.entry("Draft", draft);
              EntryText.lostCode(classifier.earlier(task.site()).orElseThrow(), draft)
                  .forEach(text::line);
            });
    choices.proposed().ifPresent(entry -> text.line("Proposed: " + ReviewText.claims(entry)));
    if (!choices.lookAlikes().isEmpty()) {
      text.line("More look-alikes in this file:");
      choices
          .lookAlikes()
          .forEach(other -> text.line("  line " + other.line() + ": " + other.expression()));
    }
  }

  private static String menu(Choices choices) {
    List<String> items = new ArrayList<>();
    choices.draft().ifPresent(any -> items.add("[k]eep the draft"));
    choices.proposed().ifPresent(any -> items.add("as [p]roposed"));
    if (!choices.evidence().needsBounds()) {
      items.add("[w]rites or only tests the header");
    } else if (choices.evidence().candidates().isEmpty()) {
      items.add("[b]ound");
    } else {
      items.add("candidates by number, another [b]ound");
    }
    items.add("[n]ot a retry");
    if (!choices.lookAlikes().isEmpty()) {
      items.add("[a]ll " + (choices.lookAlikes().size() + 1) + " are no retry");
    }
    items.addAll(List.of("accept the [r]isk", "[s]kip", "[q]uit"));
    return String.join(", ", items);
  }

  private Entry entry(String answer, Choices choices) {
    Interview interview = new Interview(prompts, text, classifier, choices.evidence());
    List<String> picks = List.of(answer.split("[,\\s]+", -1));
    if (answer.equals("p") && choices.proposed().isPresent()) {
      return choices.proposed().get();
    } else if (answer.equals("n") || (answer.equals("a") && !choices.lookAlikes().isEmpty())) {
      return interview.lookAlike(lastReason);
    } else if (answer.equals("r")) {
      return interview.risk();
    } else if (answer.equals("w") && !choices.evidence().needsBounds()) {
      return interview.header();
    } else if (picks.stream().allMatch(pick -> pick.matches("b|[0-9]{1,9}"))) {
      return interview.retry(picks);
    }
    throw new NoVerdictException(
        "answer with a letter in brackets, or with bounds such as `1 3 b`");
  }
}
