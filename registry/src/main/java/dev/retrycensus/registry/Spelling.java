package dev.retrycensus.registry;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a person probably meant. Letter case counts for nothing. */
public final class Spelling {
  /** Only this many characters are compared, since the work grows with the square of the length. */
  private static final int COMPARED_LENGTH = 400;

  /** Swapping two neighbours is one edit. */
  private static final DamerauLevenshteinDistance EDITS = new DamerauLevenshteinDistance();

  private Spelling() {}

  /** The nearest candidate, if the difference is small enough to be a slip. */
  public static Optional<String> correct(String word, Collection<String> candidates) {
    return nearest(word, candidates)
        .filter(near -> distance(word, near) <= Math.max(word.length(), near.length()) / 3);
  }

  /** The nearest candidate, however far it is. The first wins a tie. */
  public static Optional<String> nearest(String word, Collection<String> candidates) {
    String best = null;
    int least = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      int distance = distance(word, candidate);
      if (distance < least) {
        best = candidate;
        least = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The end of a message about a word that is none of {@code valid}. */
  static String advice(String word, Collection<String> valid) {
    return correct(word, valid)
        .map(near -> "did you mean " + JsonLayout.quote(near) + "?")
        .orElse("expected one of " + String.join(", ", valid));
  }

  private static int distance(String first, String second) {
    return EDITS.apply(comparable(first), comparable(second));
  }

  private static String comparable(String text) {
    return text.substring(0, Math.min(text.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }
}
