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
    return reading(path, text) instanceof Reading.WellFormed file
        ? Optional.of(file.settings())
        : Optional.empty();
  }

  /** As {@link #read}, with the fault of a file that is not well-formed. */
  public static Reading reading(String path, SourceText text) {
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
