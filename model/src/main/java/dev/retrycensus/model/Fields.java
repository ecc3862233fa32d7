package dev.retrycensus.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of header fields (RFC 9110 section 5). */
final class Fields {
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  /**
   * One member of a joined field. A comma between a word and a day of the month, as in "Sun, 06
   * Nov", belongs to a date, valid or not; any other ends the member.
   */
  private static final Pattern MEMBER =
      Pattern.compile("(?:[ \\t]*+[A-Za-z]++,(?= *+\\p{Nd}++[ -]++[^\\t,]))?[^,]*+");

  private Fields() {}

  /** Returns a field's values, the same whether they came as separate lines or joined by commas. */
  static List<String> members(Map<? extends @Nullable String, List<String>> headers, String name) {
    List<String> members = new ArrayList<>();
    headers.forEach(
        (key, lines) -> {
          // HttpURLConnection files the status line under a null key.
          if (name.equalsIgnoreCase(key)) {
            lines.forEach(line -> split(line, members));
          }
        });
    return members;
  }

  /** Reads one or more ASCII digits. A number too large for a duration saturates. */
  static Optional<Duration> seconds(String text) {
    if (!DIGITS.matcher(text).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(Duration.ofSeconds(Long.parseLong(text)));
    } catch (NumberFormatException tooLarge) {
      return Optional.of(Duration.ofSeconds(Long.MAX_VALUE));
    }
  }

  private static void split(String line, List<String> members) {
    Matcher member = MEMBER.matcher(line);
    for (int start = 0; start <= line.length() && member.find(start); start = member.end() + 1) {
      members.add(trim(member.group()));
    }
  }

  /** Unlike {@link String#trim}, drops spaces and tabs only. */
  private static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }
}
