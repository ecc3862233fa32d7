package dev.retrycensus.conformance.trace;

import dev.retrycensus.model.RetryAfter;
import dev.retrycensus.model.Schedule;
import java.time.Duration;
import java.time.Instant;

/** The Retry-After protocol. */
final class RetryAfterInterpreter extends Interpreter {
  private static final String MISSING = "With no advice, the answer is \"missing\".";
  private static final String AMBIGUOUS =
      "Two or more advices are \"ambiguous\", even if they are equal.";
  private static final String FORGETS = "A response forgets all earlier advice.";
  private static final String FORWARD =
      "Time never goes back: an advance to an earlier time is ignored.";
  private static final String FROM_RECEIPT =
      "A wait counts from the receipt of the response, not from now.";
  private static final String DELTA =
      "A delta is due that many seconds after receipt, whatever Date and Age say.";
  private static final String DATED =
      "A date is measured from the response's Date plus its Age, not from the local clock.";
  private static final String UNDATED =
      "With no Date, a date is measured from the local clock, and Age is ignored.";

  private RetryAfter advice = RetryAfter.undated(Instant.EPOCH);
  private long received;

  // These only pick the rule to cite.
  private boolean dated;
  private long now;
  private boolean forgotAdvice;
  private boolean askedToGoBack;
  private String adviceRule = DELTA;

  RetryAfterInterpreter() {
    on("response", 4, this::response);
    on("delta", 1, event -> advise(advice.withDelay(event.duration(0)), DELTA));
    on(
        "date",
        1,
        event -> advise(advice.withDate(instant(event.number(0))), dated ? DATED : UNDATED));
    on("advance", 1, event -> advance(event.number(0)));
    query("schedule", 0, event -> schedule());
  }

  private void response(Event event) {
    forgotAdvice |= !(advice.schedule() instanceof Schedule.Missing);
    askedToGoBack = false;
    dated = !event.isNull(0);
    Duration age = event.duration(1);
    received = event.number(2);
    now = received;
    Instant wall = instant(event.number(3));
    advice = dated ? RetryAfter.dated(instant(event.number(0)), age) : RetryAfter.undated(wall);
  }

  private void advise(RetryAfter advised, String rule) {
    advice = advised;
    adviceRule = rule;
  }

  private void advance(long time) {
    askedToGoBack |= time < now;
    now = Math.max(now, time);
    advice = advice.advanceTo(sinceReceipt(time));
  }

  private Duration sinceReceipt(long time) {
    try {
      return Duration.ofSeconds(Math.subtractExact(time, received));
    } catch (ArithmeticException overflow) {
      return Duration.ofSeconds(time > received ? Long.MAX_VALUE : 0);
    }
  }

  private Answer schedule() {
    Schedule schedule = advice.schedule();
    if (schedule instanceof Schedule.Wait wait) {
      return new Answer(wait.remaining().toSeconds(), waitRule());
    }
    return schedule instanceof Schedule.Missing
        ? new Answer("missing", forgotAdvice ? FORGETS : MISSING)
        : new Answer("ambiguous", AMBIGUOUS);
  }

  /** A shrunk trace holds only what the disagreement needs, so its rarest feature is the cause. */
  private String waitRule() {
    if (forgotAdvice) {
      return FORGETS;
    }
    if (askedToGoBack) {
      return FORWARD;
    }
    return now != received ? FROM_RECEIPT : adviceRule;
  }
}
