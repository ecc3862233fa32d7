package dev.retrycensus.checker.facts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a retry repeats, and after which failures. Each is null where it is unknown.
 *
 * @param retriesOn simple names of exception types, HTTP statuses such as {@code 429} or {@code
 *     5xx}, {@link #RESULT} or {@link #ANY}
 */
public record Operation(@Nullable String name, @Nullable List<String> retriesOn) {
  public static final Operation UNKNOWN = new Operation(null, null);

  /** An answer that is no exception, and no status in sight. */
  public static final String RESULT = "result";

  /** Every failure. */
  public static final String ANY = "any";

  public Operation {
    retriesOn = retriesOn == null ? null : retriesOn.stream().distinct().sorted().toList();
  }

  /** How {@code retriesOn} names an exception type. */
  public static String nameOf(String type) {
    return type.equals("Exception") || type.equals("Throwable") ? ANY : type;
  }

  /** Takes from the other what this one does not know. */
  public Operation or(Operation other) {
    return new Operation(
        name == null ? other.name : name, retriesOn == null ? other.retriesOn : retriesOn);
  }
}
