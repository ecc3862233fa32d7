package dev.retrycensus.checker.html;

import dev.retrycensus.checker.explain.Explanation;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an entry says, or a review is offered, with the witnesses for it. */
record Claim(
    String heading, String value, String reason, @Nullable String when, List<Cited> cited) {

  /** {@code line} is 0 for a witness that does not resolve. */
  record Cited(String ref, @Nullable String code, int times, int line) {}

  static List<Claim> in(Entry entry, Map<Witness, Resolution> resolutions) {
    List<Claim> claims = new ArrayList<>();
    for (Bound bound : entry.bounds()) {
      List<Cited> cited = cite(bound.witnesses(), resolutions);
      claims.add(new Claim("Bound", bound.carrier().label(), "", bound.when(), cited));
    }
    Replay replay = entry.replay();
    if (replay != null) {
      List<Cited> cited = cite(replay.witnesses(), resolutions);
      claims.add(new Claim("Replay", replay.basis().label(), "", null, cited));
    }
    if (!entry.witnesses().isEmpty()) {
      claims.add(new Claim("Witness", "", "", null, cite(entry.witnesses(), resolutions)));
    }
    return claims;
  }

  /** The lifetime and the numbered candidates that a proposed command names. */
  static List<Claim> offeredBy(Explanation explanation) {
    List<Claim> claims = new ArrayList<>();
    for (CandidateBound candidate : explanation.candidates()) {
      claims.add(
          new Claim(
              "Candidate",
              explanation.numberOf(candidate) + ". " + candidate.carrier().label(),
              candidate.reason() + (candidate.byNameAlone() ? " (matched by name alone)" : ""),
              candidate.when(),
              Stream.concat(
                      candidate.citations().stream(),
                      candidate.constants().stream().map(CandidateBound.Constant::declaration))
                  .map(citation -> cited(citation.witness(), citation.line()))
                  .distinct()
                  .toList()));
    }
    String why = explanation.suggestion().reason();
    explanation
        .lifetime()
        .ifPresent(one -> claims.add(new Claim("Suggested", one.label(), why, null, List.of())));
    return claims;
  }

  private static Cited cited(Witness witness, int line) {
    return new Cited(
        witness.ref(), witness.code(), witness.count() > 1 ? witness.count() : 0, line);
  }

  private static List<Cited> cite(List<Witness> witnesses, Map<Witness, Resolution> resolutions) {
    return witnesses.stream()
        .map(
            witness ->
                cited(
                    witness,
                    resolutions.get(witness) instanceof Resolution.Resolved at ? at.line() : 0))
        .toList();
  }
}
