package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Internal: those of an entry's {@code assumes} that supply what the tree lacks. One that would
 * only take the place of the tree's own value counts for nothing, so that it cannot hide a change.
 *
 * @param behaviour what the site does with them
 */
public record AssumedValues(Map<String, String> used, Behaviour behaviour) {
  private static final Pattern ASKED_FOR = Pattern.compile("--assume (.+?)=VALUE");

  public static AssumedValues of(Map<String, String> given, Site site, Survey survey) {
    Map<String, String> used = new TreeMap<>(given);
    Behaviour with = behaviour(used, site, survey);
    for (String name : given.keySet()) {
      Map<String, String> others = new TreeMap<>(used);
      others.remove(name);
      Behaviour without = behaviour(others, site, survey);
      if (without != null && (with == null || !supplies(name, with, without))) {
        used = others;
        with = without;
      }
    }
    return with == null
        ? new AssumedValues(Map.of(), survey.behaviour(site))
        : new AssumedValues(used, with);
  }

  /** The names whose values the figures are seen to lack. */
  public static List<String> lackedBy(Behaviour behaviour) {
    return behaviour.schedule().stream()
        .flatMap(schedule -> schedule.lacks().stream())
        .flatMap(lack -> ASKED_FOR.matcher(lack).results())
        .map(match -> match.group(1))
        .distinct()
        .toList();
  }

  private static boolean supplies(String name, Behaviour with, Behaviour without) {
    return lackedBy(without).contains(name) || unknowns(with) < unknowns(without);
  }

  private static long unknowns(Behaviour behaviour) {
    return behaviour.schedule().stream()
        .flatMap(schedule -> schedule.figures().stream())
        .filter(Figure::isUnknown)
        .count();
  }

  /** Null if a value is malformed, or the code has no use for it any more. */
  private static @Nullable Behaviour behaviour(
      Map<String, String> values, Site site, Survey survey) {
    try {
      return values.isEmpty() ? survey.behaviour(site) : survey.facts(site, values).behaviour();
    } catch (NoVerdictException refused) {
      return null;
    }
  }
}
