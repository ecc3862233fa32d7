package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The questions that each kind of entry raises. Each answer is checked as it is given. */
record Interview(Prompts prompts, ReviewText text, Classifier classifier, Explanation evidence) {
  /** {@code picks} are the numbers of candidates, and a {@code b} for each bound to ask for. */
  Entry retry(List<String> picks) {
    List<Bound> bounds = new ArrayList<>();
    for (String pick : picks) {
      bounds.add(pick.equals("b") ? bound() : classifier.candidate(site(), Integer.parseInt(pick)));
    }
    Entry.Builder entry = Entry.of(Kind.forRetryIn(site().family())).bounds(bounds);
    entry.lifetime(
        bounds.stream().anyMatch(bound -> bound.carrier() == Carrier.CALLER)
            ? Lifetime.CALLER_DEFINED
            : prompts.choice(
                "Lifetime", List.of(Lifetime.values()), evidence.lifetime().orElse(null)));
    if (site().family() == Family.RETRY_AFTER) {
      entry.accepts(prompts.ask("Accepts (seconds, date or both)", Interview::formats));
    }

    optional("Note").ifPresent(entry::note);
    return entry.build();
  }

  /** Look-alikes come in runs, so the last reason is offered again. */
  Entry lookAlike(String lastReason) {
    Entry.Builder entry = Entry.of(Kind.NOT_A_RETRY).reason(prompts.text("Reason", lastReason));
    return entry.witnesses(unlessOwnCodeServes()).build();
  }

  Entry risk() {
    Entry.Builder entry = Entry.of(Kind.ACCEPTED_RISK).reason(prompts.text("Reason", ""));
    optional("Ticket").ifPresent(entry::ticket);
    prompts
        .ask(
            "Until, as YYYY-MM-DD (Enter for none)",
            day -> nonEmpty(day).map(Labels::date).map(classifier::lastDay))
        .ifPresent(entry::until);
    return entry.witnesses(unlessOwnCodeServes()).build();
  }

  Entry header() {
    return Entry.of(Kind.RETRY_AFTER).witnesses(unlessOwnCodeServes()).build();
  }

  private Site site() {
    return evidence.site();
  }

  private Bound bound() {
    Carrier carrier = prompts.choice("Carrier", List.of(Carrier.values()), null);
    List<Witness> witnesses = witnesses();
    return new Bound(carrier, optional("Holds only when").orElse(null), witnesses);
  }

  private List<Witness> unlessOwnCodeServes() {
    return evidence.code().ownCode().isPresent() ? List.of() : witnesses();
  }

  private List<Witness> witnesses() {
    List<Witness> all = new ArrayList<>();
    Optional<Witness> next =
        prompts.ask("Witness (LINE, File:LINE, Type.CONSTANT, Test.method or site)", this::first);
    while (next.isPresent()) {
      all.add(next.get());
      text.line("  " + next.get().describe());
      next = prompts.ask("Another witness (Enter for none)", this::further);
    }
    return all;
  }

  private Optional<Witness> first(String ref) {
    if (ref.isEmpty()) {
      throw new NoVerdictException("this needs a witness, or `back`");
    }
    return further(ref);
  }

  private Optional<Witness> further(String ref) {
    return nonEmpty(ref).map(given -> classifier.cite(Witness.test(given), site()));
  }

  private Optional<String> optional(String question) {
    return nonEmpty(prompts.line(question + " (Enter for none)"));
  }

  private static Optional<String> nonEmpty(String answer) {
    return answer.isEmpty() ? Optional.empty() : Optional.of(answer);
  }

  private static List<HeaderFormat> formats(String answer) {
    List<HeaderFormat> all = List.of(HeaderFormat.values());
    return answer.equals("both")
        ? all
        : Stream.of(answer.split("[,\\s]+", -1))
            .map(word -> Prompts.pick(word, all))
            .distinct()
            .sorted()
            .toList();
  }
}
