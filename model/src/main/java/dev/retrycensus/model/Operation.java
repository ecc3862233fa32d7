package dev.retrycensus.model;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An operation under its {@link TimeLimits}, from its first attempt to its last.
 *
 * <p>Move time with {@link #advanceTo}, then say what happened at that time. Whatever ends an
 * attempt first is its outcome, and nothing that comes later changes it.
 */
public final class Operation {
  private final TimeLimits limits;
  private final Duration elapsed;
  private final Duration lastProgress;
  private final @Nullable Outcome outcome;
  private final boolean cancelled;

  private Operation(
      TimeLimits limits,
      Duration elapsed,
      Duration lastProgress,
      @Nullable Outcome outcome,
      boolean cancelled) {
    this.limits = requireNonNull(limits, "limits");
    this.elapsed = elapsed;
    this.lastProgress = lastProgress;
    this.outcome = outcome;
    this.cancelled = cancelled;
  }

  /** Starts the operation and its first attempt, at time zero. */
  public static Operation start(TimeLimits limits) {
    return new Operation(limits, Duration.ZERO, Duration.ZERO, null, false);
  }

  /**
   * Moves on to this long after the start. If a limit is passed on the way, the one that was
   * reached first ends the attempt; in a tie that is the deadline. An earlier time is ignored.
   */
  public Operation advanceTo(Duration sinceStart) {
    Duration now = Durations.max(elapsed, sinceStart);
    Operation later = new Operation(limits, now, lastProgress, outcome, cancelled);
    Duration stall = Durations.plus(lastProgress, limits.transportTimeout());
    if (Durations.exceeds(now, stall) && Durations.exceeds(limits.deadline(), stall)) {
      return later.end(Outcome.TRANSPORT_STALLED);
    }
    return later.isPastDeadline() ? later.end(Outcome.DEADLINE_EXHAUSTED) : later;
  }

  /** Records a sign of progress. It restarts the transport timeout, and not the deadline. */
  public Operation progress() {
    return new Operation(limits, elapsed, elapsed, outcome, cancelled);
  }

  /** Records that the peer's answer has arrived in full. */
  public Operation complete() {
    return end(Outcome.COMPLETED);
  }

  /** Records the caller's cancellation. It ends a running attempt, and every later one. */
  public Operation cancel() {
    return new Operation(limits, elapsed, lastProgress, outcome, true).end(Outcome.CANCELLED);
  }

  /**
   * Starts another attempt now, under the same deadline. After a cancellation or past the deadline,
   * that attempt has ended already.
   */
  public Operation nextAttempt() {
    Operation next = new Operation(limits, elapsed, elapsed, null, cancelled);
    return cancelled ? next.end(Outcome.CANCELLED) : next.advanceTo(elapsed);
  }

  /** Returns how the latest attempt ended, or empty while it runs. */
  public Optional<Outcome> outcome() {
    return Optional.ofNullable(outcome);
  }

  /** Returns whether the caller has cancelled, during an attempt or between two. */
  public boolean isCancelled() {
    return cancelled;
  }

  /** Returns the time since the start. */
  public Duration elapsed() {
    return elapsed;
  }

  /** Returns the time until the deadline, or zero once it has passed. */
  public Duration remaining() {
    return Durations.minus(limits.deadline(), elapsed);
  }

  /**
   * Returns whether a wait that starts now is worth starting: the caller has not cancelled, and it
   * would not end past the deadline.
   *
   * @throws IllegalArgumentException if the wait is negative
   */
  public boolean admitsWait(Duration wait) {
    Duration end = Durations.plus(elapsed, Durations.requireNotNegative(wait, "wait"));
    return !cancelled && !Durations.exceeds(end, limits.deadline());
  }

  private boolean isPastDeadline() {
    return Durations.exceeds(elapsed, limits.deadline());
  }

  private Operation end(Outcome how) {
    return outcome == null ? new Operation(limits, elapsed, lastProgress, how, cancelled) : this;
  }

  @Override
  public String toString() {
    return "Operation[" + (outcome == null ? "running" : outcome) + " at " + elapsed + "]";
  }
}
