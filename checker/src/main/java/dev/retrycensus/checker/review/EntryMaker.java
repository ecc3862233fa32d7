package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.gate.EntryRules;
import dev.retrycensus.checker.gate.ReplayBasis;
import dev.retrycensus.checker.gate.Survey;
import dev.retrycensus.checker.java.cite.FreshKey;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.SiteId;
import dev.retrycensus.registry.Witness;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Turns a reviewer's answer on one site into an entry that passes the check, or refuses it.
 *
 * @param ownCode the witness for the site's own code, if that can be cited
 */
record EntryMaker(Survey survey, Site site, LocalDate today, Supplier<Optional<Witness>> ownCode) {
  Witness cite(Witness given) {
    Witness witness =
        given.equals(Classifier.OWN_CODE)
            ? ownCode
                .get()
                .orElseThrow(
                    () -> refusal(site, "its own code cannot be cited; name another witness"))
            : new Shorthand(survey.workspace(), site).expand(given);
    if (survey.witnesses().resolve(witness) instanceof Resolution.Unresolved failure) {
      throw new NoVerdictException(witness.describe() + ": " + failure.message());
    }
    return witness;
  }

  Entry of(Entry answer) {
    if (answer.kind() == Kind.BACKLOG) {
      throw refusal(site, "only `retry-census init` puts a site in the backlog");
    }
    Entry entry = answer.mapWitnesses(this::pinned);
    boolean showsItself = answer.kind() == Kind.NOT_A_RETRY || answer.kind() == Kind.ACCEPTED_RISK;
    if (entry.allWitnesses().isEmpty()
        && (showsItself || !EntryRules.needsBounds(site, survey.workspace()))) {
      // No value of a constant makes a look-alike a retry, so its code stands without pins.
      List<Witness> own = List.of(cite(Classifier.OWN_CODE));
      boolean bare = entry.kind() == Kind.NOT_A_RETRY;
      entry = entry.toBuilder().witnesses(bare ? own : pinned(own)).build();
    }
    entry = entry.toBuilder().expression(site.expression()).build();
    List<String> problems = problems(entry);
    if (!problems.isEmpty()) {
      throw refusal(site, String.join("; ", problems));
    }
    return entry;
  }

  private List<Witness> pinned(List<Witness> given) {
    Set<Witness> all = new LinkedHashSet<>();
    given.forEach(witness -> all.add(cite(witness)));
    List.copyOf(all).forEach(witness -> all.addAll(survey.pins().namedBy(witness)));
    return List.copyOf(all);
  }

  private List<String> problems(Entry entry) {
    if (entry.kind().fits(site.family()) && !entry.problems().isEmpty()) {
      return entry.problems();
    }
    return Stream.of(
            EntryRules.problem(entry, site, survey.workspace()),
            FreshKey.problem(entry, Constructs.of(site), survey.workspace()),
            ReplayBasis.problem(entry, site, survey),
            survey.pins().loneIn(entry, site),
            Optional.ofNullable(entry.until())
                .filter(today::isAfter)
                .map(day -> "\"until\" is past: " + day))
        .flatMap(Optional::stream)
        .toList();
  }

  /** The registry's rules speak of keys, and the reviewer has typed options. */
  static NoVerdictException refusal(Site site, String problem) {
    SiteId id = site.id();
    String options =
        problem
            .replace("\"bounds\"", "--candidate or --bound")
            .replace("\"witnesses\"", "--witness")
            .replaceAll("\"(lifetime|accepts|replay|reason|ticket|until|note|when|code)\"", "--$1");
    return new NoVerdictException(id.path() + ":" + site.line() + ": " + options);
  }
}
