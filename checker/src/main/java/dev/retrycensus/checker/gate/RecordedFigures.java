package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Reviewed;
import dev.retrycensus.registry.Waiver;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Internal: what a site does, as the registry records it and as a finding words it. */
public final class RecordedFigures {
  private static final String BEFORE_AND_NOW = "%s: %s before, %s now";
  private static final String ARROW = "%s %s -> %s";
  private static final List<String> KEYS =
      List.of(
          "firstWaitMs",
          "longestWaitMs",
          "attempts",
          "totalWaitMs",
          "jitter",
          Layering.CALLS,
          Layering.ATTEMPT_TIMEOUT,
          Layering.DEADLINE);
  private static final List<String> NAMES =
      List.of(
          "first wait",
          "longest wait",
          "attempts",
          "total wait",
          "jitter",
          "calls",
          "timeout of an attempt",
          "deadline");

  /** The positions among the keys, in the order in which a finding gives them. */
  private static final List<Integer> ORDER = List.of(2, 5, 1, 3, 0, 4, 6, 7);

  private RecordedFigures() {}

  /** Those that are known. */
  static Map<String, String> figures(Behaviour behaviour) {
    Map<String, String> figures = new LinkedHashMap<>();
    behaviour
        .schedule()
        .ifPresent(
            schedule -> {
              for (int i = 0; i < schedule.figures().size(); i++) {
                figures.put(KEYS.get(i), schedule.figures().get(i).plain());
              }
              figures.put("jitter", Objects.toString(schedule.jitter(), ""));
            });
    figures.putAll(behaviour.layering().held());
    figures.values().removeIf(String::isEmpty);
    return figures;
  }

  /** Those that are known, as {@code attempts: 5, longest wait: 3.2 s}. */
  public static String inWords(Behaviour behaviour) {
    Map<String, String> figures = figures(behaviour);
    return ORDER.stream()
        .filter(i -> figures.containsKey(KEYS.get(i)))
        .map(i -> NAMES.get(i) + ": " + words(KEYS.get(i), figures.get(KEYS.get(i))))
        .collect(Collectors.joining(", "));
  }

  static Map<String, String> advice(Behaviour behaviour) {
    Map<String, String> advice = new LinkedHashMap<>();
    for (Advice.Row row : behaviour.advice().map(Advice::rows).orElse(List.of())) {
      Double wait = row.outcome() == Advice.Outcome.WAITS ? row.waitMs() : null;
      if (row.outcome() != Advice.Outcome.UNKNOWN) {
        advice.put(
            row.probe().label(), wait == null ? row.outcome().label() : Figure.of(wait).plain());
      }
    }
    return advice;
  }

  static List<String> cautions(Behaviour behaviour) {
    return behaviour.cautions().stream().map(caution -> caution.kind().label()).distinct().toList();
  }

  static boolean areSame(Behaviour one, Behaviour other) {
    return figures(one).equals(figures(other))
        && advice(one).equals(advice(other))
        && cautions(one).equals(cautions(other));
  }

  /** Each as {@code attempts: 6 before, no limit seen now}. */
  public static List<String> differences(Reviewed before, Behaviour now) {
    return differences(before, now, BEFORE_AND_NOW);
  }

  /** Each as {@code attempts 6 -> 10}. */
  static List<String> arrows(Reviewed before, Behaviour now) {
    return differences(before, now, ARROW);
  }

  private static List<String> differences(Reviewed before, Behaviour now, String wording) {
    List<String> lines = new ArrayList<>();
    Map<String, String> figures = figures(now);
    for (int i : ORDER) {
      compare(wording, NAMES.get(i), KEYS.get(i), before.figures(), figures).ifPresent(lines::add);
    }
    for (Probe probe : Probe.values()) {
      compare(wording, "Retry-After " + probe.label(), probe.label(), before.advice(), advice(now))
          .ifPresent(lines::add);
    }
    lines.addAll(newCautions(before, now));
    before.cautions().stream()
        .filter(kind -> !cautions(now).contains(kind))
        .forEach(kind -> lines.add("the caution " + kind + " is gone"));
    return lines;
  }

