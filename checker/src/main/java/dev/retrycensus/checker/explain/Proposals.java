package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.explain.Proposal.Blank;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.RetryFacts;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.gate.ReplayBasis;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.HeaderFormat;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Internal: picks from the evidence the entries that a site may get. */
public final class Proposals {
  private static final int LONGEST_REPLAY = 160;

  private final Explanation explanation;
  private final Site site;

  private Proposals(Explanation explanation) {
    this.explanation = explanation;
    this.site = explanation.site();
  }

  /** The likeliest comes last. */
  public static List<Proposal> of(Explanation explanation) {
    return new Proposals(explanation.forReview()).all();
  }

  public static Proposal likeliest(Explanation explanation) {
    List<Proposal> all = of(explanation);
    return all.get(all.size() - 1);
  }

  private List<Proposal> all() {
    Proposal noRetry = withReason("If it is no retry", Kind.NOT_A_RETRY);
    if (!explanation.needsBounds()) {
      String condition =
          site.form().equals(Form.WRITE.label())
              ? "If it writes the header"
              : "If it only asks whether the header is there";
      return List.of(
          noRetry, withOwnCode(condition, Kind.RETRY_AFTER, EnumSet.noneOf(Blank.class)));
    }
    if (neverWaits()) {
      return last(
          asARetry(),
          withReason("The value never becomes a wait. If that is meant", Kind.NOT_A_RETRY));
    }
    return looksLikeARetry()
        ? Stream.concat(Stream.of(noRetry), asARetry().stream()).toList()
        : last(asARetry(), noRetry);
  }

  private List<Proposal> asARetry() {
    if (!explanation.candidates().isEmpty()) {
      return mayDoHarm()
          ? List.of(
              withReason(
                  "If a repeat can do harm, repair it as the caution says. To accept the risk instead",
                  Kind.ACCEPTED_RISK),
              bounded("If you have checked what limits it, and a repeat does no harm"))
          : List.of(bounded("If you have checked what limits it"));
    }
    Proposal unseenBound = bounded("If you find what limits it");
    Risk danger = Risk.of(site, explanation.code().behaviour());
    String repair =
        danger
            .repair()
            .filter(any -> danger.level().compareTo(Risk.Level.ENDLESS) <= 0)
            .orElse("Limit the attempts, or set a deadline.");
    Proposal risk =
        withReason(
            "If nothing limits it, repair it: " + repair + " To accept the risk instead",
            Kind.ACCEPTED_RISK);
    return runsEnd() ? List.of(risk, unseenBound) : List.of(unseenBound, risk);
  }

  private static List<Proposal> last(List<Proposal> others, Proposal likeliest) {
    return Stream.concat(others.stream(), Stream.of(likeliest)).toList();
  }

  /** Then it has a bound, though no candidate cites it. */
  private boolean runsEnd() {
    return explanation.code().behaviour().schedule().map(Schedule::attempts).orElse(null)
        instanceof Figure.Known;
  }

  private boolean neverWaits() {
    return explanation.code().reachesNoWait()
        || advice().filter(advice -> advice.use() == Advice.Use.NO_WAIT).isPresent();
  }

  /** A value that leaves the tool's sight may be waited for there, so it keeps its bounds. */
  private boolean looksLikeARetry() {
    return site.likelyRetry()
        || site.family() != Family.GROWTH
        || !picks(true).isEmpty()
        || explanation.code().behaviour().schedule().stream()
            .anyMatch(schedule -> !schedule.figures().stream().allMatch(Figure::isUnknown));
  }

