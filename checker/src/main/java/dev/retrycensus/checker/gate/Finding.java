package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reason for a check to fail. Its texts quote the user's files, so a format must escape them.
 *
 * @param id the site's id, or the entry's key as the registry spells it
 * @param path relative to the root: the site's file if it is unclassified, that of the change if
 *     its behaviour changed, or else the registry
 * @param column from 1; 0 for a finding in the registry, which is about a whole line
 * @param advice what to do next, line by line
 * @param site absent if the entry has none
 * @param was the key of the entry, where a change has given its site a new id
 */
public record Finding(
    Type type,
    String id,
    String path,
    int line,
    int column,
    String message,
    List<String> advice,
    @Nullable Site site,
    @Nullable String was) {

  /** One whose site has kept its id, or has no entry. */
  public Finding(
      Type type,
      String id,
      String path,
      int line,
      int column,
      String message,
      List<String> advice,
      @Nullable Site site) {
    this(type, id, path, line, column, message, advice, site, null);
  }

  public Finding {
    advice = List.copyOf(advice);
  }

  public enum Type implements Labelled {
    /** A site with no entry or, in a strict check, one in the backlog. */
    UNCLASSIFIED,
    /** An entry with no site. */
    STALE,
    UNRESOLVED_WITNESS,
    /** An entry that lacks what its kind needs, or whose kind does not fit its site. */
    INVALID_ENTRY,
    /** An accepted risk past its date. */
    EXPIRED,
    /** In a strict check, an accepted risk that has not expired. */
    ACCEPTED_RISK,
    /** A site that no longer does what was recorded at its review. */
    BEHAVIOUR_CHANGED,
    /** A classified retry that exceeds one of the registry's limits. */
    OVER_LIMIT
  }
}
