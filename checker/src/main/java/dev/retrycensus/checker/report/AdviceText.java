package dev.retrycensus.checker.report;

import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.facts.WrittenValue;
import dev.retrycensus.checker.words.Units;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Internal: what a reader of Retry-After does, in words. */
public final class AdviceText {
  private AdviceText() {}

  /** One row of the table. */
  public record Line(String header, String code, String model) {}

  /** Empty if nothing is known. */
  public static List<Line> table(Advice advice) {
    return isUnknown(advice)
        ? List.of()
        : advice.rows().stream()
            .map(
                row ->
                    new Line(
                        header(row.probe()),
                        does(row),
                        row.probe()
                            .modelWait()
                            .map(wait -> "waits " + time(Units.millis(wait)))
                            .orElse("no advice")))
            .toList();
  }

  /** {@code waits 30 s for "30", gives up for "86400", throws for a date 2 min ahead}. */
  public static String summary(Advice advice) {
    if (isUnknown(advice)) {
      return advice.use() == Advice.Use.NO_WAIT
          ? "a read whose value never becomes a wait"
          : "a read with an unknown outcome";
    }
    return Stream.of(Probe.SECONDS_30, Probe.SECONDS_86400, Probe.DATE_FUTURE)
        .map(probe -> does(advice.row(probe)) + " for " + header(probe))
        .collect(Collectors.joining(", "));
  }

  public static String summary(WrittenValue written) {
    Boolean valid = written.valid();
    return "writes " + written.text() + (valid == null ? "" : valid ? "; valid" : "; not valid");
  }

  private static boolean isUnknown(Advice advice) {
    return advice.rows().stream().allMatch(row -> row.outcome() == Advice.Outcome.UNKNOWN);
  }

  /** A probe, as the table names it. */
  public static String header(Probe probe) {
    return switch (probe) {
      case DATE_FUTURE -> "a date 2 min ahead";
      case DATE_PAST -> "a date 2 min ago";
      default -> probe.header(Instant.EPOCH).map(text -> '"' + text + '"').orElse("none");
    };
  }

  /** What the code does with one probe. */
  public static String does(Advice.Row row) {
    Double wait = row.waitMs();
    return switch (row.outcome()) {
      case WAITS -> wait == null ? "waits an unknown time" : "waits " + time(wait);
      case NEGATIVE -> "waits a negative time";
      case GIVES_UP -> "gives up";
      case THROWS -> "throws";
      case UNKNOWN -> "unknown";
    };
  }

  private static String time(double millis) {
    return millis == 0 ? "0 s" : Units.formatMillis(millis);
  }
}
