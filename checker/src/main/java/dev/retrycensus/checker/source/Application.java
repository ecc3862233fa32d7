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

/** The config files that one process loads. */
public final class Application {
  private final List<ConfigFile> weakestFirst;
  private final Map<String, String> assumed;

  Application(List<ConfigFile> weakestFirst, Map<String, String> assumed) {
    this.assumed = assumed;
    this.weakestFirst = weakestFirst;
  }

  /** The value under one profile. Profiles that might give another are added to {@code others}. */
  public Optional<Entry> inForce(String key, String profile, Set<String> others) {
    Function<String, Optional<String>> values =
        name ->
            Optional.ofNullable(assumed.get(ConfigFile.relaxed(name)))
                .or(() -> winner(name, profile, others).map(written -> written.setting().value()));
    return winner(key, profile, others)
        .map(
            written ->
                new Entry(
                    written.setting().key(),
                    Placeholders.resolve(values.apply(key).orElseThrow(), values),
                    written.path(),
                    written.setting().line(),
                    profile));
  }

  /** The names, in relaxed form, that follow this relaxed prefix in some key. */
  public Set<String> namesUnder(String prefix) {
    return weakestFirst.stream()
        .flatMap(file -> file.keysUnder(prefix))
        .map(key -> key.substring(prefix.length()).replaceFirst("\\..*", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The values in force, under any profile, of the keys that start with this relaxed prefix. */
  public List<Entry> under(String prefix) {
    return weakestFirst.stream()
        .flatMap(file -> file.keysUnder(prefix))
        .distinct()
        .flatMap(key -> lookup(key).stream())
        .toList();
  }

  List<Entry> lookup(String key) {
    Set<String> profiles = new TreeSet<>();
    Optional<Entry> byDefault = inForce(key, "", profiles);
    List<Entry> entries = new ArrayList<>(byDefault.stream().toList());
    Set<String> done = new TreeSet<>(Set.of(""));
    // A profile's value may hold a placeholder that yet another profile sets.
    while (!done.containsAll(profiles)) {
      for (String profile : List.copyOf(profiles)) {
        if (done.add(profile)) {
          inForce(key, profile, profiles)
              .filter(entry -> !byDefault.map(Entry::value).equals(Optional.of(entry.value())))
              .ifPresent(entries::add);
        }
      }
    }
    entries.sort(Comparator.comparing(Entry::profile));
    return entries;
  }

  private Optional<Written> winner(String key, String profile, Set<String> others) {
    Written last = null;
    for (ConfigFile file : weakestFirst) {
      for (Written written : file.valuesOf(key)) {
        others.addAll(written.profiles());
        last = written.isActiveIn(profile) ? written : last;
      }
    }
    return Optional.ofNullable(last);
  }
}
