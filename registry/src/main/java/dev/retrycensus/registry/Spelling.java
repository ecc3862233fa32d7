package dev.retrycensus.registry;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds what a person probably meant. Letter case counts for nothing. */
public final class Spelling {
  /** Only this many characters are compared, since the work grows with the square of the length. */
  private static final int COMPARED_LENGTH = 400;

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

  /** Edit distance, in which swapping two neighbours is one edit. */
  private static int distance(String first, String second) {
    char[] a = comparable(first);
    char[] b = comparable(second);
    int[] twoBack = new int[b.length + 1];
    int[] previous = new int[b.length + 1];
    for (int j = 0; j <= b.length; j++) {
      previous[j] = j;
    }
    for (int i = 1; i <= a.length; i++) {
      int[] row = new int[b.length + 1];
      row[0] = i;
      for (int j = 1; j <= b.length; j++) {
        int replace = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        row[j] = Math.min(replace, 1 + Math.min(previous[j], row[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = previous;
      previous = row;
    }
    return previous[b.length];
  }

  private static char[] comparable(String text) {
    return text.substring(0, Math.min(text.length(), COMPARED_LENGTH))
        .toLowerCase(Locale.ROOT)
        .toCharArray();
  }
}
