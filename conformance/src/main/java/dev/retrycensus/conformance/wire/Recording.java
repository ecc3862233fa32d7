package dev.retrycensus.conformance.wire;

import java.time.Duration;
import java.util.List;

/**
 * All that is known about one play of a scenario. Times count from the server's start.
 *
 * @param endedAt when the client ended, or was cut off
 */
record Recording(List<Attempt> attempts, Ending ending, Duration endedAt, List<Lag> lags) {
  static final Recording EMPTY = new Recording(List.of(), Ending.NOT_RUN, Duration.ZERO, List.of());

  /** The load probe works a tenth of the time. A client may work harder, and so lose more. */
  private static final int CLIENT_TO_PROBE = 4;

  /** What held up the first request came just before its arrival. */
  private static final Duration LEAD = Duration.ofMillis(100);

  /** Between two times, the machine kept a thread that wanted to run waiting for this long. */
  record Lag(Duration from, Duration to, Duration lost) {}

  Attempt first() {
    return attempts.get(0);
  }

  boolean retried() {
    return attempts.size() > 1;
  }

  boolean ended(Ending.Kind how) {
    return ending.kind() == how;
  }

  /** Returns the time from the first request to the second, or to the end if there was none. */
  Duration waited() {
    return sinceFirst(retried() ? attempts.get(1).at() : endedAt);
  }

  Duration sinceFirst(Duration time) {
    return time.minus(first().at());
  }

  /**
   * Returns how much the machine's load may have delayed the client, in this long from the first
   * request.
   */
  Duration drag(Duration span) {
    return drag(first().at().minus(LEAD), first().at().plus(span));
  }

  /** Returns the same for the whole play, the client's start included. */
  Duration drag() {
    return drag(Duration.ZERO, endedAt);
  }

  private Duration drag(Duration from, Duration to) {
    return lags.stream()
        .filter(lag -> lag.to().compareTo(from) >= 0 && lag.from().compareTo(to) <= 0)
        .map(Lag::lost)
        .reduce(Duration.ZERO, Duration::plus)
        .multipliedBy(CLIENT_TO_PROBE);
  }
}
