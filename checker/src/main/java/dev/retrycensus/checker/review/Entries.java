package dev.retrycensus.checker.review;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.registry.StoredEntry;
import java.util.Collection;
import java.util.List;

/** Finds the entry that a user means by an id, or by a part of one. */
final class Entries {
  private static final int MOST_LISTED = 5;

  private Entries() {}

  /** The entry with exactly this key, or else all whose keys hold it. */
  static List<StoredEntry> named(String part, Collection<StoredEntry> entries) {
    List<StoredEntry> exact = entries.stream().filter(entry -> entry.key().equals(part)).toList();
    return exact.isEmpty() && !part.isBlank()
        ? entries.stream().filter(entry -> entry.key().contains(part)).toList()
        : exact;
  }

  /** {@code argument} is what the user typed, for the error. */
  static StoredEntry only(String argument, List<StoredEntry> found) {
    if (found.size() == 1) {
      return found.get(0);
    }
    List<String> keys = found.stream().limit(MOST_LISTED).map(StoredEntry::key).toList();
    throw new NoVerdictException(
        found.isEmpty()
            ? argument + ": no entry has such an id"
            : argument + ": fits " + found.size() + " entries, such as " + String.join(", ", keys));
  }
}
