package dev.retrycensus.checker.review;

import java.util.List;

/**
 * What a sync may do beyond the repairs that need nobody's word.
 *
 * @param dryRun whether to report the repairs and write nothing
 * @param drop stale entries to remove, each by its id or a unique part of it
 * @param repin constants and settings whose new values to accept, each by a witness's ref, or by
 *     its name or key
 * @param ours entries and keys that both sides of a git conflict changed, and of which to take our
 *     side, each by its name or a unique part of it
 * @param theirs likewise, for their side
 */
public record SyncRequest(
    boolean dryRun, List<String> drop, List<String> repin, List<String> ours, List<String> theirs) {
  public static final SyncRequest DEFAULT = new SyncRequest(false, List.of(), List.of());

  public SyncRequest {
    drop = List.copyOf(drop);
    repin = List.copyOf(repin);
    ours = List.copyOf(ours);
    theirs = List.copyOf(theirs);
  }

  /** A request that chooses no side of a conflict. */
  public SyncRequest(boolean dryRun, List<String> drop, List<String> repin) {
    this(dryRun, drop, repin, List.of(), List.of());
  }
}
