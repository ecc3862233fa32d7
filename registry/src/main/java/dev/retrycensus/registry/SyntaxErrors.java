package dev.retrycensus.registry;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words a parser's complaint in terms of the slip that a person most likely made. */
final class SyntaxErrors {
  static final Pattern CONFLICT_MARKER =
      Pattern.compile("^(<{7}|={7}|>{7}|\\|{7})", Pattern.MULTILINE);

  private SyntaxErrors() {}

  static Problem explain(String text, JsonLocation where, JsonProcessingException failure) {
    Matcher marker = CONFLICT_MARKER.matcher(text);
    if (marker.find()) {
      return at(
          text,
          marker.start(),
          "merge-conflict marker; run `retry-census sync`, which merges the two sides");
    }
    String complaint = failure.getOriginalMessage();
    if (complaint.contains("end-of-input")) {
      return at(
          text,
          text.stripTrailing().length(),
          "malformed JSON: the file ends early; a closing }, ] or \" is missing");
    }
    int offset = Math.min(offsetOf(text, where), text.length() - 1);
    int previous = text.substring(0, offset).stripTrailing().length() - 1;
    char found = text.charAt(offset);
    if ((found == '}' || found == ']') && previous >= 0 && text.charAt(previous) == ',') {
      return at(text, previous, "malformed JSON: trailing comma before " + found + "; remove it");
    }
    return at(text, offset, "malformed JSON: " + cause(complaint, found));
  }

  private static String cause(String complaint, char found) {
    if (complaint.contains("character escape")) {
      return "a backslash starts an escape; write paths with /, and any other backslash as \\\\";
    }
    if (complaint.contains("CTRL-CHAR") && (found == '\n' || found == '\r')) {
      return "the line ends inside a string; close it with \", or write the line break as \\n";
    }
    if (found == '/' || found == '#') {
      return "JSON has no comments; put the text in the entry's \"note\"";
    }
    if ("'‘’“”".indexOf(found) >= 0) {
      return "keys and strings take straight double quotes (\"), not " + found;
    }
    if (complaint.contains("expecting comma")) {
      return "expected a comma before this; a quote inside a string is written \\\"";
    }
    // What follows in brackets is about the parser's own settings.
    return complaint.replaceFirst("(?s)(: enable `| \\(for | \\(\\d+, from `).*", "");
  }

  /** Jackson's own offset can be wrong once it has refilled its buffer; line and column are not. */
  private static int offsetOf(String text, JsonLocation where) {
    int offset = 0;
    for (int line = 1; line < where.getLineNr() && offset < text.length(); offset++) {
      if (endsLine(text, offset)) {
        line++;
      }
    }
    return offset + Math.max(0, where.getColumnNr() - 1);
  }

  static Problem at(String text, int offset, String message) {
    int line = 1;
    int lineStart = 0;
    for (int i = 0; i < offset; i++) {
      if (endsLine(text, i)) {
        line++;
        lineStart = i + 1;
      }
    }
    return new Problem(line, offset - lineStart + 1, message);
  }

  private static boolean endsLine(String text, int offset) {
    char c = text.charAt(offset);
    return c == '\n' || (c == '\r' && !text.startsWith("\n", offset + 1));
  }
}
