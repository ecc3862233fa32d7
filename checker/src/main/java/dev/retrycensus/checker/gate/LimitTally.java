package dev.retrycensus.checker.gate;

import java.util.List;

/**
 * How the retries stand to the registry's limits. Each number counts retries, however many limits
 * one of them misses. All are 0 where the registry sets none.
 *
 * @param over classified, and known to exceed a limit with no waiver that holds
 * @param waived with a waiver that holds
 * @param unknown classified, with a limited figure that could not be worked out and has no waiver
 * @param backlogOver in the backlog and known to exceed a limit, which fails nothing
 * @param unclassifiedOver the same, with no entry
 */
public record LimitTally(
    boolean hasLimits, int over, int waived, int unknown, int backlogOver, int unclassifiedOver) {
  /** Internal: names one of the numbers. */
  public enum Count {
    OVER,
    WAIVED,
    UNKNOWN,
    BACKLOG_OVER,
    UNCLASSIFIED_OVER;

    private int among(List<CountedSite> sites) {
      return (int) sites.stream().filter(site -> site.isIn(this)).count();
    }
  }

  static LimitTally of(List<CountedSite> sites, boolean hasLimits) {
    return new LimitTally(
        hasLimits,
        Count.OVER.among(sites),
        Count.WAIVED.among(sites),
        Count.UNKNOWN.among(sites),
        Count.BACKLOG_OVER.among(sites),
        Count.UNCLASSIFIED_OVER.among(sites));
  }
}
