package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One config file: whom it belongs to, which profiles load it, and its values by relaxed key. */
final class ConfigFile {
  /** The family of the files that a framework loads without being told to. */
  static final String LOADED_BY_NAME = "";

  private static final Set<String> WELL_KNOWN =
      Set.of("application", "bootstrap", "microprofile-config");
  private static final Pattern ACTIVATION =
      Pattern.compile(
          "spring\\.(config\\.activate\\.on(profile|cloudplatform)|profiles)(\\.\\d+)?");
  private static final Pattern QUARKUS_PROFILE = Pattern.compile("%([^.]*)\\.(.*)");
  private static final Pattern IN_CONFIG_FOLDER = Pattern.compile("(.*)/config(?:/([^/]+))?");
  private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^a-z0-9]+");

  /** Where a file stands in its module, in Spring Boot's order. */
  enum Location {
    /** In a folder that only a deployment's options or scripts would load from. */
    ELSEWHERE,
    PACKAGED,
    PACKAGED_IN_CONFIG,
    OUTSIDE,
    OUTSIDE_IN_CONFIG;

    boolean isOutside() {
      return compareTo(OUTSIDE) >= 0;
    }
  }

  /**
   * A setting with the conditions, all of which a profile has to meet for it to be loaded.
   *
   * @param document that of the setting, or of the one that imports its file
   */
  record Written(Setting setting, String path, List<ProfileCondition> conditions, int document) {
    boolean isActiveIn(List<String> active) {
      return conditions.stream().allMatch(condition -> condition.holdsIn(active));
    }

    List<String> profiles() {
      return ProfileCondition.profilesOf(conditions);
    }

    /** As it is loaded under one more condition, if that is not empty. */
    Written onlyIn(String profile) {
      return profile.isEmpty() ? this : under(List.of(ProfileCondition.parse(profile)), document);
    }

    Written under(List<ProfileCondition> more, int newDocument) {
      return new Written(
          setting, path, Stream.concat(conditions.stream(), more.stream()).toList(), newDocument);
    }
  }

  private record Contents(
      Reading reading, Map<Integer, String> activations, Map<String, List<Setting>> byKey) {}

  private final SourceFile file;
  private final String module;
  private final String base;
  private final String profile;
  private final Location location;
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
    Matcher variant = IN_CONFIG_FOLDER.matcher("/" + folder.replaceFirst("/$", ""));
    // Spring loads all folders below `config`, but teams mean them as alternatives.
    boolean isVariant =
        locationOf(file.path()).isOutside() && variant.matches() && variant.group(2) != null;
    profile = dash >= 0 ? name.substring(dash + 1) : isVariant ? variant.group(2) : "";
    location = locationOf(file.path());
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
    Matcher config = IN_CONFIG_FOLDER.matcher(folder);
    return src < 0 && config.matches() ? config.group(1) : folder;
  }

  private static Location locationOf(String path) {
    String folder = ("/" + path).substring(moduleOf(path).length(), path.lastIndexOf('/') + 1);
    return switch (folder) {
      case "" -> Location.OUTSIDE;
      case "/src/main/resources", "/src/main/resources/META-INF" -> Location.PACKAGED;
      case "/src/main/resources/config" -> Location.PACKAGED_IN_CONFIG;
      default -> folder.startsWith("/config") ? Location.OUTSIDE_IN_CONFIG : Location.ELSEWHERE;
    };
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

  String base() {
    return base;
  }

  /** The one that its name ends in; else empty. */
  String profile() {
    return profile;
  }

  Location location() {
    return location;
  }

  /** Those that its name, its documents and its keys ask for. */
  Stream<String> profiles() {
    return profile.isEmpty()
        ? settings().stream().flatMap(setting -> written(setting).profiles().stream()).distinct()
        : Stream.of(profile);
  }

  boolean isWellFormed() {
    return contents().reading() instanceof Reading.WellFormed;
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
    return contents().reading().settings();
  }

  /**
   * Each value that the file gives the key, the weakest first. A file that cannot be parsed, and
   * has the key's words, gives one that is not resolved.
   */
  List<Written> valuesOf(String key, boolean isRelaxed, boolean joinsItems) {
    String relaxed = relaxed(key);
    if (!mayHold(relaxed)) {
      return List.of();
    }
    if (!isWellFormed()) {
      return List.of(
          written(new Setting(key, Configuration.Entry.unparsed(key, file.read()), 1, 1, 0)));
    }
    return Stream.concat(
            joinsItems ? joined(relaxed) : Stream.empty(),
            contents().byKey().getOrDefault(relaxed, List.of()).stream())
        .filter(setting -> isRelaxed || withoutProfile(setting).equals(key))
        .map(this::written)
        .toList();
  }

  /**
   * A list is replaced as a whole, so the items that one document gives it are one value, with
   * commas.
   */
  private Stream<Setting> joined(String relaxed) {
    Map<String, List<Setting>> byKey = contents().byKey();
    return byKey.getOrDefault(relaxed + ".0", List.of()).stream()
        .map(
            first -> {
              String name = first.key().replaceFirst("\\W0]?$", "");
              String items =
                  IntStream.iterate(0, i -> i + 1)
                      .mapToObj(
                          i ->
                              byKey.getOrDefault(relaxed + "." + i, List.of()).stream()
                                  .filter(
                                      item ->
                                          item.document() == first.document()
                                              && item.key().startsWith(name))
                                  .findFirst())
                      .takeWhile(Optional::isPresent)
                      .map(item -> item.orElseThrow().value())
                      .collect(Collectors.joining(","));
              return new Setting(name, items, first.line(), first.column(), first.document());
            });
  }

  /**
   * The items of a list, be they indexed or joined by commas, with the defaults of their
   * placeholders.
   */
  List<Written> itemsOf(String key) {
    String relaxed = relaxed(key);
    Pattern item = Pattern.compile(Pattern.quote(relaxed) + "(\\.\\d+)?");
    return settingsUnder(relaxed)
        .filter(setting -> item.matcher(relaxed(withoutProfile(setting))).matches())
        .flatMap(
            setting ->
                Stream.of(
                        Placeholders.resolve(setting.value(), any -> Optional.empty())
                            .split(",", -1))
                    .filter(text -> !text.isBlank())
                    .map(
                        text ->
                            new Setting(
                                setting.key(),
                                text.strip(),
                                setting.line(),
                                setting.column(),
                                setting.document())))
        .map(this::written)
        .toList();
  }

  /** The names that follow this prefix in some key, as they are written. */
  Stream<String> namesUnder(String prefix) {
    String relaxed = relaxed(prefix);
    int depth = parts(relaxed).size();
    return settingsUnder(relaxed)
        .map(setting -> parts(withoutProfile(setting)))
        .filter(parts -> parts.size() > depth)
        .map(parts -> parts.get(depth))
        .distinct();
  }

  /** The keys that end in this text, as they are written. */
  Stream<String> keysEndingIn(String tail) {
    return mayHold(relaxed(tail))
        ? settings().stream().map(ConfigFile::withoutProfile).filter(key -> key.endsWith(tail))
        : Stream.empty();
  }

  private Stream<Setting> settingsUnder(String relaxedPrefix) {
    return keysUnder(relaxedPrefix)
        .flatMap(key -> contents().byKey().getOrDefault(key, List.of()).stream());
  }

  private static List<String> parts(String key) {
    return Stream.of(key.split("[.\\[\\]]", -1)).filter(part -> !part.isEmpty()).toList();
  }

  private static String withoutProfile(Setting setting) {
    Matcher quarkus = QUARKUS_PROFILE.matcher(setting.key());
    return quarkus.matches() ? quarkus.group(2) : setting.key();
  }

  Stream<String> keysUnder(String relaxedPrefix) {
    return mayHold(relaxedPrefix)
        ? contents().byKey().keySet().stream().filter(key -> key.startsWith(relaxedPrefix))
        : Stream.empty();
  }

  /**
   * The profile in the file's name is not among its conditions, since an import may name the file.
   */
  Written written(Setting setting) {
    Matcher quarkus = QUARKUS_PROFILE.matcher(setting.key());
    List<ProfileCondition> conditions =
        Stream.of(
                contents().activations().getOrDefault(setting.document(), ""),
                quarkus.matches() ? quarkus.group(1) : "")
            .filter(expression -> !expression.isEmpty())
            .map(ProfileCondition::parse)
            .toList();
    return new Written(setting, path(), conditions, setting.document());
  }

  synchronized boolean mayHold(String relaxedKey) {
    if (contents != null && isWellFormed()) {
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
      Reading reading = Settings.read(path(), file.read());
      List<Setting> weakestFirst = new ArrayList<>(reading.settings());
      weakestFirst.sort(
          Comparator.comparing((Setting setting) -> setting.key().startsWith("%"))
              .thenComparing(setting -> !setting.key().matches("%[^.]*,.*"))
              .thenComparing(Setting::document)
              // Of two spellings in one document, Spring looks for kebab case first.
              .thenComparing(
                  setting ->
                      setting.key().chars().noneMatch(c -> c == '_' || Character.isUpperCase(c))));
      Map<Integer, String> activations = new HashMap<>();
      Map<String, List<Setting>> byKey = new LinkedHashMap<>();
      for (Setting setting : weakestFirst) {
        String key = relaxed(withoutProfile(setting));
        byKey.computeIfAbsent(key, unseen -> new ArrayList<>()).add(setting);
        if (ACTIVATION.matcher(key).matches()) {
          activations.merge(setting.document(), setting.value(), (a, b) -> a + "," + b);
        }
      }
      contents = new Contents(reading, activations, byKey);
      lettersAndDigits = null;
    }
    return contents;
  }
}
