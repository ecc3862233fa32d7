package dev.retrycensus.registry;

import org.jspecify.annotations.Nullable;

/**
 * Evidence that can be looked up in the tree: a test, a piece of code or a line of text.
 *
 * @param ref {@code path#Type.member} for Java, and a path alone for any other file
 * @param code what must stand there; absent for a test
 * @param count how often the code occurs; 0 if the witness does not say
 */
public record Witness(String ref, @Nullable String code, int count) {
  private static final int EXCERPT_LENGTH = 200;

  public Witness {
    if (count < 0) {
      throw new IllegalArgumentException("count is negative: " + count);
    }
  }

  public static Witness test(String ref) {
    return new Witness(ref, null, 0);
  }

  public static Witness code(String ref, String code) {
    return new Witness(ref, code, 0);
  }

  /** As a message names it. */
  public String describe() {
    return code == null ? ref : "`" + excerpt() + "` in " + ref;
  }

  /** The code, or the start of it where it is as long as a whole loop. Empty for a test. */
  public String excerpt() {
    String text = code == null ? "" : code;
    return text.codePointCount(0, text.length()) <= EXCERPT_LENGTH
        ? text
        : text.substring(0, text.offsetByCodePoints(0, EXCERPT_LENGTH)) + "...";
  }
}
