package dev.retrycensus.conformance.trace;

import java.util.List;

/** A Java implementation under test: an adapter from events to the code being judged. */
@FunctionalInterface
public interface TraceImplementation {
  /**
   * Plays a well-formed trace from a fresh state.
   *
   * @return one answer for each query in the trace, in order: a {@code Long} or {@code Integer} for
   *     seconds, a {@code String} for a word, a {@code Boolean}, or a {@code BigDecimal} for an
   *     amount
   */
  List<?> answer(List<Event> trace) throws Exception;
}
