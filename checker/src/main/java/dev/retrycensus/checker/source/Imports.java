package dev.retrycensus.checker.source;

import dev.retrycensus.checker.source.ConfigFile.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Follows {@code spring.config.import} and its kin to the files of the tree that they name. */
final class Imports {
  private static final List<String> KEYS =
      List.of("spring.config.import", "quarkus.config.locations", "smallrye.config.locations");

  /** A file, with the conditions and the document of the setting that loads it. */
  record Loaded(
      ConfigFile file, List<ProfileCondition> conditions, int document, boolean isForProfile) {}

  private final List<ConfigFile> files;
  private final Map<ConfigFile, List<Loaded>> known = new ConcurrentHashMap<>();

  Imports(List<ConfigFile> files) {
    this.files = files;
  }

  /** All that the file imports, at any depth, the weakest first. Each file is loaded once. */
  List<Loaded> of(ConfigFile file) {
    return known.computeIfAbsent(
        file,
        key -> {
          List<Loaded> found = new ArrayList<>();
          follow(new Loaded(file, List.of(), -1, false), found);
          return found.stream().filter(one -> !one.file().equals(file)).toList();
        });
  }

  private void follow(Loaded from, List<Loaded> found) {
    if (found.stream()
        .anyMatch(
            one ->
                one.file().equals(from.file())
                    && from.conditions().containsAll(one.conditions()))) {
      return;
    }
    found.add(from);
    List<Loaded> plain = new ArrayList<>();
    List<Loaded> variants = new ArrayList<>();
    for (Written item : KEYS.stream().flatMap(key -> from.file().itemsOf(key).stream()).toList()) {
      Written place =
          item.under(from.conditions(), from.document() < 0 ? item.document() : from.document());
      for (ConfigFile file : named(item.setting().value(), from.file())) {
        plain.add(new Loaded(file, place.conditions(), place.document(), from.isForProfile()));
        files.stream()
            .filter(
                other ->
                    !other.profile().isEmpty()
                        && other.path().equals(variantOf(file, other.profile())))
            .forEach(
                other ->
                    variants.add(
                        new Loaded(
                            other,
                            place.onlyIn(other.profile()).conditions(),
                            place.document(),
                            true)));
      }
    }
    Stream.concat(plain.stream(), variants.stream()).forEach(one -> follow(one, found));
  }

  private static String variantOf(ConfigFile file, String profile) {
    int dot = file.path().lastIndexOf('.');
    return file.path().substring(0, dot) + "-" + profile + file.path().substring(dot);
  }

  /** None for a location of the deployment's, such as a config server. */
  private List<ConfigFile> named(String location, ConfigFile importer) {
    String plain = location.replaceFirst("^optional:", "");
    String name = plain.replaceFirst("^(classpath\\*?:/?|file:)", "");
    if (name.endsWith("/")) {
      return Stream.of("yaml", "yml", "properties")
          .flatMap(type -> named(plain + "application." + type, importer).stream())
          .toList();
    }
    String folder = importer.path().substring(0, importer.path().lastIndexOf('/') + 1);
    List<ConfigFile> beside =
        plain.equals(name) ? Resources.at(folder + name, files, ConfigFile::path) : List.of();
    return !beside.isEmpty()
        ? beside
        : plain.startsWith("file:")
            ? Resources.at(importer.module() + "/" + name, files, ConfigFile::path)
            : Resources.named(name, importer.path(), files, ConfigFile::path);
  }
}
