package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.StoredEntry;
import java.util.List;

/**
 * Internal: what became of the site of a stale entry.
 *
 * @param sites those that may stand in its place: one if it moved, none if it is gone
 */
public record Fate(Type type, StoredEntry entry, List<Site> sites) {
  public Fate {
    sites = List.copyOf(sites);
  }

  public enum Type {
    /** The same code stands in another place, and the entry can follow it. */
    MOVED,
    /** Its member holds other code now, which needs a review. */
    CHANGED,
    /** The same code stands elsewhere, and nothing shows that it is this site. */
    UNCERTAIN,
    /** One of several twins is gone, so the others may have slipped under the wrong entries. */
    RENUMBERED,
    /** The code may well be there, but the scope or git hides it from discovery. */
    OUT_OF_SCOPE,
    /** Its file is in git, and not in this checkout. */
    ABSENT,
    /** Its member still waits, so the retry may go on in a spelling that is no site. */
    UNSEEN,
    GONE
  }

  /** Whether the entry can go without a person's word: it vouches for no retry. */
  public boolean isDisposable() {
    return type == Type.GONE && (entry.is(Kind.BACKLOG) || entry.is(Kind.NOT_A_RETRY));
  }
}
