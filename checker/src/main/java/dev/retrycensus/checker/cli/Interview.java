package dev.retrycensus.checker.cli;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Proposal;
import dev.retrycensus.checker.explain.Terms;
import dev.retrycensus.checker.gate.AssumedValues;
import dev.retrycensus.checker.gate.Breach;
import dev.retrycensus.checker.review.Classifier;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The questions that each kind of entry raises. Each answer is checked as it is given. */
record Interview(Prompts prompts, ReviewText text, Classifier classifier, Explanation evidence) {
  private static final Set<Proposal.Blank> ASKED =
      Set.of(Proposal.Blank.LIFETIME, Proposal.Blank.ACCEPTS, Proposal.Blank.REPLAY);

  /** Whether a yes, and at most a choice from a list and a line, makes an entry of it. */
  static boolean canComplete(Proposal proposal) {
    return ASKED.containsAll(proposal.blanks());
  }

  /** Asks only for what the code does not show. */
  Entry completed(Proposal proposal) {
    Entry.Builder entry = proposal.entry().toBuilder();
    if (proposal.blanks().contains(Proposal.Blank.LIFETIME)) {
      entry.lifetime(lifetime());
    }
    if (proposal.blanks().contains(Proposal.Blank.ACCEPTS)) {
      entry.accepts(accepts());
    }
    return entry.build();
  }

  /** Asks why a repeat does no harm, where the code shows that it may. */
  Entry withBasis(Entry entry) {
    if (!classifier.lacksBasis(site(), entry)) {
      return entry;
    }
    Stream.of(Replay.Basis.values())
        .forEach(one -> text.line("  " + one.label() + ": " + Terms.of(one)));
    text.line("  If none is true, answer `back`: repair it, or accept the risk with r.");
    Replay.Basis basis =
        prompts.choice("Why does a repeat do no harm?", List.of(Replay.Basis.values()), null);
    return entry.toBuilder().replay(new Replay(basis, witnesses())).build();
  }

  /** Asks for what the entry needs to pass the team's limits. Enter leaves a finding. */
  Entry settled(Entry start) {
    Entry entry = start;
    Set<String> asked = new HashSet<>();
    for (Optional<String> name = lacked(entry, asked);
        name.isPresent();
        name = lacked(entry, asked)) {
      entry = assumed(entry, name.get());
    }
    List<Breach> open = classifier.breaches(site(), entry);
    open.forEach(breach -> text.line("  Over a limit: " + breach.fact()));
    String reason =
        open.isEmpty()
            ? ""
            : prompts.reason(
                () -> prompts.line("Why may it stay so? (Enter leaves it failing the check)"));
    return reason.isEmpty()
        ? entry
        : classifier.waive(
            entry, site(), open.stream().collect(Collectors.toMap(Breach::limit, any -> reason)));
  }

  private Optional<String> lacked(Entry entry, Set<String> asked) {
    return classifier.breaches(site(), entry).stream().noneMatch(Breach::isUnknown)
        ? Optional.empty()
        : AssumedValues.lackedBy(classifier.behaviour(site(), entry)).stream()
            .filter(asked::add)
            .findFirst();
  }

  private Entry assumed(Entry entry, String name) {
    return prompts.ask(
        "The limits need the value of " + name + ", such as 5 or 30s (Enter if you do not know it)",
        value -> value.isEmpty() ? entry : classifier.assume(entry, site(), Map.of(name, value)));
  }

  private Lifetime lifetime() {
    Stream.of(Lifetime.values())
        .forEach(one -> text.line("  " + one.label() + ": the count " + Terms.of(one)));
    return prompts.choice(
        "How long does the count live?",
        List.of(Lifetime.values()),
        evidence.lifetime().orElse(null));
  }

  private List<HeaderFormat> accepts() {
    return prompts.ask(
        "Which Retry-After does it understand? (seconds, date or both)", Interview::formats);
  }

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
            : lifetime());
    if (site().family() == Family.RETRY_AFTER) {
      entry.accepts(accepts());
    }

    optional("Note").ifPresent(entry::note);
    return entry.build();
  }

  /** Look-alikes come in runs, so the last reason is offered again. */
  Entry lookAlike(String lastReason) {
    Entry.Builder entry =
        Entry.of(Kind.NOT_A_RETRY).reason(prompts.reason(() -> prompts.text("Reason", lastReason)));
    return entry.witnesses(unlessOwnCodeServes()).build();
  }

  Entry risk() {
    Entry.Builder entry =
        Entry.of(Kind.ACCEPTED_RISK).reason(prompts.reason(() -> prompts.text("Reason", "")));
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
    Stream.of(Carrier.values())
        .forEach(one -> text.line("  " + one.label() + ": " + Terms.of(one)));
    Carrier carrier = prompts.choice("What limits it?", List.of(Carrier.values()), null);
    List<Witness> witnesses = witnesses();
    return new Bound(carrier, optional("Holds only when").orElse(null), witnesses);
  }

  private List<Witness> unlessOwnCodeServes() {
    return evidence.code().ownCode().isPresent() ? List.of() : witnesses();
  }

  private List<Witness> witnesses() {
    List<Witness> all = new ArrayList<>();
    Optional<Witness> next =
        prompts.ask(
            "Where is that written? (LINE, File:LINE, Type.CONSTANT, Test.method or site)",
            this::first);
    while (next.isPresent()) {
      all.add(next.get());
      text.line("  " + next.get().describe());
      next = prompts.ask("Anywhere else? (Enter for none)", this::further);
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
