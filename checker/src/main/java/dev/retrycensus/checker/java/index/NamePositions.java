package dev.retrycensus.checker.java.index;

import java.util.HashMap;
import java.util.Map;

/** Where each name stands in a file, so that following one costs nothing like reading the file. */
final class NamePositions {
  private final Map<String, int[]> first = new HashMap<>();
  private final int[] next;

  NamePositions(Tokens tokens) {
    next = new int[tokens.size()];
    for (int at = tokens.size() - 1; at >= 0; at--) {
      if (tokens.isName(at)) {
        int[] head = first.get(tokens.text(at));
        if (head == null) {
          head = new int[] {Tokens.NONE};
          first.put(tokens.text(at), head);
        }
        next[at] = head[0];
        head[0] = at;
      }
    }
  }

  /** The first token with this name, or {@link Tokens#NONE}. */
  int first(String name) {
    int[] head = first.get(name);
    return head == null ? Tokens.NONE : head[0];
  }

  /** The next token with the same name as this one, or {@link Tokens#NONE}. */
  int after(int token) {
    return next[token];
  }
}
