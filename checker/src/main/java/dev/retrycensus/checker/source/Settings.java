package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the settings of a config file. */
public final class Settings {
  private Settings() {}

  /** The settings that are in force: where a document repeats a key, the last one. */
  public static Reading read(String path, SourceText text) {
    Reading written =
        Language.of(path) == Language.YAML
            ? YamlSettings.read(path, text)
            : PropertiesSettings.read(text);
    return written instanceof Reading.WellFormed file
        ? new Reading.WellFormed(inForce(file.settings()))
        : written;
  }

  private static List<Setting> inForce(List<Setting> written) {
    Map<String, Setting> last = new LinkedHashMap<>();
    for (Setting setting : written) {
      last.put(setting.document() + " " + setting.key(), setting);
    }
    return new ArrayList<>(last.values());
  }
}
