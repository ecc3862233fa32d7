package dev.retrycensus.checker.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lower-case words of a camelCase, snake_case or kebab-case name. */
public record Words(List<String> all) {
  /** Written as one word by some and as two by others. */
  private static final Set<String> COMPOUNDS =
      Set.of("backoff", "timeout", "cooldown", "cooloff", "holdoff", "retry", "reconnect");

  private static final Set<String> TAILS = Set.of("off", "out", "down", "try", "connect");

  private static final int MOST_KEPT = 50_000;
  private static final Map<String, Words> KEPT = new ConcurrentHashMap<>();

  public static Words of(String name) {
    Words words = KEPT.get(name);
    if (words == null) {
      if (KEPT.size() > MOST_KEPT) {
        KEPT.clear();
      }
      words = split(name);
      KEPT.put(name, words);
    }
    return words;
  }

  private static Words split(String name) {
    List<String> words = new ArrayList<>(4);
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
      if (!letter || (i > start && opensWord(name, i))) {
        add(words, name.substring(start, i).toLowerCase(Locale.ROOT));
        start = letter ? i : i + 1;
      }
    }
    return new Words(words);
  }

  /** A set from words with spaces between them. */
  public static Set<String> set(String words) {
    return Set.of(words.split(" ", -1));
  }

  static Set<String> union(Set<String> words, String more) {
    return Stream.concat(words.stream(), set(more).stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  private static boolean opensWord(String name, int i) {
    return Character.isUpperCase(name.charAt(i))
        && (Character.isLowerCase(name.charAt(i - 1))
            || (i + 1 < name.length() && Character.isLowerCase(name.charAt(i + 1))));
  }

  private static void add(List<String> words, String word) {
    int last = words.size() - 1;
    if (last >= 0 && TAILS.contains(word) && COMPOUNDS.contains(words.get(last) + word)) {
      words.set(last, words.get(last) + word);
    } else if (!word.isEmpty()) {
      words.add(word);
    }
  }

  public String first() {
    return all.isEmpty() ? "" : all.get(0);
  }

  public String last() {
    return all.isEmpty() ? "" : all.get(all.size() - 1);
  }

  public boolean has(String word) {
    return all.contains(word);
  }

  public boolean hasAny(Set<String> words) {
    for (int i = 0; i < all.size(); i++) {
      if (words.contains(all.get(i))) {
        return true;
      }
    }
    return false;
  }
}
