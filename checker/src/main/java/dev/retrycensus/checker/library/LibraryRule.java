package dev.retrycensus.checker.library;

import java.util.List;
import java.util.Locale;

/**
 * One line of the catalogue: an API that sets up a growing backoff.
 *
 * @param target {@code Type.method}, {@code Type}, {@code method} or a key pattern, by kind
 * @param requires it is a site only beside one of these attributes or calls, if there are any
 * @param arity it is a site only with this many arguments; 0 for any number
 * @param after a call that gives the library away in a file without its packages; may be empty
 * @param unless the values that switch growth off
 * @param only the values that switch it on; all others do if there are none. A star matches any
 *     text
 * @param implied the key tunes a backoff that grows by default; it is a site only if no other rule
 *     speaks for that policy
 * @param takesLambda only the overload that is handed a builder's lambda is meant
 * @param formula the name of the one that gives its schedule
 */
public record LibraryRule(
    String library,
    List<String> packages,
    Kind kind,
    String target,
    List<String> requires,
    int arity,
    String after,
    List<String> unless,
    List<String> only,
    boolean implied,
    boolean takesLambda,
    String formula) {

  /** How the API is used. */
  public enum Kind {
    STATIC,
    NEW,
    CALL,
    ANNOTATION,
    FIELD,
    KEY
  }

  /** The last part of the target: the name that has to occur in the code. */
  public String name() {
    return target.substring(target.lastIndexOf('.') + 1);
  }

  /** What stands before the name; empty if nothing does. */
  public String qualifier() {
    return target.substring(0, Math.max(0, target.lastIndexOf('.')));
  }

  public boolean switchesOn(String value) {
    String plain = value.toLowerCase(Locale.ROOT).replaceFirst("(?<=\\d)[dfl]$", "");
    return !unless.contains(plain)
        && (only.isEmpty() || only.stream().anyMatch(one -> matches(one, plain)));
  }

  static boolean matches(String pattern, String text) {
    String[] parts = pattern.split("\\*", -1);
    String last = parts[parts.length - 1];
    if (parts.length == 1 || !text.startsWith(parts[0])) {
      return text.equals(pattern);
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
      at = text.indexOf(parts[i], at);
      at = at < 0 ? at : at + parts[i].length();
    }
    return at >= 0 && text.length() - last.length() >= at && text.endsWith(last);
  }
}
