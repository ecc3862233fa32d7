package dev.retrycensus.conformance.trace;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's text: a trace or its answers as one line of JSON. */
final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private Json() {}

  static JsonNode read(String line) {
    try {
      return MAPPER.readTree(line);
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new IllegalArgumentException(
          "not valid JSON" + (place == null ? "" : " at column " + place.getColumnNr()), e);
    }
  }

  static String write(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("cannot be written as JSON: " + value, e);
    }
  }

  static String writeTrace(List<Event> trace) {
    return trace.stream().map(Event::toString).collect(joining(",", "[", "]"));
  }

  static List<Event> trace(JsonNode events) {
    if (!events.isArray()) {
      throw new IllegalArgumentException("a trace must be a JSON array of events");
    }
    List<Event> trace = new ArrayList<>();
    for (JsonNode event : events) {
      if (!event.path(0).isTextual()) {
        throw new IllegalArgumentException(
            "event " + (trace.size() + 1) + " must be an array that starts with a name");
      }
      @Nullable Object[] arguments = new Object[event.size() - 1];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = argument(event.get(i + 1));
      }
      trace.add(new Event(event.get(0).textValue(), arguments));
    }
    return List.copyOf(trace);
  }

  private static @Nullable Object argument(JsonNode node) {
    if (node.isIntegralNumber()) {
      return node.canConvertToLong()
          ? node.longValue()
          : node.bigIntegerValue().signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return switch (node.getNodeType()) {
      case NULL -> null;
      case STRING -> node.textValue();
      case BOOLEAN -> node.booleanValue();
      default -> node;
    };
  }
}
