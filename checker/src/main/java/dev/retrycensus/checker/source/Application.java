package dev.retrycensus.checker.source;

import dev.retrycensus.checker.source.ConfigFile.Written;
import dev.retrycensus.checker.source.Configuration.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The config files that one process loads. */
public final class Application {
  private final List<ConfigFile> files;
  private final Imports imports;
  private final Framework framework;
  private final Profiles profiles;

  private final Map<String, String> assumed;

  Application(
      List<ConfigFile> files, Imports imports, Framework framework, Map<String, String> assumed) {
    this.files = files.stream().sorted(framework.weakestFirst(List.of())).toList();
    this.imports = imports;
    this.framework = framework;
    this.assumed = assumed;
    profiles = new Profiles(withImports().toList(), framework);
  }

  /**
   * The value under one profile. Profiles for production that might give another are added to
   * {@code others}.
   */
  public Optional<Entry> inForce(String key, String profile, Set<String> others) {
    return inForce(Key.bound(key), profile, others);
  }

  /** Whether a setting of one of its files is loaded under the profile. */
  public boolean isActive(String path, Setting setting, String profile) {
    return written(path, setting).anyMatch(one -> one.isActiveIn(profiles.activeUnder(profile)));
  }

  /** The profiles that a setting of one of its files asks for, be they for production or not. */
  public List<String> profilesOf(String path, Setting setting) {
    return written(path, setting).flatMap(one -> one.profiles().stream()).toList();
  }

  private Stream<Written> written(String path, Setting setting) {
    return files.stream()
        .filter(file -> file.path().equals(path))
        .map(file -> file.written(setting).onlyIn(file.profile()));
  }

  private Optional<Entry> inForce(Key key, String profile, Set<String> others) {
    Function<String, Optional<String>> values =
        name ->
            assumedFor(name)
                .or(
                    () ->
                        winner(Key.spelled(name), profile, others)
                            .map(written -> written.setting().value()));
    return winner(key, profile, others)
        .map(
            written ->
                new Entry(
                    written.setting().key(),
                    Placeholders.resolve(
                        assumedFor(key.name()).orElse(written.setting().value()), values),
                    written.path(),
                    written.setting().line(),
                    profile));
  }

  private Optional<String> assumedFor(String key) {
    return Optional.ofNullable(assumed.get(ConfigFile.relaxed(key)));
  }

  Stream<ConfigFile> withImports() {
    return files.stream()
        .flatMap(
            file ->
                Stream.concat(
                    Stream.of(file), imports.of(file).stream().map(Imports.Loaded::file)));
  }

  /** The names, in relaxed form, that follow this relaxed prefix in some key. */
  public Set<String> namesUnder(String prefix) {
    return withImports()
        .flatMap(file -> file.keysUnder(prefix))
        .map(key -> key.substring(prefix.length()).replaceFirst("\\..*", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The values in force, under any profile, of the keys that start with this relaxed prefix. */
  public List<Entry> under(String prefix) {
    Stream<String> unparsed =
        Stream.of(prefix)
            .filter(any -> lookup(Key.bound(prefix)).stream().anyMatch(Entry::isUnparsed));
    return Stream.concat(withImports().flatMap(file -> file.keysUnder(prefix)), unparsed)
        .distinct()
        .flatMap(key -> lookup(Key.bound(key)).stream())
        .toList();
  }

  List<Entry> lookup(Key key) {
    Set<String> others = new TreeSet<>();
    Optional<Entry> byDefault = inForce(key, "", others);
    List<Entry> entries = new ArrayList<>(byDefault.stream().toList());
    Set<String> done = new TreeSet<>(Set.of(""));
    // A profile's value may hold a placeholder that yet another profile sets.
    while (!done.containsAll(others)) {
      for (String profile : List.copyOf(others)) {
        if (done.add(profile)) {
          inForce(key, profile, others)
              .or(() -> byDefault.map(entry -> entry.unsetIn(profile)))
              .filter(entry -> !byDefault.map(Entry::value).equals(Optional.of(entry.value())))
              .ifPresent(entries::add);
        }
      }
    }
    entries.sort(Comparator.comparing(Entry::profile));
    return entries;
  }

  private Optional<Written> winner(Key key, String profile, Set<String> others) {
    List<String> active = profiles.activeUnder(profile);
    Written last = null;
    for (Written written : weakestFirst(key, active)) {
      written.profiles().stream().flatMap(profiles::inProduction).forEach(others::add);
      last = written.isActiveIn(active) ? written : last;
    }
    // What a profile gives that is active by default is gone once another takes its place.
    if (last != null && profile.isEmpty() && !last.conditions().isEmpty()) {
      withImports()
          .flatMap(ConfigFile::profiles)
          .flatMap(profiles::inProduction)
          .forEach(others::add);
    }
    return Optional.ofNullable(last);
  }

  /**
   * Spring puts a profile's variant of an imported file above all packaged files, or all outside
   * ones.
   */
  private List<Written> weakestFirst(Key key, List<String> active) {
    List<Written> all = new ArrayList<>();
    List<Written> variants = new ArrayList<>();
    boolean isOutside = false;
    for (ConfigFile file : files.stream().sorted(framework.weakestFirst(active)).toList()) {
      if (file.location().isOutside() != isOutside || framework != Framework.SPRING) {
        all.addAll(variants);
        variants.clear();
      }
      isOutside = file.location().isOutside();
      all.addAll(valuesFrom(file, key, false));
      variants.addAll(valuesFrom(file, key, true));
    }
    all.addAll(variants);
    return all;
  }

  /** What a document imports beats that document, and yields to the next. */
  private List<Written> valuesFrom(ConfigFile file, Key key, boolean inVariants) {
    boolean isRelaxed = key.isBound() || framework.relaxes(key.name());
    // A placeholder of Spring's does not see a list that is written item by item.
    boolean joinsItems = key.isBound() || framework != Framework.SPRING;
    List<Written> all =
        new ArrayList<>(inVariants ? List.of() : file.valuesOf(key.name(), isRelaxed, joinsItems));
    for (Imports.Loaded loaded :
        imports.of(file).stream().filter(one -> one.isForProfile() == inVariants).toList()) {
      loaded
          .file()
          .valuesOf(key.name(), isRelaxed, joinsItems)
          .forEach(one -> all.add(one.under(loaded.conditions(), loaded.document())));
    }
    all.sort(Comparator.comparing(Written::document));
    return all.stream().map(one -> one.onlyIn(file.profile())).toList();
  }
}
