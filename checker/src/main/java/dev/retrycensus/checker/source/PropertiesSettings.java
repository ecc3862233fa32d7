package dev.retrycensus.checker.source;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;

/** Hands the JDK's reader one logical line at a time, since it tells no line numbers. */
final class PropertiesSettings {
  /** As in a Windows path. It costs its own value a backslash, and not the file its settings. */
  private static final Pattern NO_ESCAPE =
      Pattern.compile("(?<!\\\\)((?:\\\\{2})*)\\\\u(?!\\p{XDigit}{4})");

  private PropertiesSettings() {}

  static Reading read(SourceText text) {
    List<Setting> settings = new ArrayList<>();
    int document = 0;
    int number = 1;
    while (number <= text.lineCount()) {
      int first = number;
      String line = text.line(number++);
      String content = line.strip();
      if (content.startsWith("#") || content.startsWith("!")) {
        // Spring Boot's separator between the documents of one file.
        document += content.substring(1).equals("---") ? 1 : 0;
        continue;
      }
      StringBuilder logical = new StringBuilder(line);
      while (continues(logical) && number <= text.lineCount()) {
        logical.append('\n').append(text.line(number++));
      }
      Properties parsed = new Properties();
      try {
        parsed.load(new StringReader(NO_ESCAPE.matcher(logical).replaceAll("$1u")));
      } catch (IOException | IllegalArgumentException malformedEscape) {
        return new Reading.Malformed("an escape is malformed");
      }
      int column = line.length() - line.stripLeading().length() + 1;
      for (String key : parsed.stringPropertyNames()) {
        settings.add(new Setting(key, parsed.getProperty(key).strip(), first, column, document));
      }
    }
    return new Reading.WellFormed(settings);
  }

  private static boolean continues(CharSequence line) {
    int end = line.length();
    while (end > 0 && line.charAt(end - 1) == '\\') {
      end--;
    }
    return (line.length() - end) % 2 == 1;
  }
}
