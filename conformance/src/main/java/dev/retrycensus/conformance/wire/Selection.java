package dev.retrycensus.conformance.wire;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks scenarios by name. */
final class Selection {
  private Selection() {}

  /** No pattern picks all. A date form brings the preferred one along, which decides its level. */
  static List<Scenario> of(List<String> patterns, Settings settings) {
    List<Scenario> all = Scenarios.all(settings);
    if (patterns.isEmpty()) {
      return all;
    }
    Set<String> picked = new HashSet<>();
    for (String pattern : patterns) {
      String regex = Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
      List<Scenario> matches =
          all.stream().filter(scenario -> scenario.name().matches(regex)).toList();
      if (matches.isEmpty()) {
        throw new IllegalArgumentException(
            "no "
                + settings.method()
                + " scenario matches \""
                + Text.quote(pattern)
                + "\"; there are "
                + all.stream().map(Scenario::name).collect(joining(", ")));
      }
      for (Scenario match : matches) {
        picked.add(match.name());
        if (match.is(Scenario.Trait.OBSOLETE_DATE)) {
          picked.add(Scenarios.PREFERRED_DATE);
        }
      }
    }
    return all.stream().filter(scenario -> picked.contains(scenario.name())).toList();
  }
}
