package dev.retrycensus.registry;

import static dev.retrycensus.registry.Json.Place.NOWHERE;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Limits as a user types them: {@code attempts=10}, {@code cautions=overflow,nested}. */
final class TypedLimits {
  private static final String CAUTIONS = "cautions";

  private TypedLimits() {}

  /** An empty value takes a limit away. */
  static Json appliedTo(@Nullable Json written, List<String> settings) {
    Map<String, Json> members =
        new LinkedHashMap<>(written instanceof Json.Obj object ? object.members() : Map.of());
    parse(settings)
        .forEach(
            (name, value) -> {
              Json json = toJson(name, value);
              requireValid(name, value, json);
              if (value.isEmpty()) {
                members.remove(name);
              } else {
                members.put(name, json);
              }
            });
    return new Json.Obj(members, NOWHERE);
  }

  /** A word with no name is one more caution, since front ends split a list at its commas. */
  private static Map<String, String> parse(List<String> settings) {
    Map<String, String> values = new LinkedHashMap<>();
    String name = "";
    for (String word : String.join(",", settings).split(",", -1)) {
      String[] parts = word.split("=", 2);
      if (parts.length == 2) {
        name = parts[0].strip();
      } else if (!name.equals(CAUTIONS)) {
        throw new IllegalArgumentException(
            "'" + word + "' is no NAME=VALUE, such as attempts=10, longestWait=5m or jitter=true");
      }
      values.merge(
          name,
          parts[parts.length - 1].strip(),
          name.equals(CAUTIONS) ? (one, other) -> one + "," + other : (one, other) -> other);
    }
    return values;
  }

  private static Json toJson(String name, String value) {
    if (name.equals(CAUTIONS)) {
      return new Json.Array(
          List.of(value.split(",", -1)).stream().map(EntryWriter::scalar).toList(), NOWHERE);
    }
    return EntryWriter.literalOrText(value);
  }

  private static void requireValid(String name, String value, Json json) {
    List<Problem> problems = new ArrayList<>();
    RetryLimits.read(new Json.Obj(Map.of(name, json), NOWHERE), problems);
    boolean removes = value.isEmpty() && RetryLimits.KEYS.contains(name);
    if (!problems.isEmpty() && !removes) {
      // Quotes are a matter of the file, and not of the command line.
      throw new IllegalArgumentException(
          name
              + "="
              + value
              + ": "
              + problems.get(0).message().replaceAll(", (in|without) quotes", ""));
    }
  }
}
