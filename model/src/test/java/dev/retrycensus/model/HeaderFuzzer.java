package dev.retrycensus.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The target of {@code src/bench/fuzz header}. The input's lines are Date, Age and then each
 * Retry-After; an empty Date or Age is left out.
 */
public final class HeaderFuzzer {
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  private HeaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    List<String> lines = List.of(new String(input, UTF_8).split("\n", -1));
    if (lines.size() < 3) {
      return;
    }
    List<String> values = lines.subList(2, lines.size());
    for (Instant wall : List.of(Instant.MIN, NOW, Instant.MAX)) {
      RetryAfter advice = read(lines.get(0), lines.get(1), values, wall);
      Schedule first = advice.schedule();
      require(!(first instanceof Schedule.Missing), "advice was given, and is missing");
      require(values.size() == 1 || first instanceof Schedule.Ambiguous, "one of several counts");
      if (first instanceof Schedule.Wait wait) {
        Schedule.Wait later = (Schedule.Wait) advice.advanceTo(Duration.ofSeconds(1)).schedule();
        require(later.remaining().compareTo(wait.remaining()) <= 0, "the wait grew");
      }
    }
    for (String line : lines) {
      HttpDate.parse(line, NOW).ifPresent(HeaderFuzzer::readsBack);
    }
  }

  private static RetryAfter read(String date, String age, List<String> values, Instant wall) {
    return RetryAfter.read(
        Map.of("Date", field(date), "Age", field(age), "Retry-After", values), wall);
  }

  private static List<String> field(String line) {
    return line.isEmpty() ? List.of() : List.of(line);
  }

  private static void readsBack(Instant date) {
    // Second 60 of the last minute of 9999 is the one date that can be read and not written.
    if (date.isBefore(Instant.parse("+10000-01-01T00:00:00Z"))) {
      Instant again = HttpDate.parse(HttpDate.format(date), NOW).orElseThrow();
      require(again.equals(date), "a written date reads back as another");
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError(otherwise);
    }
  }
}
