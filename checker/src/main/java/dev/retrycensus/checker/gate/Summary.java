package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.source.Coverage;

/**
 * What a check looked at. Each site is in one of the four counts after {@code sites}, by the kind
 * of its entry, whether or not that entry has findings.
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
    LimitTally limits) {}
