package dev.retrycensus.checker.source;

import dev.retrycensus.checker.source.SourceFile.Role;
import dev.retrycensus.registry.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The values that a tree's production config files give to keys, resolved as Spring Boot does. It
 * reads nothing until it is asked, and may be shared between threads.
 */
public final class Configuration {
  /**
   * A value in force, and where it is written.
   *
   * @param key as the file spells it
   * @param value with its placeholders resolved; one that has no value is left as it stands
   * @param profile empty for the default one
   */
  public record Entry(String key, String value, String path, int line, String profile) {
    public boolean isResolved() {
      return !value.contains("${");
    }
  }

  private final Map<List<String>, List<Entry>> lookups = new ConcurrentHashMap<>();
  private final SourceTree tree;
  private final Map<String, String> assumed;
  private volatile @Nullable List<ConfigFile> files;

  private Configuration(SourceTree tree, Map<String, String> assumed) {
    this.assumed = assumed;
    this.tree = tree;
  }

  public static Configuration of(SourceTree tree) {
    return new Configuration(tree, Map.of());
  }

  /** The same files, with these values in place of theirs for keys and placeholders. */
  public Configuration assuming(Map<String, String> values) {
    Map<String, String> byRelaxedKey = new TreeMap<>();
    values.forEach((key, value) -> byRelaxedKey.put(relaxed(key), value));
    return values.isEmpty() ? this : new Configuration(tree, byRelaxedKey);
  }

  /** A duration as Spring reads it: {@code 5s}, {@code PT5S}, or {@code 5000} of the bare unit. */
  public static Optional<Duration> duration(String text, TimeUnit bareUnit) {
    return Durations.parse(text, bareUnit);
  }

  /** A key as relaxed binding compares it. */
  public static String relaxed(String key) {
    return ConfigFile.relaxed(key);
  }

  /**
   * The key's value for the default profile, and for each profile that differs. The module of
   * {@code nearPath} wins. If it does not set the key, each other application that does is listed.
   */
  public List<Entry> lookup(String key, String nearPath) {
    return lookups.computeIfAbsent(List.of(key, nearPath), any -> search(key, nearPath));
  }

  private List<Entry> search(String key, String nearPath) {
    Application own = applicationOf(nearPath);
    List<Entry> entries = own.lookup(key);
    if (!entries.isEmpty()) {
      return entries;
    }
    String module = ConfigFile.moduleOf(nearPath);
    List<Predicate<ConfigFile>> nearestFirst =
        List.of(file -> file.module().equals(module), ConfigFile::isLoadedByName, file -> true);
    for (Predicate<ConfigFile> near : nearestFirst) {
      Map<String, String> applications = new TreeMap<>();
      for (ConfigFile file : files()) {
        if (near.test(file) && !file.valuesOf(key).isEmpty()) {
          applications.putIfAbsent(file.module() + " " + file.family(), file.path());
        }
      }
      entries =
          applications.values().stream()
              .flatMap(path -> applicationOf(path).lookup(key).stream())
              .distinct()
              .toList();
      if (!entries.isEmpty()) {
        break;
      }
    }
    return entries;
  }

  /**
   * The text with its placeholders resolved for one profile, by {@link #lookup}. Where several
   * applications disagree on a key, its placeholder is left. The entries are added to {@code seen},
   * those of other profiles too.
   */
  public String resolve(String text, String nearPath, String profile, List<Entry> seen) {
    return Placeholders.resolve(
        text,
        key -> {
          if (assumed.containsKey(relaxed(key))) {
            return Optional.ofNullable(assumed.get(relaxed(key)));
          }
          List<Entry> entries = lookup(key, nearPath);
          seen.addAll(entries);
          boolean differs = entries.stream().anyMatch(entry -> entry.profile().equals(profile));
          List<String> values =
              entries.stream()
                  .filter(entry -> entry.profile().equals(differs ? profile : ""))
                  .map(Entry::value)
                  .distinct()
                  .toList();
          return values.size() > 1 ? Optional.of("${" + key + "}") : values.stream().findFirst();
        });
  }

  /** The files that are loaded together with this one, or for this source file's module. */
  public Application applicationOf(String path) {
    String module = ConfigFile.moduleOf(path);
    String family = file(path).map(ConfigFile::family).orElse(ConfigFile.LOADED_BY_NAME);
    return new Application(
        files().stream()
            .filter(file -> file.module().equals(module))
            .filter(file -> file.isLoadedByName() || file.family().equals(family))
            .sorted(ConfigFile.WEAKEST_FIRST)
            .toList(),
        assumed);
  }

  /** The settings of one config file, as they are written. */
  public List<Setting> settingsOf(String path) {
    return file(path).map(ConfigFile::settings).orElse(List.of());
  }

  /** Whether a setting of that file is loaded under the profile. */
  public boolean isActive(String path, Setting setting, String profile) {
    return file(path).filter(file -> file.written(setting).isActiveIn(profile)).isPresent();
  }

  private Optional<ConfigFile> file(String path) {
    return files().stream().filter(file -> file.path().equals(path)).findFirst();
  }

  private List<ConfigFile> files() {
    List<ConfigFile> known = files;
    if (known == null) {
      known =
          tree.files().stream()
              .filter(file -> file.role() == Role.PRODUCTION && file.language().isConfig())
              .map(file -> new ConfigFile(file, tree))
              .toList();
      files = known;
    }
    return known;
  }

  /**
   * The same text for {@code 5s}, {@code 5000ms} and {@code PT5S}, and for {@code 2} and {@code
   * 2.0}.
   */
  public static String normalValue(String value) {
    String plain = value.strip().toLowerCase(Locale.ROOT);
    return plain.matches("-?\\d+(\\.0*)?")
        ? plain.replaceFirst("\\.0*$", "")
        : duration(value, TimeUnit.MILLISECONDS).map(Duration::toString).orElse(plain);
  }
}
