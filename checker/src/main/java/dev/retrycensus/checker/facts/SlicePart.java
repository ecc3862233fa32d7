package dev.retrycensus.checker.facts;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Internal: a member or a config file that holds some of a slice.
 *
 * @param ref as a witness names it
 * @param text a digest of the member's tokens, which no change of the analysis alters
 * @param lines those that are in the slice, in order
 * @param isOpen whether code in other files can name it
 */
public record SlicePart(String ref, String text, List<Line> lines, boolean isOpen) {
  public static final int TEXT_LENGTH = 8;
  public static final int MARK_LENGTH = 3;

  /** {@code mark} is a digest that is only long enough to tell the lines of one member apart. */
  public record Line(int number, String mark) {}

  /** As the registry keeps it. */
  public String digest() {
    return text + " " + lines.stream().map(Line::mark).collect(Collectors.joining());
  }
}
