package dev.retrycensus.checker.explain;

import dev.retrycensus.registry.Labelled;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What became of one site between two states of a tree.
 *
 * @param before null if it was added
 * @param after null if it was removed
 * @param facts if it changed, each figure before and after, or else why the gate would fail it
 */
public record Change(
    Type type, @Nullable Listing before, @Nullable Listing after, List<String> facts) {
  public Change {
    facts = List.copyOf(facts);
  }

  public enum Type implements Labelled {
    /** It does something else, whether or not it also moved. */
    CHANGED,
    ADDED,
    REMOVED,
    /** It does the same in another member or file. */
    MOVED
  }

  /** The site as it is now or, if it was removed, as it was. */
  public Listing latest() {
    return after != null ? after : Objects.requireNonNull(before);
  }
}
