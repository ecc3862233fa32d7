package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.gate.Invocation;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Internal: the {@code classify} commands that an explanation ends with, for a person to check. */
public final class ClassifyOffer {
  private static final Set<String> BLANKS =
      Set.of("LIFETIME", "N", "CARRIER", "REF", "FORMATS", "BASIS");

  private final Explanation explanation;
  private final Invocation commands;

  /**
   * One command.
   *
   * @param condition when it is the right one
   * @param command for a POSIX shell. What is the reviewer's to fill in is a word in capitals or an
   *     empty reason, and classify refuses both.
   */
  public record Offer(String condition, String command) {}

  private ClassifyOffer(Explanation explanation, Invocation commands) {
    this.explanation = explanation;
    this.commands = commands;
  }

  /** The likeliest comes last. */
  public static List<Offer> of(Explanation explanation, Invocation commands) {
    return new ClassifyOffer(explanation, commands).offers();
  }

  private List<Offer> offers() {
    Site site = explanation.site();
    Kind kind = Kind.forRetryIn(site.family());
    List<Offer> offers = new ArrayList<>();
    if (site.form().equals(Form.WRITE.label())) {
      offers.add(offer("If it writes the header", kind, ownCode()));
    } else if (!explanation.needsBounds()) {
      offers.add(offer("If it only asks whether the header is there", kind, ownCode()));
    } else if (explanation.candidates().isEmpty()) {
      offers.add(withReason("If it retries and has no bound", Kind.ACCEPTED_RISK));
      offers.add(offer("If you find its bound", kind, bounded()));
    } else {
      offers.add(offer("If you have checked these candidates and the lifetime", kind, bounded()));
    }
    boolean neverWaits =
        explanation.needsBounds()
            && explanation
                .code()
                .behaviour()
                .advice()
                .filter(advice -> advice.use() == Advice.Use.NO_WAIT)
                .isPresent();
    boolean likely = !neverWaits && (site.likelyRetry() || site.family() != Family.GROWTH);
    offers.add(
        likely ? 0 : offers.size(),
        withReason(
            neverWaits ? "The value never becomes a wait. If that is meant" : "If it is no retry",
            Kind.NOT_A_RETRY));
    return offers;
  }

  private List<String> bounded() {
    List<String> flags = new ArrayList<>();
    Set<Carrier> offered = EnumSet.noneOf(Carrier.class);
    boolean reusable = explanation.lifetime().equals(Optional.of(Lifetime.CALLER_DEFINED));
    boolean mayPersist = explanation.lifetime().orElse(Lifetime.PERSISTED) == Lifetime.PERSISTED;
    for (CandidateBound candidate : explanation.candidates()) {
      boolean fits =
          !candidate.byNameAlone() && (reusable || candidate.carrier() != Carrier.CALLER);
      // Beside a limit on a counter that no restart keeps, a final state adds only a witness that
      // can break.
      boolean spare =
          candidate.carrier() == Carrier.TERMINAL_STATE && !offered.isEmpty() && !mayPersist;
      if (fits && !spare && offered.add(candidate.carrier())) {
        flags.addAll(List.of("--candidate", Integer.toString(explanation.numberOf(candidate))));
      }
    }
    if (explanation.candidates().isEmpty()) {
      flags.addAll(List.of("--bound", "CARRIER", "--witness", "REF", "--code", "CODE"));
    } else if (offered.isEmpty()) {
      flags.addAll(List.of("--candidate", "N"));
    }
    flags.addAll(
        0, List.of("--lifetime", explanation.lifetime().map(Lifetime::label).orElse("LIFETIME")));
    switch (explanation.site().family()) {
      case RETRY_AFTER -> flags.addAll(List.of("--accepts", accepted()));
      case RETRY_LOOP -> flags.addAll(replay());
      case GROWTH, POLICY -> {}
    }
    return flags;
  }

  private String accepted() {
    List<HeaderFormat> shown =
        explanation.code().behaviour().advice().map(Advice::accepted).orElse(List.of());
    return shown.isEmpty()
        ? "FORMATS"
        : shown.stream().map(Labelled::label).collect(Collectors.joining(","));
  }

  private List<String> replay() {
    if (explanation.code().keptKey().isEmpty()) {
      return List.of("--replay", "BASIS", "--witness", "REF", "--code", "CODE");
    }
    List<String> flags = new ArrayList<>(List.of("--replay", "idempotency-key"));
    explanation.code().keptKey().forEach(citation -> flags.addAll(cite(citation.witness())));
    return flags;
  }

  private List<String> ownCode() {
    return explanation
        .code()
        .ownCode()
        .map(ClassifyOffer::cite)
        .orElse(List.of("--witness", "REF"));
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

  private Offer withReason(String condition, Kind kind) {
    List<String> flags = new ArrayList<>(List.of("--reason", ""));
    flags.addAll(ownCode());
    return offer(condition + ", give the reason", kind, flags);
  }

  private Offer offer(String condition, Kind kind, List<String> flags) {
    List<String> words = new ArrayList<>(List.of("--kind", kind.label()));
    words.addAll(flags);
    String blanks = flags.stream().anyMatch(BLANKS::contains) ? ", fill in the capitals" : "";
    return new Offer(
        condition + blanks,
        commands.onSite("classify", explanation.site(), words.toArray(String[]::new)));
  }
}
