package dev.retrycensus.checker.witness;

import java.util.List;
import java.util.Locale;

/**
 * The comment syntax of a file, going by its extension.
 *
 * @param lineMarks each starts a comment that ends with the line
 * @param open starts a comment that lasts until {@code close}; empty if there is no such kind
 * @param quotes each starts a string, in which no comment starts
 */
record Comments(List<String> lineMarks, String open, String close, String quotes) {

  static Comments of(String path) {
    return switch (path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "xml", "xsd", "html", "md" -> new Comments(List.of(), "<!--", "-->", "");
      case "kt",
          "kts",
          "scala",
          "groovy",
          "gradle",
          "aj",
          "js",
          "jsx",
          "ts",
          "tsx",
          "go",
          "rs",
          "c",
          "h",
          "cc",
          "cpp",
          "cs",
          "swift",
          "proto",
          "json",
          "jsonc",
          "json5" ->
          new Comments(List.of("//"), "/*", "*/", "\"'");
      case "tf", "hcl", "php", "thrift" -> new Comments(List.of("#", "//"), "/*", "*/", "\"'");
      case "sql" -> new Comments(List.of("--"), "/*", "*/", "\"'");
      case "ini", "cfg", "clj" -> new Comments(List.of("#", ";"), "", "", "");
      default -> new Comments(List.of("#", "//"), "", "", "");
    };
  }

  /** The text with a space for each character of a comment, and its line ends where they were. */
  String blankOut(String text) {
    StringBuilder out = new StringBuilder(text);
    int at = 0;
    while (at < text.length()) {
      int end = commentEnd(text, at);
      for (int i = at; i < end; i++) {
        if (!isLineEnd(text.charAt(i))) {
          out.setCharAt(i, ' ');
        }
      }
      at = end > at ? end : afterCharacterOrString(text, at);
    }
    return out.toString();
  }

  /** {@code at} itself if no comment starts there. */
  private int commentEnd(String text, int at) {
    if (!open.isEmpty() && text.startsWith(open, at)) {
      int closing = text.indexOf(close, at + open.length());
      return closing < 0 ? text.length() : closing + close.length();
    }
    int end = at;
    for (String mark : lineMarks) {
      if (text.startsWith(mark, at)) {
        while (end < text.length() && !isLineEnd(text.charAt(end))) {
          end++;
        }
      }
    }
    return end;
  }

  /** A string ends with its line at the latest, so a stray quote costs no more than that. */
  private int afterCharacterOrString(String text, int at) {
    char quote = text.charAt(at);
    int end = at + 1;
    if (quotes.indexOf(quote) < 0) {
      return end;
    }
    while (end < text.length() && text.charAt(end) != quote && !isLineEnd(text.charAt(end))) {
      end += text.charAt(end) == '\\' ? 2 : 1;
    }
    return end + 1;
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
