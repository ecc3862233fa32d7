package dev.retrycensus.checker.words;

import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which HTTP clients hand out a header, by the names of their methods. */
public enum HeaderAccessor {
  /** The text, a list or an object around it. For none: null, or the default that was passed. */
  VALUE(
      "get getOrDefault getFirst header getHeader getHeaderString getHeaderField getHeaderValue getFirstHeader getLastHeader getCondensedHeader getAsString getValue getFirstValue getFirstHeaderStringValue getLast getRetryAfter first"),
  OPTIONAL("firstValue firstMatchingHeader findFirst"),
  /** It throws for what is no number. */
  OPTIONAL_NUMBER("firstValueAsLong"),
  /** For none: an empty one. */
  LIST(
      "allValues values headers getHeaders getAll getAllAsString getOrEmpty getValues getValuesAsList getValuesList getHeaderStringValues matchingHeaders"),
  PRESENCE("containsKey contains containsHeader hasHeader has hasRetryAfter"),
  /** For none, and for what is no number: null, or the default that was passed. */
  NUMBER("getInt getLong getHeaderFieldInt getHeaderFieldLong"),
  /** A Date, as OkHttp has it; null for anything else. */
  DATE("getDate"),
  INSTANT("getInstant"),
  /** A date in milliseconds since 1970; as {@link #NUMBER} for anything else. */
  EPOCH_MILLIS("getTimeMillis getHeaderFieldDate"),
  /** The same, but -1 for none, and it throws for what is no date. */
  STRICT_EPOCH_MILLIS("getFirstDate getDateHeader");

  private final String methods;

  HeaderAccessor(String methods) {
    this.methods = " " + methods + " ";
  }

  public static Optional<HeaderAccessor> of(String method) {
    return Stream.of(values())
        .filter(accessor -> accessor.methods.contains(" " + method + " "))
        .findFirst();
  }
}
