package dev.retrycensus.registry;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The one layout in which a registry is written.
 *
 * <p>Every member of an object has a line of its own. Between two entries there are then always two
 * lines that classifying either leaves alone, the closing brace and the next id, and that is what
 * lets git merge reviews of neighbouring sites.
 */
final class JsonLayout {
  /** The order of keys in every object. Other keys follow, in the order they had. */
  private static final List<String> KEY_ORDER =
      List.of(
          "$schema",
          "version",
          "scope",
          "sites",
          "families",
          "policies",
          "exclude",
          "glob",
          "kind",
          "expression",
          "lifetime",
          "accepts",
          "bounds",
          "replay",
          "carrier",
          "when",
          "basis",
          "reason",
          "ticket",
          "until",
          "witnesses",
          "ref",
          "code",
          "count",
          "note",
          "reviewed");

  private static final Comparator<String> BY_KEY_ORDER =
      Comparator.comparingInt(
          key -> KEY_ORDER.contains(key) ? KEY_ORDER.indexOf(key) : KEY_ORDER.size());

  private final StringBuilder out = new StringBuilder();

  private JsonLayout() {}

  static String document(Json root) {
    JsonLayout layout = new JsonLayout();
    layout.value(root, 0);
    return layout.out.append('\n').toString();
  }

  private void value(Json value, int depth) {
    if (value instanceof Json.Obj object) {
      object(object.members(), depth);
    } else if (value instanceof Json.Array array) {
      array(array.items(), depth);
    } else if (value instanceof Json.Text text) {
      out.append(quote(text.value()));
    } else if (value instanceof Json.Literal literal) {
      out.append(literal.spelling());
    }
  }

  private void object(Map<String, Json> members, int depth) {
    List<Map.Entry<String, Json>> ordered = new ArrayList<>(members.entrySet());
    ordered.sort(Map.Entry.comparingByKey(BY_KEY_ORDER));
    out.append('{');
    for (int i = 0; i < ordered.size(); i++) {
      out.append(i > 0 ? "," : "");
      newLine(depth + 1);
      out.append(quote(ordered.get(i).getKey())).append(": ");
      value(ordered.get(i).getValue(), depth + 1);
    }
    if (!ordered.isEmpty()) {
      newLine(depth);
    }
    out.append('}');
  }

  private void array(List<Json> items, int depth) {
    boolean oneLine = items.stream().allMatch(item -> item instanceof Json.Text);
    out.append('[');
    for (int i = 0; i < items.size(); i++) {
      if (oneLine) {
        out.append(i > 0 ? ", " : "");
      } else {
        out.append(i > 0 ? "," : "");
        newLine(depth + 1);
      }
      value(items.get(i), depth + 1);
    }
    if (!oneLine) {
      newLine(depth);
    }
    out.append(']');
  }

  private void newLine(int depth) {
    out.append('\n').append("  ".repeat(depth));
  }

  /** Escapes what JSON requires, and what a reader of the diff could not see. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      switch (c) {
        case '"' -> quoted.append("\\\"");
        case '\\' -> quoted.append("\\\\");
        case '\n' -> quoted.append("\\n");
        case '\r' -> quoted.append("\\r");
        case '\t' -> quoted.append("\\t");
        default -> {
          if (isInvisible(c)) {
            quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
          } else {
            quoted.appendCodePoint(c);
          }
        }
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean isInvisible(int c) {
    return Character.isBmpCodePoint(c)
        && switch (Character.getType(c)) {
          case Character.CONTROL,
              Character.FORMAT,
              Character.SURROGATE,
              Character.LINE_SEPARATOR,
              Character.PARAGRAPH_SEPARATOR ->
              true;
          default -> false;
        };
  }
}
