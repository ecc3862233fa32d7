package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the settings of a config file. */
public final class Settings {
  private static final Pattern TAB_INDENT = Pattern.compile(" *+\\t\\s*+[^#]");

  private Settings() {}

  /**
   * The settings that are in force: where a document repeats a key, the last one. Empty if the file
   * is not well-formed, as a template is not.
   */
  public static Optional<List<Setting>> read(String path, SourceText text) {
    Optional<List<Setting>> written =
        Language.of(path) == Language.YAML
            ? YamlSettings.read(path, text)
            : PropertiesSettings.read(text);
    return written.map(Settings::inForce);
  }

  /** Of a YAML file that cannot be read, the first line that is indented with a tab. */
  public static OptionalInt tabIndentedLine(String path, SourceText text) {
    return IntStream.rangeClosed(1, Language.of(path) == Language.YAML ? text.lineCount() : 0)
        .filter(number -> TAB_INDENT.matcher(text.line(number)).lookingAt())
        .findFirst();
  }

  private static List<Setting> inForce(List<Setting> written) {
    Map<String, Setting> last = new LinkedHashMap<>();
    for (Setting setting : written) {
      last.put(setting.document() + " " + setting.key(), setting);
    }
    return new ArrayList<>(last.values());
  }
}
