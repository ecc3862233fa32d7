package dev.retrycensus.conformance.trace;

import dev.retrycensus.conformance.internal.Labels;
import dev.retrycensus.model.Budget;
import dev.retrycensus.model.Operation;
import dev.retrycensus.model.Outcome;
import dev.retrycensus.model.TimeLimits;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The deadline protocol. */
final class DeadlineInterpreter extends Interpreter {
  private static final String RUNNING =
      "An attempt runs until a limit is passed; progress and a retry restart the transport timeout.";
  private static final String COMPLETED =
      "An attempt that completes within its limits stays completed.";
  private static final String EXHAUSTED =
      "Passing the deadline is \"deadline-exhausted\"; neither progress nor a retry renews it.";
  private static final String STALLED =
      "Silence for longer than the transport timeout is \"transport-stalled\", if it comes before the deadline.";
  private static final String CANCELLED =
      "Cancellation propagates, and never becomes a timeout or a retry.";
  private static final String REMAINING =
      "The deadline counts from the start, and nothing renews it.";
  private static final String OVERRIDE =
      "An override of the deadline is kept exactly, shorter or longer.";
  private static final String WAIT =
      "A wait is refused if, and only if, it would end past the deadline.";
  private static final String CAN_FIRE =
      "The transport timeout can fire first only under a longer deadline.";
  private static final String SPENT =
      "Reported and uncertain cost add up exactly, and no retry resets them.";
  private static final String AFFORD =
      "Work is admitted up to the deadline, if it fits under the cap with all reported and uncertain cost.";
  private static final String CEILING =
      "The cap changes only by an authorization, up to its ceiling.";

  private TimeLimits limits = TimeLimits.NONE;
  private Operation operation = Operation.start(limits);
  private Budget budget = Budget.of(Instant.EPOCH, BigDecimal.ZERO);
  private boolean started;
  private boolean overridden;

  DeadlineInterpreter() {
    on("start", 4, this::start);
    on(
        "advance",
        1,
        event -> operation = operation().advanceTo(Duration.ofSeconds(event.number(0))));
    on("progress", 0, event -> operation = operation().progress());
    on("complete", 0, event -> operation = operation().complete());
    on("cancel", 0, event -> operation = operation().cancel());
    on("retry", 0, event -> operation = operation().nextAttempt());
    on("spend", 1, event -> budget = budget().spend(event.amount(0)));
    on("uncertain", 1, event -> budget = budget().spendUncertain(event.amount(0)));
    query("outcome", 0, event -> outcome());
    query("remaining", 0, event -> timed(operation().remaining().toSeconds(), REMAINING));
    query("wait", 1, event -> admitsWait(event.duration(0)));
    query("timeout-can-fire", 0, event -> timeoutCanFire());
    query("spent", 0, event -> new Answer(budget().spent(), SPENT));
    query("afford", 1, event -> afford(event.amount(0)));
    query("authorize", 2, event -> authorize(event.amount(0), event.amount(1)));
  }

  private void start(Event event) {
    started = true;
    overridden = !event.isNull(2);
    TimeLimits defaults = new TimeLimits(event.duration(0), event.duration(1));
    limits = overridden ? defaults.withDeadline(event.duration(2)) : defaults;
    operation = Operation.start(limits);
    budget = Budget.of(instant(limits.deadline().toSeconds()), event.amount(3));
  }

  private Answer outcome() {
    return operation()
        .outcome()
        .map(outcome -> timed(Labels.of(outcome), rule(outcome)))
        .orElseGet(() -> timed("running", RUNNING));
  }

  private static String rule(Outcome outcome) {
    return switch (outcome) {
      case COMPLETED -> COMPLETED;
      case DEADLINE_EXHAUSTED -> EXHAUSTED;
      case TRANSPORT_STALLED -> STALLED;
      case CANCELLED -> CANCELLED;
    };
  }

  private Answer admitsWait(Duration wait) {
    return timed(
        admitted(operation().admitsWait(wait)), operation.isCancelled() ? CANCELLED : WAIT);
  }

  private Answer timeoutCanFire() {
    requireStart();
    return timed(limits.timeoutCanFireFirst(), CAN_FIRE);
  }

  private Answer afford(BigDecimal cost) {
    return timed(admitted(budget().admits(cost, instant(operation.elapsed().toSeconds()))), AFFORD);
  }

  private Answer authorize(BigDecimal cap, BigDecimal ceiling) {
    Optional<Budget> changed = budget().withCap(cap, new Budget.Authorization("trace", ceiling));
    budget = changed.orElse(budget);
    return new Answer(admitted(changed.isPresent()), CEILING);
  }

  /** An override that survived shrinking is part of the cause. */
  private Answer timed(Object value, String rule) {
    return new Answer(value, overridden ? OVERRIDE + " " + rule : rule);
  }

  private static String admitted(boolean admitted) {
    return admitted ? "admitted" : "refused";
  }

  private Operation operation() {
    requireStart();
    return operation;
  }

  private Budget budget() {
    requireStart();
    return budget;
  }

  private void requireStart() {
    if (!started) {
      throw new IllegalArgumentException("needs an earlier \"start\"");
    }
  }
}
