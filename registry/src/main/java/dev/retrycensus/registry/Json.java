package dev.retrycensus.registry;

import java.util.List;
import java.util.Map;

/**
 * A JSON value that knows where it stood. The registry keeps these rather than its typed view of
 * them, so that a rewrite loses nothing that the typed view has no room for.
 */
sealed interface Json {
  /** For a member of an object, the place of its key. */
  Place place();

  default Problem problem(String message) {
    return new Problem(place().line(), place().column(), message);
  }

  record Place(int line, int column) {
    /** The place of a value that has not been written yet. */
    static final Place NOWHERE = new Place(0, 0);
  }

  record Obj(Map<String, Json> members, Place place) implements Json {}

  record Array(List<Json> items, Place place) implements Json {}

  record Text(String value, Place place) implements Json {}

  /** A number, {@code true}, {@code false} or {@code null}, as it was spelled. */
  record Literal(String spelling, Place place) implements Json {}
}
