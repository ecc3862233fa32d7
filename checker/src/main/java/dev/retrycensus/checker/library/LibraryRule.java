package dev.retrycensus.checker.library;

import dev.retrycensus.checker.facts.Form;
import java.util.List;
import java.util.Locale;

/**
 * One line of the catalogue: an API that sets up a retry.
 *
 * @param target {@code Type.method}, {@code Type}, {@code method} or a key pattern, by kind
 * @param requires it is a site only beside one of these attributes or calls, if there are any
 * @param arity it is a site only with this many arguments; {@link #ANY_ARITY} for any number
 * @param after a call that gives the library away in a file without its packages; may be empty
 * @param unless the values that switch growth off
 * @param only the values that switch it on; all others do if there are none. A star matches any
 *     text
 * @param implied the key tunes a backoff that grows by default; it is a site only if no other rule
 *     speaks for that policy
 * @param takesLambda only the overload that is handed a builder's lambda is meant
 * @param formula the name of the one that gives its schedule
 * @param form {@code LIBRARY} for an API that grows, and otherwise {@code FIXED} or {@code CLIENT}
 * @param isPart it makes or sets one piece of a policy, such as its count
 * @param receivers the types that a call may be made on; any if there are none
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
    String formula,
    Form form,
    boolean isPart,
    List<String> receivers) {

  public static final int ANY_ARITY = -1;

  /** How the API is used. */
  public enum Kind {
    STATIC,
    NEW,
    CALL,
    ANNOTATION,
    FIELD,
    PUT,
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

  public boolean grows() {
    return form == Form.LIBRARY;
  }

  /** Whether the target stands for many types, as {@code *Client.builder} does. */
  public boolean hasWildcard() {
    return kind != Kind.KEY && target.contains("*");
  }

  public boolean switchesOn(String value) {
    String plain = value.toLowerCase(Locale.ROOT).replaceFirst("(?<=\\d)[dfl]$", "");
    return !unless.contains(plain)
        && (only.isEmpty() || only.stream().anyMatch(one -> matches(one, plain)));
  }

  /** A star in the pattern matches any text. */
  public static boolean matches(String pattern, String text) {
    if (pattern.indexOf('*') < 0) {
      return text.equals(pattern);
    }
    String[] parts = pattern.split("\\*", -1);
    String last = parts[parts.length - 1];
    if (!text.startsWith(parts[0])) {
      return false;
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
      at = text.indexOf(parts[i], at);
      at = at < 0 ? at : at + parts[i].length();
    }
    return at >= 0 && text.length() - last.length() >= at && text.endsWith(last);
  }
}
