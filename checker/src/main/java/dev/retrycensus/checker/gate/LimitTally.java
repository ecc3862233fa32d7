package dev.retrycensus.checker.gate;

/**
 * How the retries stand to the registry's limits. All are 0 where it sets none.
 *
 * @param over limits that classified retries exceed, with no waiver that holds
 * @param waived the same, with one
 * @param unknown limits whose figure could not be worked out, with no waiver
 * @param backlogOver backlog sites that exceed a limit, which fails nothing
 */
public record LimitTally(boolean hasLimits, int over, int waived, int unknown, int backlogOver) {}
