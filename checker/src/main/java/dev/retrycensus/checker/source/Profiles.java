package dev.retrycensus.checker.source;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which profiles of an application are active together, and which of them production may run with.
 */
public final class Profiles {
  private static final Pattern FOR_DEVELOPMENT =
      Pattern.compile(
          "(?i)(dev|development|test|tests|testing)([-_].*)?|.*[-_](dev|tests?)"
              + "|local|localhost|e2e|junit|(unit|integration)tests?");
  private static final String GROUP = "spring.profiles.group.";

  private final Map<String, List<String>> groups = new TreeMap<>();
  private final List<String> included;
  private final List<String> activated;
  private final List<String> byDefault;

  Profiles(List<ConfigFile> weakestFirst, Framework framework) {
    for (ConfigFile file : weakestFirst) {
      file.namesUnder(GROUP).forEach(name -> groups.put(name, names(weakestFirst, GROUP + name)));
    }
    included = names(weakestFirst, "spring.profiles.include");
    List<String> active =
        names(
            weakestFirst,
            framework == Framework.QUARKUS ? "quarkus.profile" : "spring.profiles.active");
    List<String> fallback = names(weakestFirst, "spring.profiles.default");
    // Where there is a profile for production, a deployment puts it in the place of one for
    // development.
    boolean isReplaced =
        Stream.concat(active.stream(), fallback.stream()).anyMatch(Profiles::isForDevelopment)
            && weakestFirst.stream()
                .flatMap(ConfigFile::profiles)
                .anyMatch(one -> !isForDevelopment(one) && !expanded(active).contains(one));
    activated = active.stream().filter(one -> !isReplaced || !isForDevelopment(one)).toList();
    byDefault = fallback.isEmpty() || isReplaced ? List.of(framework.defaultProfile()) : fallback;
  }

  /** Whether the name is one such as {@code dev} or {@code test}. */
  public static boolean isForDevelopment(String name) {
    return !name.matches(".*[!|&].*") && FOR_DEVELOPMENT.matcher(name).matches();
  }

  /** The names that are active under a profile, the weakest first. */
  List<String> activeUnder(String profile) {
    List<String> names = new ArrayList<>(included);
    names.addAll(profile.isEmpty() ? activated : List.of(profile.split(",", -1)));
    return expanded(names.isEmpty() ? byDefault : names);
  }

  /** The profiles for production under which this one is active: its groups, or else itself. */
  Stream<String> inProduction(String profile) {
    List<String> names = List.of(profile.split(",", -1));
    if (names.stream().anyMatch(Profiles::isForDevelopment)) {
      return Stream.empty();
    }
    List<String> holding =
        groups.keySet().stream()
            .filter(
                group -> !isForDevelopment(group) && expanded(List.of(group)).containsAll(names))
            .toList();
    return holding.isEmpty() ? Stream.of(profile) : holding.stream();
  }

  private List<String> expanded(List<String> names) {
    Set<String> all = new LinkedHashSet<>();
    names.forEach(name -> expand(name, all));
    return List.copyOf(all);
  }

  private void expand(String name, Set<String> all) {
    if (all.add(name)) {
      groups.getOrDefault(name, List.of()).forEach(member -> expand(member, all));
    }
  }

  /** Only what is loaded under every profile can name profiles. */
  private static List<String> names(List<ConfigFile> weakestFirst, String key) {
    List<String> last = List.of();
    for (ConfigFile file : weakestFirst) {
      List<String> own =
          file.itemsOf(key).stream()
              .filter(item -> file.profile().isEmpty() && item.conditions().isEmpty())
              .map(item -> item.setting().value())
              .toList();
      last = own.isEmpty() ? last : own;
    }
    return last;
  }
}
