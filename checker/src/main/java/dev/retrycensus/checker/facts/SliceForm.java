package dev.retrycensus.checker.facts;

import java.util.List;
import java.util.Set;

/**
 * Internal: a site's slice in normal form.
 *
 * @param digest the same for code that differs only in its spelling
 * @param inputs a digest of the part that says where settings and counts come from
 * @param uses the members that run the retry, and what they do to its failures; for a policy, also
 *     the methods that take it or are called on it
 */
public record SliceForm(String digest, String inputs, List<SlicePart> parts, Set<String> uses) {
  /** Among the uses: a method that other files can call returns the policy. */
  public static final String RETURNED = "return";

  /** Among the uses: the tree calls that method. */
  public static final String ASKED_FOR = "return to a caller";

  /** Among the uses, before the ref of each member that calls it. */
  public static final String ASKED_FOR_IN = "asked for in ";

  /** Among the uses, before each that {@link #factOf} gives. */
  public static final String AT = "at ";

  /** The user of a retry that has an operation of its own. */
  public static final String OWN_OPERATION = "its operation";

  /** How the facts begin that say when an operation throws an exception of this type. */
  public static String throwing(String type) {
    return "throws " + type + " for ";
  }

  /** Something that one user does, and that bears on what is retried. */
  public static String factOf(String user, String fact) {
    return AT + user + ": " + fact;
  }
}
