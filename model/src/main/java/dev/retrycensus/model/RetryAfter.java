package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The Retry-After advice of one response, and how much time has passed since it was received.
 *
 * <pre>{@code
 * RetryAfter advice = RetryAfter.read(response.headers(), Instant.now());
 * if (advice.schedule(Duration.ofMinutes(5)) instanceof Schedule.Wait wait) {
 *   Thread.sleep(wait.remaining().toMillis());
 * }
 * }</pre>
 *
 * <p>A date in Retry-After is on the server's clock, so it is measured from the response's Date
 * plus its Age. The local wall clock stands in only when there is no Date. From then on only
 * elapsed time counts, and a step of either wall clock changes nothing.
 */
public final class RetryAfter {
  private final Instant reference;
  private final Duration age;
  private final Schedule atReceipt;
  private final Duration elapsed;

  private RetryAfter(Instant reference, Duration age, Schedule atReceipt, Duration elapsed) {
    this.reference = requireNonNull(reference, "reference");
    this.age = Durations.requireNotNegative(age, "age");
    this.atReceipt = atReceipt;
    this.elapsed = elapsed;
  }

  /**
   * Reads Retry-After, Date and Age. No header text makes this throw.
   *
   * @param wall the local wall clock when the response was received
   */
  public static RetryAfter read(HttpHeaders headers, Instant wall) {
    return read(headers.map(), wall);
  }

  /**
   * Reads Retry-After, Date and Age from field lines by name. Names match in any case, and a null
   * name is skipped. No header text makes this throw.
   *
   * @param wall the local wall clock when the response was received
   */
  public static RetryAfter read(
      Map<? extends @Nullable String, List<String>> headers, Instant wall) {
    List<String> dates = Fields.members(headers, "Date");
    Optional<Instant> date =
        dates.size() == 1 ? HttpDate.parse(dates.get(0), wall) : Optional.empty();
    Duration age =
        Fields.members(headers, "Age").stream()
            .findFirst()
            .flatMap(Fields::seconds)
            .orElse(Duration.ZERO);

    RetryAfter advice = date.map(sent -> dated(sent, age)).orElseGet(() -> undated(wall));
    for (String value : Fields.members(headers, "Retry-After")) {
      advice = advice.withText(value);
    }
    return advice;
  }

  /**
   * Starts from a response that has a Date, with no advice yet.
   *
   * @throws IllegalArgumentException if the age is negative
   */
  public static RetryAfter dated(Instant date, Duration age) {
    return new RetryAfter(date, age, new Schedule.Missing(), Duration.ZERO);
  }

  /** Starts from a response that has no Date and arrived at this local time, with no advice yet. */
  public static RetryAfter undated(Instant wall) {
    return dated(wall, Duration.ZERO);
  }

  /**
   * Records the advice to wait this long from receipt.
   *
   * @throws IllegalArgumentException if the delay is negative
   */
  public RetryAfter withDelay(Duration delay) {
    return with(new Schedule.Wait(Durations.requireNotNegative(delay, "delay")));
  }

  /** Records the advice to wait until this instant on the server's clock. A past one means zero. */
  public RetryAfter withDate(Instant instant) {
    return withDelay(Durations.minus(Duration.between(reference, instant), age));
  }

  /** Moves on to this long after receipt. Time never goes back: an earlier value is ignored. */
  public RetryAfter advanceTo(Duration sinceReceipt) {
    return new RetryAfter(reference, age, atReceipt, Durations.max(elapsed, sinceReceipt));
  }

  /**
   * Answers with no ceiling, so never with {@link Schedule.AboveCeiling}. A server can ask for
   * billions of years: prefer {@link #schedule(Duration)} before sleeping.
   */
  public Schedule schedule() {
    return schedule(Durations.FOREVER);
  }

  /**
   * Answers how much longer to wait.
   *
   * @param ceiling the longest wait, from now, that the caller accepts
   * @throws IllegalArgumentException if the ceiling is negative
   */
  public Schedule schedule(Duration ceiling) {
    Durations.requireNotNegative(ceiling, "ceiling");
    if (!(atReceipt instanceof Schedule.Wait advised)) {
      return atReceipt;
    }
    Duration remaining = Durations.minus(advised.remaining(), elapsed);
    return Durations.exceeds(remaining, ceiling)
        ? new Schedule.AboveCeiling(remaining)
        : new Schedule.Wait(remaining);
  }

  /**
   * Writes a delay as a Retry-After value, rounded up so that no client comes back early.
   *
   * @throws IllegalArgumentException if the delay is negative
   */
  public static String format(Duration delay) {
    Durations.requireNotNegative(delay, "delay");
    return Long.toString(Durations.plus(delay, Duration.ofNanos(999_999_999)).toSeconds());
  }

  /** Writes an instant as a Retry-After value, rounded up so that no client comes back early. */
  public static String format(Instant instant) {
    boolean roundUp =
        instant.getNano() != 0 && instant.getEpochSecond() != Instant.MAX.getEpochSecond();
    return HttpDate.format(roundUp ? instant.plusSeconds(1) : instant);
  }

  private RetryAfter withText(String value) {
    return Fields.seconds(value)
        .map(this::withDelay)
        .or(() -> HttpDate.parse(value, reference).map(this::withDate))
        .orElseGet(() -> with(new Schedule.Invalid(value)));
  }

  private RetryAfter with(Schedule advice) {
    Schedule all = atReceipt instanceof Schedule.Missing ? advice : new Schedule.Ambiguous();
    return new RetryAfter(reference, age, all, elapsed);
  }

  @Override
  public String toString() {
    return "RetryAfter[" + schedule() + "]";
  }
}
