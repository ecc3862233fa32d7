package dev.retrycensus.checker.report;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Internal: a schedule in words. */
public final class ScheduleText {
  private ScheduleText() {}

  /** For a line that stands alone: of a site that cannot be parsed, it gives the cause. */
  static Optional<String> summary(Site site, Behaviour behaviour) {
    return site.form().equals(Form.UNPARSED.label()) || site.form().equals(Form.UNREAD.label())
        ? behaviour.schedule().map(schedule -> String.join("; ", schedule.lacks()))
        : summary(behaviour);
  }

  /** The one line that says what a site does; empty if there is nothing to say. */
  public static Optional<String> summary(Behaviour behaviour) {
    return behaviour
        .schedule()
        .map(ScheduleText::summary)
        .or(() -> behaviour.advice().map(AdviceText::summary))
        .or(() -> behaviour.written().map(AdviceText::summary));
  }

  /** {@code 6 attempts, waits 100 ms to 1.6 s, 3.1 s in all, no jitter}. */
  public static String summary(Schedule schedule) {
    if (schedule.figures().stream().allMatch(Figure::isUnknown)) {
      return "attempts and waits unknown";
    }
    List<String> parts = new ArrayList<>(List.of(attempts(schedule.attempts())));
    if (schedule.longestWaitMs().equals(Figure.of(0))) {
      return parts.get(0) + ", no wait";
    }
    parts.add(waits(schedule.firstWaitMs(), schedule.longestWaitMs()));
    if (schedule.totalWaitMs() instanceof Figure.Known total) {
      parts.add(time(total) + " in all");
    }
    if (schedule.jitter() != null) {
      parts.add(schedule.jitter() ? "with jitter" : "no jitter");
    }
    return String.join(", ", parts);
  }

  private static String attempts(Figure attempts) {
    if (attempts instanceof Figure.Known known) {
      long count = (long) known.value();
      return count + (count == 1 ? " attempt" : " attempts");
    }
    return attempts.isUnknown() ? "attempts unknown" : "no limit seen on attempts";
  }

  private static String waits(Figure first, Figure longest) {
    String from = first instanceof Figure.Known known ? time(known) : null;
    if (longest instanceof Figure.Known known) {
      String to = time(known);
      return from == null
          ? "waits up to " + to
          : from.equals(to) ? "waits " + to : "waits " + from + " to " + to;
    }
    if (longest.isUnknown()) {
      return from == null ? "waits unknown" : "waits " + from + " at first";
    }
    return "waits grow " + (from == null ? "" : "from " + from + " ") + "with no limit seen";
  }

  private static String time(Figure.Known millis) {
    return Units.format(millis.value(), TimeUnit.MILLISECONDS);
  }

  /** {@code attempts: maxRetries + 1}, {@code longest wait: at least 3.2 s}. */
  static List<String> partlyKnown(Schedule schedule) {
    List<String> lines = new ArrayList<>();
    for (Schedule.Key key : Schedule.Key.values()) {
      boolean isCount = key == Schedule.Key.ATTEMPTS;
      String name = key.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      String formula = schedule.formula().get(key);
      Double reached = schedule.atLeast().get(key);
      if (formula != null) {
        lines.add(name + (isCount ? ": " : " in ms: ") + formula);
      } else if (reached != null) {
        lines.add(
            name + ": at least " + (isCount ? Units.plain(reached) : Units.formatMillis(reached)));
      }
    }
    return lines;
  }

  /** {@code repeats send on IOException, 429}; empty if neither is known. */
  public static Optional<String> repeats(Operation operation) {
    List<String> failures = operation.retriesOn();
    String what = operation.name() == null ? "retries" : "repeats " + operation.name();
    if (failures == null || failures.isEmpty()) {
      return Optional.ofNullable(operation.name()).map(any -> what);
    }
    return Optional.of(
        what
            + " on "
            + (failures.contains(Operation.ANY)
                ? "any failure"
                : failures.stream()
                    .map(one -> one.equals(Operation.RESULT) ? "a bad result" : one)
                    .collect(Collectors.joining(", "))));
  }

  /** {@code 240 calls in 2 layers, 20 s for an attempt, over in 50 s}; empty for a plain retry. */
  public static Optional<String> layers(Layering layering) {
    List<String> parts = new ArrayList<>();
    if (layering.layers().size() > 1
        && layering.orAtLeast(layering.calls(), Layering.CALLS) instanceof Figure.Known calls) {
      parts.add(
          (layering.calls().isUnknown() ? "at least " : "")
              + calls.plain()
              + " calls in "
              + layering.layers().size()
              + " layers");
    }
    if (layering.timeouts().attemptMs() instanceof Figure.Known attempt) {
      parts.add(time(attempt) + " for an attempt");
    }
    if (layering.timeouts().deadlineMs() instanceof Figure.Known deadline) {
      parts.add("a deadline of " + time(deadline));
    }
    if (layering.elapsedMs() instanceof Figure.Known elapsed
        && !elapsed.equals(layering.timeouts().deadlineMs())) {
      parts.add("over in " + time(elapsed));
    }
    return Optional.of(String.join(", ", parts)).filter(text -> !text.isEmpty());
  }

  /** Each layer on a line, below the one that runs it. */
  static List<String> tree(Layering layering) {
    List<Layering.Layer> layers = layering.layers();
    return IntStream.range(0, layers.size() > 1 ? layers.size() : 0)
        .mapToObj(
            depth ->
                (depth == 0 ? "" : "   ".repeat(depth - 1) + "`- ")
                    + layers.get(depth).path()
                    + ":"
                    + layers.get(depth).line()
                    + ": "
                    + attempts(layers.get(depth).attempts()))
        .toList();
  }
}
