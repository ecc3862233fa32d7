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
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a tree's production config files give to keys, resolved as the module's framework
 * does. It reads nothing until it is asked, and may be shared between threads.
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
    private static final String UNSET = "(not set)";
    private static final String UNPARSED = " in a file that cannot be parsed, with digest ";

    /** What stands for the value. It changes with the file's text, so the gate holds that. */
    static String unparsed(String key, SourceText file) {
      return "${"
          + key
          + "}"
          + UNPARSED
          + Digest.of(file.toString().replace("\r", "")).substring(0, 12);
    }

    Entry unsetIn(String other) {
      return new Entry(key, UNSET, path, line, other);
    }

    /** False for a profile that does not load the value which the default profile has. */
    public boolean isSet() {
      return !value.equals(UNSET);
    }

    public boolean isResolved() {
      return !value.contains("${");
    }

    /** Whether it may come from a file that cannot be parsed. */
    public boolean isUnparsed() {
      return value.contains(UNPARSED);
    }
  }

  private record Files(List<ConfigFile> all, Imports imports) {}

  private final Map<List<Object>, List<Entry>> lookups = new ConcurrentHashMap<>();
  private final Map<List<Object>, Application> applications = new ConcurrentHashMap<>();
  private final Map<String, Framework> frameworks = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Files> files;
  private final AtomicReference<@Nullable List<XmlBean>> xmlBeans;
  private final BuildFiles build;
  private final HoconFiles hocon;
  private final SourceTree tree;
  private final Map<String, String> assumed;

  private Configuration(
      SourceTree tree, Map<String, String> assumed, @Nullable Configuration original) {
    this.assumed = assumed;
    this.tree = tree;
    files = original == null ? new AtomicReference<>() : original.files;
    xmlBeans = original == null ? new AtomicReference<>() : original.xmlBeans;
    build = original == null ? new BuildFiles(tree) : original.build;
    hocon = original == null ? new HoconFiles(tree) : original.hocon;
  }

  public static Configuration of(SourceTree tree) {
    return new Configuration(tree, Map.of(), null);
  }

  /** The same files, with these values in place of theirs for keys and placeholders. */
  public Configuration assuming(Map<String, String> values) {
    Map<String, String> byRelaxedKey = new TreeMap<>();
    values.forEach((key, value) -> byRelaxedKey.put(relaxed(key), value));
    return values.isEmpty() ? this : new Configuration(tree, byRelaxedKey, this);
  }

  /** A duration as Spring reads it: {@code 5s}, {@code PT5S}, or {@code 5000} of the bare unit. */
  public static Optional<Duration> duration(String text, TimeUnit bareUnit) {
    return Durations.parse(text, bareUnit);
  }

  /** A key as relaxed binding compares it. */
  public static String relaxed(String key) {
    return ConfigFile.relaxed(key);
  }

  /** Whose rules hold for the module of this file. */
  public Framework frameworkOf(String path) {
    return frameworks.computeIfAbsent(path, key -> Framework.of(build, path));
  }

  public List<XmlBean> xmlBeans() {
    synchronized (xmlBeans) {
      List<XmlBean> known = xmlBeans.get();
      if (known == null) {
        known = XmlBean.in(tree);
        xmlBeans.set(known);
      }
      return known;
    }
  }

  public HoconFiles hocon() {
    return hocon;
  }

  /** As {@link #lookup(Key, String, Framework)}, for a key that code spells out. */
  public List<Entry> lookup(String key, String nearPath) {
    return lookup(Key.spelled(key), nearPath, frameworkOf(nearPath));
  }

  /**
   * The key's value for the default profile, and for each profile for production that differs. The
   * module of {@code nearPath} wins. If it does not set the key, each other application that does
   * is listed.
   */
  public List<Entry> lookup(Key key, String nearPath, Framework framework) {
    return lookups.computeIfAbsent(
        List.of(key, nearPath, framework), any -> search(key, nearPath, framework));
  }

  /**
   * The names that follow the prefix in some key, as they are written: those of a map, or the
   * indexes of a list.
   */
  public List<String> namesUnder(String prefix, String nearPath) {
    return nearestFirst(nearPath).stream()
        .map(near -> near.get().flatMap(file -> file.namesUnder(prefix + ".")).distinct().toList())
        .filter(names -> !names.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** A file that cannot be parsed, and may have keys below this prefix. */
  public Optional<Entry> unparsedUnder(String prefix, String nearPath) {
    return lookup(Key.bound(prefix), nearPath, frameworkOf(nearPath)).stream()
        .filter(Entry::isUnparsed)
        .findFirst();
  }

  /** The values, in any application, of the keys that end in this text. */
  public List<Entry> endingIn(String tail) {
    return files().all().stream()
        .flatMap(file -> file.keysEndingIn(tail).flatMap(key -> lookup(key, file.path()).stream()))
        .distinct()
        .toList();
  }

  /**
   * The paths of the .properties files that code may mean by this name, of a resource or a file.
   */
  public List<String> propertiesNamed(String name, String nearPath) {
    return Resources.named(name, nearPath, files().all(), ConfigFile::path).stream()
        .map(ConfigFile::path)
        .filter(path -> Language.of(path) == Language.PROPERTIES)
        .toList();
  }

  private List<Entry> search(Key key, String nearPath, Framework framework) {
    List<Entry> entries = applicationOf(nearPath, framework).lookup(key);
    for (Supplier<Stream<ConfigFile>> near : nearestFirst(nearPath)) {
      if (entries.isEmpty()) {
        entries =
            near.get()
                .filter(file -> !file.valuesOf(key.name(), true, true).isEmpty())
                // What does not parse and is no resource is a template, such as one of a Helm
                // chart.
                .filter(
                    file ->
                        file.isWellFormed()
                            || file.isLoadedByName()
                            || file.path().contains("/resources/"))
                .map(file -> applicationOf(file.path(), framework))
                .distinct()
                .flatMap(application -> application.lookup(key).stream())
                .distinct()
                .toList();
      }
    }
    return entries;
  }

  private List<Supplier<Stream<ConfigFile>>> nearestFirst(String nearPath) {
    String module = ConfigFile.moduleOf(nearPath);
    List<ConfigFile> all = files().all();
    return List.of(
        () -> applicationOf(nearPath).withImports(),
        () -> all.stream().filter(file -> file.module().equals(module)),
        () -> all.stream().filter(ConfigFile::isLoadedByName),
        all::stream);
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
                  .filter(Entry::isSet)
                  .map(Entry::value)
                  .distinct()
                  .toList();
          return values.size() > 1 ? Optional.of("${" + key + "}") : values.stream().findFirst();
        });
  }

  /** The files that are loaded together with this one, or for this source file's module. */
  public Application applicationOf(String path) {
    return applicationOf(path, frameworkOf(path));
  }

  private Application applicationOf(String path, Framework framework) {
    String module = ConfigFile.moduleOf(path);
    String family = file(path).map(ConfigFile::family).orElse(ConfigFile.LOADED_BY_NAME);
    return applications.computeIfAbsent(
        List.of(module, family, framework),
        any ->
            new Application(
                files().all().stream()
                    .filter(file -> file.module().equals(module))
                    .filter(file -> file.isLoadedByName() || file.family().equals(family))
                    .toList(),
                files().imports(),
                framework,
                assumed));
  }

  /** The settings of one config file, as they are written. */
  public List<Setting> settingsOf(String path) {
    return file(path).map(ConfigFile::settings).orElse(List.of());
  }

  private Optional<ConfigFile> file(String path) {
    return files().all().stream().filter(file -> file.path().equals(path)).findFirst();
  }

  private Files files() {
    synchronized (files) {
      Files known = files.get();
      if (known == null) {
        List<ConfigFile> all =
            tree.files().stream()
                .filter(file -> file.role() == Role.PRODUCTION && file.language().isConfig())
                .map(file -> new ConfigFile(file, tree))
                .toList();
        known = new Files(all, new Imports(all));
        files.set(known);
      }
      return known;
    }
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
