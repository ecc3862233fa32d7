package dev.retrycensus.checker.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;

/** Fills in {@code ${key}} and {@code ${key:default}}. What has no value stays as it is written. */
public final class Placeholders {
  /** Values that each name the next one twice would otherwise double at every step. */
  private static final int MOST_PLACEHOLDERS = 200;

  private final Function<String, Optional<String>> values;
  private final Deque<String> open = new ArrayDeque<>();
  private int filled;

  private Placeholders(Function<String, Optional<String>> values) {
    this.values = values;
  }

  public static String resolve(String text, Function<String, Optional<String>> values) {
    return new Placeholders(values).fill(text);
  }

  private String fill(String text) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", done)) {
      int end = outsideBraces(text, start + 2, '}');
      if (end < 0 || ++filled > MOST_PLACEHOLDERS) {
        break;
      }
      result.append(text, done, start).append(valueOf(text.substring(start + 2, end)));
      done = end + 1;
    }
    return result.append(text, done, text.length()).toString();
  }

  private String valueOf(String placeholder) {
    int colon = outsideBraces(placeholder, 0, ':');
    String key = fill(colon < 0 ? placeholder : placeholder.substring(0, colon)).strip();
    String unresolved = "${" + placeholder + "}";
    if (open.contains(key) || key.contains("${")) {
      return unresolved;
    }
    open.push(key);
    Optional<String> value = values.apply(key).map(this::fill);
    open.pop();
    return value.orElseGet(() -> colon < 0 ? unresolved : fill(placeholder.substring(colon + 1)));
  }

  private static int outsideBraces(String text, int from, char wanted) {
    int depth = 0;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == wanted && depth == 0) {
        return i;
      }
      depth += c == '{' ? 1 : c == '}' ? -1 : 0;
    }
    return -1;
  }
}
