package dev.retrycensus.registry;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads strict JSON into {@link Json}. It uses Jackson's streaming parser alone, because starting
 * an ObjectMapper takes longer than reading a large registry.
 */
final class JsonReader {
  static final int MAX_DEPTH = 32;
  static final int MAX_VALUES = 1_000_000;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .build();

  private final Path file;
  private final JsonParser parser;
  private int values;

  private JsonReader(Path file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static Json read(Path file, String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      try {
        return new JsonReader(file, parser).document();
      } catch (JsonProcessingException e) {
        JsonLocation where = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
        throw new RegistryException(file, SyntaxErrors.explain(text, where, e));
      }
    } catch (IOException e) {
      throw new RegistryException(file, "cannot be read: " + e.getMessage(), e);
    }
  }

  private Json document() throws IOException {
    if (parser.nextToken() == null) {
      throw refusal(
          new Json.Place(1, 1),
          "the file is empty; restore it, or delete it and run `retry-census init`");
    }
    Json root = value(place(), 0);
    if (parser.nextToken() != null) {
      throw refusal(place(), "malformed JSON: more text follows the end of the registry");
    }
    return root;
  }

  private Json value(Json.Place place, int depth) throws IOException {
    if (depth > MAX_DEPTH) {
      throw refusal(place, "nested more than " + MAX_DEPTH + " deep, which no registry needs");
    }
    if (++values > MAX_VALUES) {
      throw refusal(place, "more than " + MAX_VALUES + " JSON values; " + RegistryFile.SPLIT_IT);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(place, depth);
      case START_ARRAY -> array(place, depth);
      case VALUE_STRING -> new Json.Text(parser.getText(), place);
      default -> new Json.Literal(parser.getText(), place);
    };
  }

  private Json object(Json.Place place, int depth) throws IOException {
    Map<String, Json> members = new LinkedHashMap<>(4);
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      Json.Place keyPlace = place();
      Json first = members.get(key);
      if (first != null) {
        throw refusal(
            keyPlace,
            "duplicate key "
                + JsonLayout.quote(key)
                + ", first on line "
                + first.place().line()
                + "; keep one of them");
      }
      parser.nextToken();
      members.put(key, value(keyPlace, depth + 1));
    }
    return new Json.Obj(members, place);
  }

  private Json array(Json.Place place, int depth) throws IOException {
    List<Json> items = new ArrayList<>(2);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(place(), depth + 1));
    }
    return new Json.Array(items, place);
  }

  private Json.Place place() {
    JsonLocation location = parser.currentTokenLocation();
    return new Json.Place(location.getLineNr(), location.getColumnNr());
  }

  private RegistryException refusal(Json.Place place, String message) {
    return new RegistryException(file, new Problem(place.line(), place.column(), message));
  }
}
