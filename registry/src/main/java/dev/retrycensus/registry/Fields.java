package dev.retrycensus.registry;

import static dev.retrycensus.registry.JsonLayout.quote;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to the members of one JSON object. Whatever does not fit is recorded as a problem
 * and reads as absent, so that one pass finds every fault.
 */
final class Fields {
  private final Json json;
  private final Map<String, Json> members;
  private final List<Problem> problems;
  private final List<String> misspelled = new ArrayList<>(0);

  /**
   * Records every key that is not among {@code keys}.
   *
   * @param what the object's name in messages, such as "a bound"
   */
  Fields(Json json, String what, List<String> keys, List<Problem> problems) {
    this.json = json;
    this.problems = problems;
    if (json instanceof Json.Obj object) {
      members = object.members();
    } else {
      members = Map.of();
      problems.add(json.problem(what + " must be an object, in { }"));
    }
    for (Map.Entry<String, Json> member : members.entrySet()) {
      String key = member.getKey();
      if (!keys.contains(key)) {
        Spelling.correct(key, keys).ifPresent(misspelled::add);
        String message = "unknown key " + quote(key) + " in " + what + "; ";
        problems.add(member.getValue().problem(message + Spelling.advice(key, keys)));
      }
    }
  }

  @Nullable Json get(String key) {
    return members.get(key);
  }

  boolean has(String key) {
    return members.containsKey(key);
  }

  /** Records a problem at the member, or at the object if it has no such member. */
  void reject(String key, String message) {
    problems.add(members.getOrDefault(key, json).problem(message));
  }

  /**
   * Records a member that is absent or empty, unless a problem has already been recorded that
   * explains its absence.
   */
  void require(String key, String who) {
    Json value = members.get(key);
    if (value == null) {
      if (json instanceof Json.Obj && !misspelled.contains(key)) {
        reject(key, who + " needs " + quote(key));
      }
    } else if (value instanceof Json.Array array && array.items().isEmpty()) {
      reject(key, who + " needs at least one item in " + quote(key));
    } else {
      rejectIfBlank(key);
    }
  }

  void rejectIfBlank(String key) {
    if (members.get(key) instanceof Json.Text text && text.value().isBlank()) {
      reject(key, quote(key) + " is blank");
    }
  }

  @Nullable String text(String key) {
    Json value = members.get(key);
    return value == null ? null : asText(value, key);
  }

  @Nullable String asText(Json value, String key) {
    if (value instanceof Json.Text text) {
      return text.value();
    }
    problems.add(value.problem("expected a string in " + quote(key)));
    return null;
  }

  <E extends Enum<E> & Labelled> @Nullable E label(String key, Class<E> type) {
    Json value = members.get(key);
    return value == null ? null : asLabel(value, key, type);
  }

  <E extends Enum<E> & Labelled> @Nullable E asLabel(Json value, String key, Class<E> type) {
    String label = asText(value, key);
    if (label == null) {
      return null;
    }
    E constant = Labelled.find(type, label).orElse(null);
    if (constant == null) {
      String message = "unknown value " + quote(label) + " in " + quote(key) + "; ";
      problems.add(value.problem(message + Spelling.advice(label, Labelled.labels(type))));
    }
    return constant;
  }

  /** The items that {@code reader} can make sense of. */
  <T> List<T> list(String key, Function<Json, @Nullable T> reader) {
    Json value = members.get(key);
    List<T> list = new ArrayList<>();
    if (value instanceof Json.Array array) {
      for (Json item : array.items()) {
        T read = reader.apply(item);
        if (read != null) {
          list.add(read);
        }
      }
    } else if (value != null) {
      reject(key, quote(key) + " must be an array, in [ ]");
    }
    return list;
  }

  /** An object of strings, numbers and truths, each as it is spelled. */
  Map<String, String> scalars(String key) {
    Map<String, String> values = new LinkedHashMap<>();
    if (get(key) instanceof Json.Obj object) {
      object
          .members()
          .forEach(
              (name, value) ->
                  values.put(
                      name,
                      value instanceof Json.Literal literal
                          ? literal.spelling()
                          : Objects.requireNonNullElse(asText(value, key), "")));
    } else if (has(key)) {
      reject(key, quote(key) + " must be an object, in { }");
    }
    return values;
  }
}
