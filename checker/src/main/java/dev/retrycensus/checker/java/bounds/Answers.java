package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Construct;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What has been worked out of each site, as plain data that threads may share. */
final class Answers {
  private final Map<List<Object>, Object> known = new ConcurrentHashMap<>();

  /** A site has one answer of each type. */
  <T> T to(Class<T> type, Construct site, Supplier<T> work) {
    return to(List.of(type, site), type, work);
  }

  /** And so has the tree. */
  <T> T to(Class<T> type, Supplier<T> work) {
    return to(List.of(type), type, work);
  }

  private <T> T to(List<Object> question, Class<T> type, Supplier<T> work) {
    T answer = type.cast(known.get(question));
    if (answer == null) {
      answer = work.get();
      known.put(question, answer);
    }
    return answer;
  }
}
