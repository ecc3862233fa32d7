package dev.retrycensus.checker.source;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A function that keeps its answers. Unlike {@link Map#computeIfAbsent}, it may ask itself, and a
 * known answer costs no closure. Not for several threads at once.
 */
public final class Memoized<K, V> {
  private final Map<K, V> known = new HashMap<>();
  private final Function<K, V> question;

  public Memoized(Function<K, V> question) {
    this.question = question;
  }

  public V of(K key) {
    V answer = known.get(key);
    if (answer == null) {
      answer = question.apply(key);
      known.put(key, answer);
    }
    return answer;
  }
}
