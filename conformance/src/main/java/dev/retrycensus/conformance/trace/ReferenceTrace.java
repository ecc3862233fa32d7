package dev.retrycensus.conformance.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * A named trace that ships with the kit. A test holds the model to the answers written beside it.
 */
record ReferenceTrace(String name, List<Event> events, String answers) {
  static List<ReferenceTrace> of(TraceModel model) {
    String file = model + ".jsonl";
    try (InputStream in = requireNonNull(ReferenceTrace.class.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(Json::read)
          .map(ReferenceTrace::read)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ReferenceTrace read(JsonNode trace) {
    return new ReferenceTrace(
        trace.path("name").asText(),
        Json.trace(trace.path("events")),
        Json.write(trace.path("answers")));
  }
}
