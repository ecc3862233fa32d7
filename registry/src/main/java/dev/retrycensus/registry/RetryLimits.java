package dev.retrycensus.registry;

import static dev.retrycensus.registry.JsonLayout.quote;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a team asks of each of its retries.
 *
 * @param most milliseconds, or a count
 * @param cautions the kinds that no retry may have
 */
public record RetryLimits(Map<Measure, Long> most, boolean jitter, List<String> cautions) {
  public static final RetryLimits NONE = new RetryLimits(Map.of(), false, List.of());
  public static final String JITTER = "jitter";

  /** The checker raises them, and a test there keeps this list equal to its own. */
  public static final List<String> CAUTIONS =
      List.of(
          "overflow",
          "limit-off",
          "no-wait",
          "wait-throws",
          "path-skips-limit",
          "overshoots-window",
          "nested",
          "interrupt",
          "advice-uncapped",
          "advice-throws",
          "advice-early",
          "deadline-overrun",
          "busy",
          "never-retries",
          "retries-permanent",
          "ignores-advice",
          "unsafe-replay",
          "swallows-failure",
          "blocks");

  /** All that can be waived. */
  public static final List<String> NAMES =
      Stream.of(Measure.keys(), List.of(JITTER), CAUTIONS).flatMap(List::stream).toList();

  static final List<String> KEYS =
      Stream.concat(Measure.keys().stream(), Stream.of(JITTER, "cautions")).toList();

  /** A figure that can have a limit. */
  public enum Measure {
    LONGEST_WAIT("longestWait"),
    ATTEMPTS("attempts"),
    TOTAL_WAIT("totalWait"),
    CALLS("calls"),
    ELAPSED("elapsed");

    private final String key;

    Measure(String key) {
      this.key = key;
    }

    public String key() {
      return key;
    }

    public boolean isCount() {
      return this == ATTEMPTS || this == CALLS;
    }

    private static List<String> keys() {
      return Stream.of(values()).map(Measure::key).toList();
    }
  }

  public boolean isEmpty() {
    return equals(NONE);
  }

  static RetryLimits read(@Nullable Json json, List<Problem> problems) {
    if (json == null) {
      return NONE;
    }
    Fields fields = new Fields(json, "\"limits\"", KEYS, problems);
    Map<Measure, Long> most = new EnumMap<>(Measure.class);
    for (Measure measure : Measure.values()) {
      if (fields.has(measure.key)) {
        (measure.isCount() ? count(fields, measure.key) : millis(fields, measure.key))
            .ifPresent(value -> most.put(measure, value));
      }
    }
    String jitter = fields.get(JITTER) instanceof Json.Literal truth ? truth.spelling() : "";
    if (fields.has(JITTER) && !jitter.matches("true|false")) {
      fields.reject(JITTER, "\"jitter\" must be true or false, without quotes");
    }
    return new RetryLimits(
        most,
        jitter.equals("true"),
        fields.list("cautions", item -> caution(item, fields, problems)));
  }

  private static Optional<Long> count(Fields fields, String key) {
    if (fields.get(key) instanceof Json.Literal number
        && number.spelling().matches("[1-9][0-9]{0,17}")) {
      return Optional.of(Long.parseLong(number.spelling()));
    }
    fields.reject(key, quote(key) + " must be a whole number from 1, without quotes, such as 10");
    return Optional.empty();
  }

  private static Optional<Long> millis(Fields fields, String key) {
    // A bare number could be in any unit.
    Optional<Duration> duration =
        (fields.get(key) instanceof Json.Text text
                && text.value().chars().anyMatch(Character::isLetter))
            ? Durations.parse(text.value(), TimeUnit.MILLISECONDS)
                .filter(time -> !time.isNegative())
            : Optional.empty();
    if (duration.isEmpty()) {
      fields.reject(
          key,
          quote(key)
              + " must be a whole number with a unit, in quotes, such as \"500ms\", \"300s\", \"5m\", \"5min\", \"2h\", \"1d\" or \"PT5M\"");
    }
    return duration.map(TimeUnit.MILLISECONDS::convert);
  }

  private static @Nullable String caution(Json json, Fields fields, List<Problem> problems) {
    String kind = fields.asText(json, "cautions");
    if (kind != null && !CAUTIONS.contains(kind)) {
      problems.add(
          json.problem("unknown caution " + quote(kind) + "; " + Spelling.advice(kind, CAUTIONS)));
    }
    return kind;
  }
}
