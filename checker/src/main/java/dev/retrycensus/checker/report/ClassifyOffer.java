package dev.retrycensus.checker.report;

import static java.util.stream.Collectors.joining;

import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.explain.Proposal;
import dev.retrycensus.checker.explain.Proposal.Blank;
import dev.retrycensus.checker.explain.Proposals;
import dev.retrycensus.checker.explain.Terms;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.checker.gate.ReplayBasis;
import dev.retrycensus.checker.gate.Wording;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    Explanation reviewed = explanation.forReview();
    List<Offer> offers = new ArrayList<>();
    for (Proposal proposal : Proposals.of(explanation)) {
      String blanks =
          proposal.blanks().stream()
              .sorted()
              .flatMap(blank -> meaning(blank, reviewed).stream())
              .collect(joining("; "));
      offers.add(
          new Offer(
              proposal.condition()
                  + (proposal.entry().kind().isRetry()
                      ? Wording.stillFails(reviewed.overLimits())
                      : "")
                  + (blanks.isEmpty() ? "" : ", fill in the capitals. " + blanks),
              commands.onSite(
                  "classify", reviewed.site(), flags(proposal, reviewed).toArray(String[]::new))));
    }
    return offers;
  }

  private static Optional<String> meaning(Blank blank, Explanation explanation) {
    return Optional.ofNullable(
        switch (blank) {
          case REASON -> null;
          case OWN_CODE -> "LINE is where the code shows it: 22, or Other.java:22";
          case LIFETIME ->
              "LIFETIME is how long the count lives: "
                  + Terms.choices(List.of(Lifetime.values()), Terms::of);
          case BOUND ->
              "CARRIER is "
                  + Terms.choices(
                      Stream.of(Carrier.values()).filter(one -> one != Carrier.CALLER).toList(),
                      Terms::of)
                  + ", and LINE is where the code applies it: 22, Other.java:22, or site for the site's own code";
          case CANDIDATE ->
              "N is the number of a candidate: "
                  + explanation.candidates().stream()
                      .map(one -> String.valueOf(explanation.numberOf(one)))
                      .collect(joining(" or "));
          case ACCEPTS -> "FORMATS is seconds, date or seconds,date";
          case REPLAY -> ReplayBasis.BLANK;
        });
  }

  private static List<String> flags(Proposal proposal, Explanation explanation) {
    Entry entry = proposal.entry();
    List<String> flags = new ArrayList<>(List.of("--kind", entry.kind().label()));
    if (entry.lifetime() != null) {
      flags.addAll(List.of("--lifetime", entry.lifetime().label()));
    }
    flags.addAll(placeholders(proposal, explanation, Blank.REASON, Blank.OWN_CODE, Blank.LIFETIME));
    // The entry's own witness is the site's code, which classify cites unasked.
    proposal
        .candidates()
        .forEach(number -> flags.addAll(List.of("--candidate", number.toString())));
    flags.addAll(placeholders(proposal, explanation, Blank.BOUND, Blank.CANDIDATE, Blank.ACCEPTS));
    if (!entry.accepts().isEmpty()) {
      flags.addAll(
          List.of(
              "--accepts", entry.accepts().stream().map(Labelled::label).collect(joining(","))));
    }
    flags.addAll(placeholders(proposal, explanation, Blank.REPLAY));
    if (entry.replay() != null) {
      flags.addAll(List.of("--replay", entry.replay().basis().label()));
      entry.replay().witnesses().forEach(witness -> flags.addAll(cite(witness, explanation)));
    }
    return flags;
  }

  private static List<String> placeholders(
      Proposal proposal, Explanation explanation, Blank... among) {
    return Stream.of(among)
        .filter(proposal.blanks()::contains)
        .flatMap(blank -> placeholder(blank, explanation))
        .toList();
  }

  private static Stream<String> placeholder(Blank blank, Explanation explanation) {
    return switch (blank) {
      case REASON -> Stream.of("--reason", "");
      case OWN_CODE -> Stream.of("--witness", "LINE");
      case LIFETIME -> Stream.of("--lifetime", "LIFETIME");
      case BOUND -> Stream.of("--bound", "CARRIER", "--witness", "LINE");
      case CANDIDATE -> Stream.of("--candidate", "N");
      case ACCEPTS -> Stream.of("--accepts", "FORMATS");
      case REPLAY ->
          ReplayBasis.options(explanation.site(), explanation.code().behaviour()).stream();
    };
  }

  /** Code with no {@code --witness} before it is looked for in the site's member. */
  private static List<String> cite(Witness witness, Explanation explanation) {
    boolean isAtHome =
        witness.code() != null && witness.ref().equals(Ref.to(explanation.site().id()).toString());
    List<String> flags =
        new ArrayList<>(isAtHome ? List.of() : List.of("--witness", witness.ref()));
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
