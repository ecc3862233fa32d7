package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.RetryLimits;
import org.jspecify.annotations.Nullable;

/** The figures of a schedule that the page sets side by side. */
enum Column implements Labelled {
  ATTEMPTS("Attempts", RetryLimits.Measure.ATTEMPTS),
  LONGEST("Longest wait", RetryLimits.Measure.LONGEST_WAIT),
  TOTAL("Total wait", RetryLimits.Measure.TOTAL_WAIT),
  JITTER("Jitter", null);

  private final String title;
  private final RetryLimits.@Nullable Measure measure;

  Column(String title, RetryLimits.@Nullable Measure measure) {
    this.title = title;
    this.measure = measure;
  }

  String title() {
    return title;
  }

  /** The name of its limit in the registry. */
  String limitKey() {
    return measure == null ? RetryLimits.JITTER : measure.key();
  }

  Cell of(Schedule schedule) {
    return switch (this) {
      case LONGEST -> Cell.time(schedule.longestWaitMs());
      case ATTEMPTS -> Cell.count(schedule.attempts());
      case TOTAL -> Cell.time(schedule.totalWaitMs());
      case JITTER -> Cell.jitter(schedule.jitter());
    };
  }

  /** What the team asks of it, in words; empty if nothing. */
  String limitIn(RetryLimits limits) {
    if (measure == null) {
      return limits.jitter() ? "required" : "";
    }
    Long most = limits.most().get(measure);
    if (most == null) {
      return "";
    }
    Figure figure = Figure.of(most.doubleValue());
    return "limit " + (this == ATTEMPTS ? Cell.count(figure) : Cell.time(figure)).text();
  }
}
