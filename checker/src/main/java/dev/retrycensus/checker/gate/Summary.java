package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.StoredEntry;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a check looked at. A part of a retry is not counted. Each other site is in one of the four
 * counts after {@code sites}, by the kind of its entry, whether or not that entry has findings.
 *
 * @param unclassified sites with no entry, or with one whose id or kind cannot be read
 */
public record Summary(
    int sites,
    int classified,
    int acceptedRisks,
    int backlog,
    int unclassified,
    Coverage coverage,
    LimitTally limits) {

  static Summary of(Survey survey, Drift<Site> drift, LimitTally limits) {
    Collection<Drift.Match<Site>> covering = survey.retries().covered(drift).values();
    // The entry of a part counts once for each retry that it stands for, and else as itself.
    List<StoredEntry> entries =
        Stream.concat(
                drift.matched().stream().filter(match -> !covering.contains(match)),
                covering.stream())
            .map(Drift.Match::entry)
            .toList();
    int withKind = (int) entries.stream().filter(entry -> entry.entry().isPresent()).count();
    int risks = (int) entries.stream().filter(entry -> entry.is(Kind.ACCEPTED_RISK)).count();
    int backlog = (int) entries.stream().filter(entry -> entry.is(Kind.BACKLOG)).count();
    int sites =
        entries.size() + drift.misspelled().size() + survey.retries().unclassified(drift).size();
    return new Summary(
        sites,
        withKind - risks - backlog,
        risks,
        backlog,
        sites - withKind,
        survey.workspace().tree().coverage(),
        limits);
  }
}
