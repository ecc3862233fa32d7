package dev.retrycensus.checker.source;

import java.util.List;
import java.util.stream.Stream;

/**
 * An expression such as {@code prod & !eu, staging}. A profile is one name, several joined by
 * commas if they are active together, or empty for the default one.
 *
 * @param alternatives each is a list of names that must be active, or not if they start with "!"
 */
record ProfileCondition(List<List<String>> alternatives) {
  private static final int MOST_COMBINATIONS = 64;

  static ProfileCondition parse(String expression) {
    return new ProfileCondition(
        Stream.of(expression.replaceAll("[\\s()]", "").split("[,|]", -1))
            .map(alternative -> List.of(alternative.split("&", -1)))
            .toList());
  }

  boolean holdsIn(List<String> active) {
    return alternatives.stream()
        .anyMatch(
            names ->
                names.stream()
                    .allMatch(
                        name ->
                            name.startsWith("!")
                                ? !active.contains(name.substring(1))
                                : active.contains(name)));
  }

  /** The profiles that meet all the conditions, and those that one of them shuts out by name. */
  static List<String> profilesOf(List<ProfileCondition> conditions) {
    List<List<String>> ways = List.of(List.of());
    for (ProfileCondition condition : conditions) {
      ways =
          ways.stream()
              .flatMap(
                  way ->
                      condition.alternatives.stream()
                          .map(names -> Stream.concat(way.stream(), names.stream()).toList()))
              .limit(MOST_COMBINATIONS)
              .toList();
    }
    return ways.stream()
        .flatMap(way -> Stream.concat(Stream.of(required(way)), excluded(way)))
        .filter(profile -> !profile.isEmpty() && !profile.equals("default"))
        .distinct()
        .toList();
  }

  private static String required(List<String> names) {
    return String.join(
        ",", names.stream().filter(name -> !name.startsWith("!")).distinct().sorted().toList());
  }

  private static Stream<String> excluded(List<String> names) {
    return names.stream().filter(name -> name.startsWith("!")).map(name -> name.substring(1));
  }
}
