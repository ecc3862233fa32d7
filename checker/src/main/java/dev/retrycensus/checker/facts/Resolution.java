package dev.retrycensus.checker.facts;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What came of looking up a witness. */
public sealed interface Resolution {

  /**
   * The witness holds.
   *
   * @param line of its first occurrence in the file at {@code path}
   * @param caveat why it is weaker than it looks, if it is
   */
  record Resolved(String path, int line, @Nullable String caveat) implements Resolution {}

  /**
   * The witness does not hold.
   *
   * @param nearest what the tree has instead: a path, a symbol, code or a line
   */
  record Unresolved(String reason, @Nullable String nearest) implements Resolution {
    private static final int SHOWN_LENGTH = 300;

    public Unresolved(String reason) {
      this(reason, null);
    }

    public static Unresolved because(String reason, Optional<String> nearest) {
      return new Unresolved(reason, nearest.orElse(null));
    }

    public String message() {
      if (nearest == null) {
        return reason;
      }
      boolean whole = nearest.length() <= SHOWN_LENGTH;
      return reason
          + "; nearest: "
          + (whole ? nearest : nearest.substring(0, SHOWN_LENGTH) + "...");
    }
  }
}
