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

/**
 * Shows one site after another to a reviewer, and saves each answer. Where the code shows the whole
 * entry, or the old one still fits, it asks for a yes and keeps the rest for those who say no.
 */
final class Dialogue {
  private final Prompts prompts;
  private final ReviewText text;
  private final Classifier classifier;
  private String lastReason = "";

  /**
   * What there is to choose from for one site.
   *
   * @param obstacle why the draft cannot be kept
   * @param lookAlikes if it is proposed as no retry, the others of its file that are
   */
  private record Choices(
      Explanation evidence,
      Optional<Entry> draft,
      Optional<String> obstacle,
      Proposal proposal,
      List<Site> lookAlikes) {
    boolean canKeep() {
      return draft.isPresent() && obstacle.isEmpty();
    }

    boolean canConfirm() {
      return canKeep() || Interview.canComplete(proposal);
    }
  }

  Dialogue(Prompts prompts, ReviewText text, Classifier classifier) {
    this.prompts = prompts;
    this.text = text;
    this.classifier = classifier;
  }

  /** Returns how many entries were saved, or nothing if the reviewer quits. */
  OptionalInt review(Agenda.Task task, List<Agenda.Task> later) {
    Choices choices = choices(task.site(), later);
    boolean inFull =
        choices.proposal().blanks().contains(Proposal.Blank.CANDIDATE) && !choices.canKeep();
    show(task, choices, inFull);
    while (!prompts.ended()) {
      Map<Site, Entry> entries = new LinkedHashMap<>();
      boolean kept;
      boolean confirmed;
      try {
        String answer =
            prompts.line(menu(choices, inFull)).toLowerCase(Locale.ROOT).replaceFirst("^yes$", "y");
        if (answer.matches("|s|skip|q|quit")) {
          return answer.startsWith("q") ? OptionalInt.empty() : OptionalInt.of(0);
        }
        if (answer.matches("e|no")) {
          inFull = true;
          show(task, choices, true);
          continue;
        }
        confirmed = answer.equals("y");
        kept = confirmed ? choices.canKeep() : answer.equals("k") && choices.draft().isPresent();
        Interview interview = new Interview(prompts, text, classifier, choices.evidence());
        Entry entry =
            interview.withBasis(
                kept ? choices.draft().orElseThrow() : entry(answer, choices, interview));
        // The letters p and k stay whole answers, for those who pipe them in.
        Entry answered = confirmed ? interview.settled(entry) : entry;
        entries.put(task.site(), classifier.complete(answered, task.site()));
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
      if (confirmed) {
        entries.forEach((site, entry) -> text.saveConfirmed(site, entry, kept, classifier));
      } else {
        text.save(entries, kept, classifier);
      }
      return OptionalInt.of(entries.size());
    }
    return OptionalInt.empty();
  }

  private Choices choices(Site site, List<Agenda.Task> later) {
    Explanation evidence = classifier.explain(site);
    return new Choices(
        evidence,
        classifier.draft(site),
        classifier.obstacle(site),
        Proposals.likeliest(evidence),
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

  private void show(Agenda.Task task, Choices choices, boolean inFull) {
    try {
      if (inFull) {
        ExplanationText.write(choices.evidence(), text.out());
      } else {
        ExplanationText.writeBrief(choices.evidence(), text.out());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    text.line("");
    for (Finding finding : task.findings()) {
      // That a site has had no review goes without saying here.
      if (finding.type() != Finding.Type.UNCLASSIFIED || choices.draft().isPresent()) {
        text.line(finding.type().label() + ": " + finding.message());
      }
    }
    choices
        .draft()
        .ifPresent(
            draft -> {
              text.entry("Draft", draft);
              EntryText.lostCode(classifier.earlier(task.site()).orElseThrow(), draft)
                  .forEach(text::line);
            });
    choices.obstacle().ifPresent(why -> text.line("The draft cannot be kept: " + why + "."));
    if (inFull && choices.proposal().blanks().isEmpty()) {
      text.line("Proposed: " + ReviewText.claims(choices.proposal().entry()));
    }
    if (!choices.lookAlikes().isEmpty()) {
      text.line("More look-alikes in this file:");
      choices
          .lookAlikes()
          .forEach(other -> text.line("  line " + other.line() + ": " + other.expression()));
    }
  }

  /** Each letter works at either menu. */
  private static String menu(Choices choices, boolean inFull) {
    if (choices.canConfirm() && !inFull) {
      return (choices.canKeep() ? "Is that meant, and the draft still true?" : "Right?")
          + " [y]es, see the [e]vidence and other answers, [s]kip, [q]uit";
    }
    List<String> items = new ArrayList<>();
    if (choices.canKeep()) {
      items.add("[k]eep the draft");
    }
    if (choices.proposal().blanks().isEmpty()) {
      items.add("as [p]roposed");
    }
    boolean needsRepair = choices.proposal().entry().kind() == Kind.ACCEPTED_RISK;
    if (needsRepair) {
      items.add("[s]kip it to repair it");
    }
    if (!choices.evidence().needsBounds()) {
      items.add("[w]rites or only tests the header");
    } else if (choices.evidence().candidates().isEmpty() || !inFull) {
      items.add("name its [b]ound");
    } else {
      items.add("candidates by number, another [b]ound");
    }
    items.add("[n]ot a retry");
    if (!choices.lookAlikes().isEmpty()) {
      items.add("[a]ll " + (choices.lookAlikes().size() + 1) + " are no retry");
    }
    items.add("accept the [r]isk");
    if (!inFull) {
      items.add("see the [e]vidence");
    }
    items.addAll(needsRepair ? List.of("[q]uit") : List.of("[s]kip", "[q]uit"));
    return String.join(", ", items);
  }

  private Entry entry(String answer, Choices choices, Interview interview) {
    List<String> picks = List.of(answer.split("[,\\s]+", -1));
    if (answer.matches("[yp]") && Interview.canComplete(choices.proposal())) {
      return interview.completed(choices.proposal());
    } else if (answer.equals("n") || (answer.equals("a") && !choices.lookAlikes().isEmpty())) {
      if (choices.canConfirm()) {
        text.line("  n says that it is no retry. If it is one, answer `back`, and then e.");
      }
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
