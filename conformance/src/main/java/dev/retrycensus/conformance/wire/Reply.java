package dev.retrycensus.conformance.wire;

import dev.retrycensus.model.HttpDate;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the server does once it has read a request. */
sealed interface Reply {
  /** A whole response. The fields are sent exactly as given, each value on a line of its own. */
  record Answer(int status, Map<String, List<String>> fields) implements Reply {
    static Answer of(int status, Instant serverClock) {
      return new Answer(status, Map.of()).with("Date", HttpDate.format(serverClock));
    }

    Answer with(String name, String... values) {
      Map<String, List<String>> more = new LinkedHashMap<>(fields);
      more.put(name, List.of(values));
      return new Answer(status, more);
    }

    Answer retryAfter(String... values) {
      return with("Retry-After", values);
    }
  }

  /** Closes the connection with no answer. */
  record Close() implements Reply {}

  /** Sends nothing, or nothing but the head of a response, until the client leaves. */
  record Silence(boolean afterHead) implements Reply {}

  /** A 200 whose body comes one byte at a time, each after a pause. */
  record Trickle(int bytes, Duration pause) implements Reply {
    Duration length() {
      return pause.multipliedBy(bytes);
    }
  }
}
