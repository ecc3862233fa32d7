package dev.retrycensus.checker.review;

import java.util.List;

/**
 * What a sync may do beyond the repairs that need nobody's word.
 *
 * @param dryRun whether to report the repairs and write nothing
 * @param drop stale entries to remove, each by its id or a unique part of it
 * @param repin constants and settings whose new values to accept, each by a witness's ref, or by
 *     its name or key
 */
public record SyncRequest(boolean dryRun, List<String> drop, List<String> repin) {
  public static final SyncRequest DEFAULT = new SyncRequest(false, List.of(), List.of());

  public SyncRequest {
    drop = List.copyOf(drop);
    repin = List.copyOf(repin);
  }
}