  private Proposal bounded(String condition) {
    Set<Blank> blanks = EnumSet.noneOf(Blank.class);
    Lifetime lifetime = lifetime().orElse(null);
    List<CandidateBound> picks = picks(lifetime == Lifetime.CALLER_DEFINED);
    Entry.Builder entry =
        Entry.of(Kind.forRetryIn(site.family()))
            .lifetime(lifetime)
            .bounds(picks.stream().map(CandidateBound::toBound).toList());
    if (lifetime == null) {
      blanks.add(Blank.LIFETIME);
    }
    if (picks.isEmpty()) {
      blanks.add(explanation.candidates().isEmpty() ? Blank.BOUND : Blank.CANDIDATE);
    }
    if (site.family() == Family.RETRY_AFTER) {
      List<HeaderFormat> accepted = advice().map(Advice::accepted).orElse(List.of());
      entry.accepts(accepted);
      if (accepted.isEmpty()) {
        blanks.add(Blank.ACCEPTS);
      }
    } else if (mayDoHarm()) {
      blanks.add(Blank.REPLAY);
    } else {
      entry.replay(replay().filter(Proposals::isBrief).orElse(null));
    }
    return new Proposal(
        condition, entry.build(), picks.stream().map(explanation::numberOf).toList(), blanks);
  }

  /** The carrier {@code caller} goes with one lifetime alone. */
  private Optional<Lifetime> lifetime() {
    boolean needsCaller =
        picks(false).isEmpty()
            && explanation.candidates().stream().anyMatch(one -> one.carrier() == Carrier.CALLER);
    return needsCaller ? Optional.of(Lifetime.CALLER_DEFINED) : explanation.lifetime();
  }

  /** The first candidate of each carrier. */
  private List<CandidateBound> picks(boolean withCaller) {
    List<CandidateBound> picks = new ArrayList<>();
    Set<Carrier> carriers = EnumSet.noneOf(Carrier.class);
    boolean mayPersist = explanation.lifetime().orElse(Lifetime.PERSISTED) == Lifetime.PERSISTED;
    for (CandidateBound candidate : explanation.candidates()) {
      boolean fits =
          !candidate.byNameAlone() && (withCaller || candidate.carrier() != Carrier.CALLER);
      // Beside a limit on a counter that no restart keeps, a final state adds only a witness that
      // can break.
      boolean spare =
          candidate.carrier() == Carrier.TERMINAL_STATE && !picks.isEmpty() && !mayPersist;
      if (fits && !spare && carriers.add(candidate.carrier())) {
        picks.add(candidate);
      }
    }
    // A helper's cap may lie on a path that a call with a fixed wait never takes.
    if (picks.size() > 1 && hasFixedWait()) {
      picks.removeIf(pick -> pick.carrier() == Carrier.MAX_DELAY);
    }
    return picks;
  }

  private boolean hasFixedWait() {
    return explanation
        .code()
        .behaviour()
        .schedule()
        .filter(
            one ->
                one.firstWaitMs() instanceof Figure.Known
                    && one.firstWaitMs().equals(one.longestWaitMs()))
        .isPresent();
  }

  private boolean mayDoHarm() {
    return ReplayBasis.isNeeded(explanation.code().behaviour());
  }

  /** Whether a repeat does harm is seldom written in the code, so there is mostly none. */
  private Optional<Replay> replay() {
    List<Citation> key = explanation.code().keptKey();
    if (!key.isEmpty()) {
      return Optional.of(
          new Replay(Replay.Basis.IDEMPOTENCY_KEY, key.stream().map(Citation::witness).toList()));
    }
    return explanation
        .code()
        .attempt()
        .filter(RetryFacts.Attempt::isCallersWork)
        .map(attempt -> new Replay(Replay.Basis.CALLER, List.of(attempt.call().witness())))
        .or(explanation::shownReplay);
  }

  /** It is optional, and not worth a command that nobody can read. */
  private static boolean isBrief(Replay replay) {
    return replay.witnesses().stream()
            .mapToInt(witness -> String.valueOf(witness.code()).length())
            .sum()
        <= LONGEST_REPLAY;
  }

  private Proposal withReason(String condition, Kind kind) {
    return withOwnCode(condition + ", give the reason", kind, EnumSet.of(Blank.REASON));
  }

  private Proposal withOwnCode(String condition, Kind kind, Set<Blank> blanks) {
    List<Witness> own = explanation.code().ownCode().stream().toList();
    if (own.isEmpty()) {
      blanks.add(Blank.OWN_CODE);
    }
    return new Proposal(condition, Entry.of(kind).witnesses(own).build(), List.of(), blanks);
  }

  private Optional<Advice> advice() {
    return explanation.code().behaviour().advice();
  }
}