  /**
   * As {@link #differences}, for what is worse: a figure that is larger or no longer known, a first
   * wait that is shorter, lost jitter, a new caution.
   */
  static List<String> worsened(Reviewed before, Behaviour now) {
    Map<String, String> figures = figures(now);
    List<String> lines = new ArrayList<>();
    for (int i : ORDER) {
      String old = figureOf(KEYS.get(i), before.figures());
      double next =
          rank(Objects.requireNonNullElse(figureOf(KEYS.get(i), figures), Waiver.NO_LIMIT_SEEN));
      if (old != null
          && (i != 5 || figures.containsKey(Layering.CALLS))
          && (next > rank(old)
              || (i == 0 && next < rank(old) && !"1".equals(figures.get("attempts"))))) {
        compare(BEFORE_AND_NOW, NAMES.get(i), KEYS.get(i), before.figures(), figures)
            .ifPresent(lines::add);
      }
    }
    lines.addAll(newCautions(before, now));
    return lines;
  }

  /** Empty if the same failures are retried. */
  static List<String> otherFailures(Reviewed before, List<String> now) {
    if (before.retried().equals(now)) {
      return List.of();
    }
    return List.of(
        named(before.retried()).equals(named(now))
            ? "the tests that decide which failures are retried are combined otherwise"
            : BEFORE_AND_NOW.formatted(
                "failures that are retried", listed(named(before.retried())), listed(named(now))));
  }

  /**
   * Only a type that is no longer retried, or that now ends the retry, is sure to make them fewer.
   */
  static boolean isNarrower(List<String> now, List<String> before) {
    return !now.isEmpty()
        && named(before).stream().allMatch(old -> now.contains(old) || old.matches("\\w+"))
        && named(now).stream().allMatch(next -> before.contains(next) || next.matches("not \\w+"))
        && !named(now).equals(named(before));
  }

  /** The types and the tests, without the share that tells how they are combined. */
  private static List<String> named(List<String> reasons) {
    return reasons.stream().filter(reason -> !reason.endsWith(" ways")).toList();
  }

  private static String listed(List<String> reasons) {
    return reasons.isEmpty() ? "none in sight" : "[" + String.join(", ", reasons) + "]";
  }

  private static List<String> newCautions(Reviewed before, Behaviour now) {
    return now.cautions().stream()
        .filter(caution -> !before.cautions().contains(caution.kind().label()))
        .map(
            caution ->
                "new caution "
                    + caution.kind().label()
                    + ": "
                    + caution.text().replaceFirst("\\.$", ""))
        .toList();
  }

  /** The larger, the worse. */
  private static double rank(String figure) {
    return figure.equals("true")
        ? 0
        : isNumber(figure) ? Double.parseDouble(figure) : Double.POSITIVE_INFINITY;
  }

  private static Optional<String> compare(
      String wording,
      String name,
      String key,
      Map<String, String> before,
      Map<String, String> now) {
    return Objects.equals(before.get(key), now.get(key))
        ? Optional.empty()
        : Optional.of(
            wording.formatted(
                name, words(key, figureOf(key, before)), words(key, figureOf(key, now))));
  }

  /** A retry with no other inside it makes as many calls as attempts. */
  private static @Nullable String figureOf(String key, Map<String, String> figures) {
    return figures.containsKey(key) || !key.equals(Layering.CALLS)
        ? figures.get(key)
        : figures.get("attempts");
  }

  static String words(String key, @Nullable String figure) {
    if (figure == null) {
      return key.equals(Layering.ATTEMPT_TIMEOUT) || key.equals(Layering.DEADLINE)
          ? "none seen"
          : "unknown";
    }
    if (isNumber(figure) && !key.equals("attempts") && !key.equals(Layering.CALLS)) {
      return figure.equals("0") ? "0 s" : Units.formatMillis(Double.parseDouble(figure));
    }
    return switch (figure) {
      case "true" -> "yes";
      case "false" -> "no";
      default -> figure.replace('-', ' ');
    };
  }

  static boolean isNumber(String figure) {
    return figure.matches("\\d+(\\.\\d+)?");
  }
}
