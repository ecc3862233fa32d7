package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One config file: whom it belongs to, which profiles load it, and its values by relaxed key. */
final class ConfigFile {
  /** The family of the files that a framework loads without being told to. */
  static final String LOADED_BY_NAME = "";

  /** Spring Boot's order. A file that has to be named is the one asked about, so it comes last. */
  static final Comparator<ConfigFile> WEAKEST_FIRST =
      Comparator.comparing((ConfigFile file) -> !file.isLoadedByName())
          .thenComparing(file -> file.base.equals("application"))
          .thenComparing(file -> !file.profile.isEmpty())
          .thenComparing(file -> ("/" + file.path()).contains("/config/"))
          .thenComparing(file -> file.file.language() == Language.PROPERTIES)
          .thenComparing(ConfigFile::path);

  private static final Set<String> WELL_KNOWN =
      Set.of("application", "bootstrap", "microprofile-config");
  private static final Pattern ACTIVATION =
      Pattern.compile("spring\\.(config\\.activate\\.onprofile|profiles)(\\.\\d+)?");
  private static final Pattern QUARKUS_PROFILE = Pattern.compile("%([^.]*)\\.(.*)");
  private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^a-z0-9]+");

  /** A setting with the conditions, all of which a profile has to meet for it to be loaded. */
  record Written(Setting setting, String path, List<ProfileCondition> conditions) {
    boolean isActiveIn(String profile) {
      return conditions.stream().allMatch(condition -> condition.holdsIn(profile));
    }

    List<String> profiles() {
      return ProfileCondition.profilesOf(conditions);
    }
  }

  private record Contents(
      List<Setting> settings, Map<Integer, String> activations, Map<String, List<Setting>> byKey) {}

  private final SourceFile file;
  private final String module;
  private final String base;
  private final String profile;
  private @Nullable String lettersAndDigits;
  private @Nullable Contents contents;

  ConfigFile(SourceFile file, SourceTree tree) {
    this.file = file;
    module = moduleOf(file.path());
    String folder = file.path().substring(0, file.path().lastIndexOf('/') + 1);
    String name = file.path().substring(folder.length(), file.path().lastIndexOf('.'));
    int dash = name.indexOf('-');
    while (dash >= 0 && !isBase(folder, name.substring(0, dash), tree)) {
      dash = name.indexOf('-', dash + 1);
    }
    base = dash < 0 ? name : name.substring(0, dash);
    profile = dash < 0 ? "" : name.substring(dash + 1);
  }

  private static boolean isBase(String folder, String name, SourceTree tree) {
    return WELL_KNOWN.contains(name)
        || Stream.of(".properties", ".yml", ".yaml")
            .anyMatch(extension -> tree.find(folder + name + extension).isPresent());
  }

  /** What stands before {@code src}; outside a source set, the folder. */
  static String moduleOf(String path) {
    String rooted = "/" + path;
    int src =
        rooted.contains("/src/main/") ? rooted.indexOf("/src/main/") : rooted.indexOf("/src/");
    String folder = rooted.substring(0, src >= 0 ? src : rooted.lastIndexOf('/'));
    return src < 0 && folder.endsWith("/config")
        ? folder.substring(0, folder.lastIndexOf('/'))
        : folder;
  }

  static String relaxed(String key) {
    StringBuilder plain = new StringBuilder(key.length());
    for (int i = 0; i < key.length(); i++) {
      char c = key.charAt(i);
      if (c == '[') {
        plain.append(i == 0 || key.charAt(i - 1) == '.' ? "" : ".");
      } else if (c != '-' && c != '_' && c != ']') {
        plain.append(c);
      }
    }
    return plain.toString().toLowerCase(Locale.ROOT);
  }

  String path() {
    return file.path();
  }

  String module() {
    return module;
  }

  boolean isLoadedByName() {
    return WELL_KNOWN.contains(base);
  }

  /** What a file shares with its variants for profiles. */
  String family() {
    return isLoadedByName()
        ? LOADED_BY_NAME
        : path().substring(0, path().lastIndexOf('/') + 1) + base;
  }

  List<Setting> settings() {
    return contents().settings();
  }

  /** Each value that the file gives the key, the weakest first. */
  List<Written> valuesOf(String key) {
    String relaxed = relaxed(key);
    if (!mayHold(relaxed)) {
      return List.of();
    }
    return contents().byKey().getOrDefault(relaxed, List.of()).stream().map(this::written).toList();
  }

  Stream<String> keysUnder(String relaxedPrefix) {
    return mayHold(relaxedPrefix)
        ? contents().byKey().keySet().stream().filter(key -> key.startsWith(relaxedPrefix))
        : Stream.empty();
  }

  Written written(Setting setting) {
    Matcher quarkus = QUARKUS_PROFILE.matcher(setting.key());
    List<ProfileCondition> conditions =
        Stream.of(
                profile,
                contents().activations().getOrDefault(setting.document(), ""),
                quarkus.matches() ? quarkus.group(1) : "")
            .filter(expression -> !expression.isEmpty())
            .map(ProfileCondition::parse)
            .toList();
    return new Written(setting, path(), conditions);
  }

  private synchronized boolean mayHold(String relaxedKey) {
    if (contents != null) {
      return true;
    }
    if (lettersAndDigits == null) {
      lettersAndDigits = file.read().lowerCaseLettersAndDigits();
    }
    String text = lettersAndDigits;
    // The number of a list's item is not written in YAML.
    return NOT_ALPHANUMERIC
        .splitAsStream(relaxedKey)
        .allMatch(part -> part.chars().allMatch(Character::isDigit) || text.contains(part));
  }

  private synchronized Contents contents() {
    if (contents == null) {
      List<Setting> settings = Settings.read(path(), file.read()).settings();
      List<Setting> weakestFirst = new ArrayList<>(settings);
      weakestFirst.sort(
          Comparator.comparing((Setting setting) -> setting.key().startsWith("%"))
              .thenComparing(Setting::document));
      Map<Integer, String> activations = new HashMap<>();
      Map<String, List<Setting>> byKey = new HashMap<>();
      for (Setting setting : weakestFirst) {
        Matcher quarkus = QUARKUS_PROFILE.matcher(setting.key());
        String key = relaxed(quarkus.matches() ? quarkus.group(2) : setting.key());
        byKey.computeIfAbsent(key, unseen -> new ArrayList<>()).add(setting);
        if (ACTIVATION.matcher(key).matches()) {
          activations.merge(setting.document(), setting.value(), (a, b) -> a + "," + b);
        }
      }
      contents = new Contents(settings, activations, byKey);
      lettersAndDigits = null;
    }
    return contents;
  }
}
