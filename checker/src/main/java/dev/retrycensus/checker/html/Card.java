package dev.retrycensus.checker.html;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Note;
import dev.retrycensus.checker.gate.Standing;
import dev.retrycensus.checker.gate.Standings;
import dev.retrycensus.checker.report.AdviceText;
import dev.retrycensus.checker.report.ScheduleText;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One site on the page. The template calls what is not private here. */
record Card(
    Site site,
    @Nullable Entry entry,
    List<Finding> findings,
    List<Note> notes,
    Map<Witness, Resolution> resolutions,
    List<CodeLines.Line> excerpt,
    @Nullable Chart chart,
    Behaviour behaviour) {

  /** What an entry says, with the witnesses that it gives for it. */
  record Claim(String heading, String value, @Nullable String when, List<Cited> cited) {}

  /** {@code line} is 0 for a witness that does not resolve. */
  record Cited(String ref, @Nullable String code, int times, int line) {}

  Standing standing() {
    return Standings.of(entry, !findings.isEmpty());
  }

  /** The fragment of a link to this card. The browser decodes it to the site's id. */
  String fragment() {
    return URLEncoder.encode(site.id().toString(), StandardCharsets.UTF_8).replace("+", "%20");
  }

  String fileName() {
    return site.path().substring(site.path().lastIndexOf('/') + 1);
  }

  @Nullable Lifetime lifetime() {
    return entry == null ? null : entry.lifetime();
  }

  boolean persisted() {
    return lifetime() == Lifetime.PERSISTED;
  }

  /** None while the entry fails, so that no table or filter counts a bound that may be gone. */
  List<Carrier> carriers() {
    return entry == null || standing() == Standing.FAILING
        ? List.of()
        : entry.bounds().stream().map(Bound::carrier).distinct().sorted().toList();
  }

  /** None while the entry fails. */
  Replay.@Nullable Basis basis() {
    Replay replay = entry == null || standing() == Standing.FAILING ? null : entry.replay();
    return replay == null ? null : replay.basis();
  }

  @Nullable String summary() {
    return ScheduleText.summary(behaviour).orElse(null);
  }

  List<AdviceText.Line> probes() {
    return behaviour.advice().map(AdviceText::table).orElse(List.of());
  }

  String accepted() {
    return entry == null
        ? ""
        : String.join(", ", entry.accepts().stream().map(Labelled::label).toList());
  }

  List<Claim> claims() {
    if (entry == null) {
      return List.of();
    }
    List<Claim> claims = new ArrayList<>();
    for (Bound bound : entry.bounds()) {
      claims.add(
          new Claim("Bound", bound.carrier().label(), bound.when(), cite(bound.witnesses())));
    }
    Replay replay = entry.replay();
    if (replay != null) {
      claims.add(new Claim("Replay", replay.basis().label(), null, cite(replay.witnesses())));
    }
    if (!entry.witnesses().isEmpty()) {
      claims.add(new Claim("Witness", "", null, cite(entry.witnesses())));
    }
    return claims;
  }

  private List<Cited> cite(List<Witness> witnesses) {
    return witnesses.stream()
        .map(
            witness ->
                new Cited(
                    witness.ref(),
                    witness.code(),
                    witness.count() > 1 ? witness.count() : 0,
                    resolutions.get(witness) instanceof Resolution.Resolved at ? at.line() : 0))
        .toList();
  }
}
