package dev.retrycensus.checker.report;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Proposal;
import dev.retrycensus.checker.explain.Proposal.Blank;
import dev.retrycensus.checker.explain.Proposals;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Internal: spells each {@link Proposal} as a {@code classify} command. */
public final class ClassifyOffer {
  private ClassifyOffer() {}

  /**
   * One command.
   *
   * @param condition when it is the right one
   * @param command for a POSIX shell. What is the reviewer's to fill in is a word in capitals or an
   *     empty reason, and classify refuses both.
   */
  public record Offer(String condition, String command) {}

  /** The likeliest comes last. */
  public static List<Offer> of(Explanation explanation, Invocation commands) {
    List<Offer> offers = new ArrayList<>();
    for (Proposal proposal : Proposals.of(explanation)) {
      boolean hasCapitals = proposal.blanks().stream().anyMatch(blank -> blank != Blank.REASON);
      offers.add(
          new Offer(
              proposal.condition() + (hasCapitals ? ", fill in the capitals" : ""),
              commands.onSite(
                  "classify",
                  explanation.forReview().site(),
                  flags(proposal).toArray(String[]::new))));
    }
    return offers;
  }

  private static List<String> flags(Proposal proposal) {
    Entry entry = proposal.entry();
    List<String> flags = new ArrayList<>(List.of("--kind", entry.kind().label()));
    if (entry.lifetime() != null) {
      flags.addAll(List.of("--lifetime", entry.lifetime().label()));
    }
    flags.addAll(placeholders(proposal, Blank.REASON, Blank.OWN_CODE, Blank.LIFETIME));
    entry.witnesses().forEach(witness -> flags.addAll(cite(witness)));
    proposal
        .candidates()
        .forEach(number -> flags.addAll(List.of("--candidate", number.toString())));
    flags.addAll(placeholders(proposal, Blank.BOUND, Blank.CANDIDATE, Blank.ACCEPTS));
    if (!entry.accepts().isEmpty()) {
      flags.addAll(
          List.of(
              "--accepts", entry.accepts().stream().map(Labelled::label).collect(joining(","))));
    }
    if (entry.replay() != null) {
      flags.addAll(List.of("--replay", entry.replay().basis().label()));
      entry.replay().witnesses().forEach(witness -> flags.addAll(cite(witness)));
    }
    return flags;
  }

  private static List<String> placeholders(Proposal proposal, Blank... among) {
    return Stream.of(among)
        .filter(proposal.blanks()::contains)
        .flatMap(ClassifyOffer::placeholder)
        .toList();
  }

  private static Stream<String> placeholder(Blank blank) {
    return switch (blank) {
      case REASON -> Stream.of("--reason", "");
      case OWN_CODE -> Stream.of("--witness", "REF");
      case LIFETIME -> Stream.of("--lifetime", "LIFETIME");
      case BOUND -> Stream.of("--bound", "CARRIER", "--witness", "REF", "--code", "CODE");
      case CANDIDATE -> Stream.of("--candidate", "N");
      case ACCEPTS -> Stream.of("--accepts", "FORMATS");
    };
  }

  private static List<String> cite(Witness witness) {
    List<String> flags = new ArrayList<>(List.of("--witness", witness.ref()));
    if (witness.code() != null) {
      // Code such as `--left > 0` must not pass for an option.
      flags.addAll(
          witness.code().startsWith("-")
              ? List.of("--code=" + witness.code())
              : List.of("--code", witness.code()));
    }
    if (witness.count() > 1) {
      flags.addAll(List.of("--count", Integer.toString(witness.count())));
    }
    return flags;
  }
}
