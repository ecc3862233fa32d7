package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Forecast;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A retry's attempts as dots and its waits as the lines between them. Places are percentages of the
 * width, so that dots and letters keep their size on a phone.
 *
 * @param drawn where the waits that are drawn to scale end; a dashed line goes on from there
 * @param description the waits, for a screen reader
 */
record TimeLine(
    List<Double> attempts,
    List<Label> labels,
    double drawn,
    double end,
    boolean stops,
    String caption,
    String description) {
  private static final double START = 2;
  private static final double END = 96;
  private static final double LEAST_GAP = 3;
  private static final double PERCENT_PER_LETTER = 2.3;
  private static final int MOST_WAITS = 12;
  private static final int WAITS_OF_A_LONG_RETRY = 8;
  private static final double SPAN_OF_A_LONG_RETRY = 72;

  record Label(double x, String text) {}

  /** Empty where the attempts are unknown, since any number of dots would claim some. */
  static Optional<TimeLine> of(Behaviour does, @Nullable Forecast forecast) {
    return does.schedule()
        .filter(schedule -> schedule.attempts().compareTo(Figure.of(1)) > 0)
        .map(
            schedule ->
                of(
                    schedule,
                    Waits.of(schedule, forecast),
                    does.layering().timeouts().deadlineMs()));
  }

  private static TimeLine of(Schedule schedule, Waits known, Figure deadline) {
    boolean isWhole = known.isAll() && known.millis().size() <= MOST_WAITS;
    List<Double> waits =
        isWhole ? known.millis() : known.millis().stream().limit(WAITS_OF_A_LONG_RETRY).toList();
    double total = waits.stream().mapToDouble(wait -> wait).sum();
    double span =
        isWhole ? span(total) : SPAN_OF_A_LONG_RETRY * waits.size() / WAITS_OF_A_LONG_RETRY;
    double toScale = Math.max(0, span - LEAST_GAP * waits.size());
    List<Double> attempts = new ArrayList<>(List.of(START));
    List<Label> labels = new ArrayList<>();
    double x = START;
    for (double wait : waits) {
      double gap = LEAST_GAP + (total == 0 ? 0 : toScale * wait / total);
      String text = Units.formatMillis(wait);
      if (wait > 0 && gap >= PERCENT_PER_LETTER * text.length()) {
        labels.add(new Label(rounded(x + gap / 2), text));
      }
      x += gap;
      if (schedule.attempts().compareTo(Figure.of(attempts.size())) > 0) {
        attempts.add(rounded(x));
      }
    }
    boolean isCounted = schedule.attempts() instanceof Figure.Known;
    if (!isWhole && schedule.attempts().compareTo(Figure.of(attempts.size())) > 0 && isCounted) {
      attempts.add(END);
    }
    return new TimeLine(
        attempts,
        labels,
        rounded(x),
        isWhole ? rounded(x) : END,
        isCounted || deadline instanceof Figure.Known,
        caption(schedule, deadline),
        waits.stream()
                .map(wait -> wait == 0 ? "none" : Units.formatMillis(wait))
                .collect(Collectors.joining(", "))
            + (isWhole ? "" : waits.isEmpty() ? "unknown" : ", and more"));
  }

  /** A tenfold time adds a fifth of the width, so that a quick retry is short at a glance. */
  private static double span(double millis) {
    return Math.min(END - START, 25 + 20 * Math.log10(Math.max(millis, 100) / 100));
  }

  private static String caption(Schedule schedule, Figure deadline) {
    if (!(schedule.attempts() instanceof Figure.Known)) {
      return deadline instanceof Figure.Known
          ? "attempts until the deadline of " + Cell.time(deadline).text()
          : "no end seen";
    }
    Figure total = schedule.totalWaitMs();
    return Cell.count(schedule.attempts()).text()
        + " attempts"
        + (total.equals(Figure.of(0))
            ? " at once"
            : total instanceof Figure.Known ? ", " + Cell.time(total).text() + " of waiting" : "");
  }

  private static double rounded(double percent) {
    return Math.round(percent * 10) / 10.0;
  }

  boolean skips() {
    return drawn < end;
  }
}
