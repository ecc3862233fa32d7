package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the settings of a config file. */
public final class Settings {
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

  /** Where and why a file that {@link #read} gave nothing for is not well-formed. */
  public static String fault(String path, SourceText text) {
    return Language.of(path) == Language.YAML
        ? YamlSettings.fault(path, text)
        : "an escape is malformed";
  }

  private static List<Setting> inForce(List<Setting> written) {
    Map<String, Setting> last = new LinkedHashMap<>();
    for (Setting setting : written) {
      last.put(setting.document() + " " + setting.key(), setting);
    }
    return new ArrayList<>(last.values());
  }
}
