package dev.retrycensus.checker.facts;

import dev.retrycensus.checker.facts.Caution.Kind;

/**
 * Internal: each way to get a caution, with what follows from it and how it is usually repaired.
 */
public enum Fault {
  OVERFLOW(
      Kind.OVERFLOW,
      "the backoff fails when it is needed most",
      "Cap the count or the exponent before the arithmetic"),
  LIMIT_SWITCHED_OFF(
      Kind.LIMIT_OFF,
      "a lasting failure has nothing here to stop it",
      "Give it a real value, or add a deadline"),
  LIMIT_WITHOUT_EFFECT(
      Kind.LIMIT_OFF,
      "the bound that a reader sees is none",
      "Make the limit take effect, or remove it"),
  NO_WAIT(
      Kind.NO_WAIT,
      "the attempts follow each other at once",
      "Wait for the delay, and start it above zero"),
  WAIT_THROWS(
      Kind.WAIT_THROWS,
      "that exception ends the retry and hides the real failure",
      "Keep the operands within their range"),
  PATH_SKIPS_LIMIT(
      Kind.PATH_SKIPS_LIMIT,
      "that failure is retried for ever",
      "Count and test on every way round, and reset only after a success"),
  OVERSHOOTS_WINDOW(
      Kind.OVERSHOOTS_WINDOW,
      "the caller waits longer than it allowed",
      "Cut each wait to the time that is left"),
  NESTED(Kind.NESTED, "one failure multiplies the load", "Retry in one layer only"),
  INTERRUPT(Kind.INTERRUPT, "a shutdown cannot stop it", "Restore the flag and leave the retry"),
  ADVICE_UNCAPPED(
      Kind.ADVICE_UNCAPPED,
      "a server can hold the caller for as long as it likes",
      "Give up on advice that is longer than you can wait"),
  ADVICE_THROWS(
      Kind.ADVICE_THROWS,
      "valid advice ends the retry",
      "Accept both seconds and dates, and take a past date as no wait"),
  ADVICE_EARLY(
      Kind.ADVICE_EARLY,
      "it comes back before the server is ready",
      "Wait at least as long as advised, or give up"),
  DEADLINE_OVERRUN(
      Kind.DEADLINE_OVERRUN,
      "an attempt that times out is never retried",
      "Make the timeout of an attempt a fraction of the deadline"),
  BUSY(
      Kind.BUSY,
      "a lasting failure spins a core and floods the other side",
      "Wait on the way that a failure takes, and add a limit"),
  NO_PROXY(
      Kind.NEVER_RETRIES,
      "no proxy sees the call and the annotation does nothing",
      "Move the method to another bean, and call it there"),
  FAILURE_WRAPPED(
      Kind.NEVER_RETRIES,
      "the failure never matches and is not retried",
      "Unwrap it inside the attempt, or retry on its cause"),
  COUNT_LEFT_OVER(
      Kind.NEVER_RETRIES,
      "once the attempts are used up, no later call is retried",
      "Reset the count for each call, or keep it in a local variable"),
  CALL_SPENT(
      Kind.NEVER_RETRIES,
      "the second attempt throws without sending anything",
      "Make a new call, or clone it, in each attempt"),
  TRANSACTION_STALE(
      Kind.NEVER_RETRIES,
      "every attempt runs in the transaction that has already failed",
      "Put the retry around the transaction"),
  RETRIES_PERMANENT(
      Kind.RETRIES_PERMANENT,
      "a request that cannot succeed is repeated and fails late",
      "Retry only 408, 429 and 5xx"),
  IGNORES_ADVICE(
      Kind.IGNORES_ADVICE,
      "it may come back before the server is ready",
      "Wait for at least the advised time, up to a cap"),
  REQUEST_REPLAYED(
      Kind.UNSAFE_REPLAY,
      "it can take effect twice",
      "Send one idempotency key with all attempts, or retry only what was never sent"),
  STREAM_SPENT(
      Kind.UNSAFE_REPLAY,
      "a later attempt sends only what is left of it",
      "Open the stream anew in each attempt, or do not retry such a request"),
  SUCCESS_REPEATED(
      Kind.UNSAFE_REPLAY,
      "work that has succeeded is done again",
      "Leave the loop after a success"),
  SWALLOWS_FAILURE(
      Kind.SWALLOWS_FAILURE,
      "the caller takes the failure for a success",
      "Throw the last failure once the attempts are used up"),
  HOLDS_LOCK(
      Kind.BLOCKS, "whoever needs that waits too", "Take it for each attempt, and wait outside it"),
  BLOCKS_EVENT_LOOP(
      Kind.BLOCKS,
      "all its other connections stall",
      "Schedule the next attempt instead of sleeping");

  private final Kind kind;
  private final String consequence;
  private final String repair;

  Fault(Kind kind, String consequence, String repair) {
    this.kind = kind;
    this.consequence = consequence;
    this.repair = repair;
  }

  public Kind kind() {
    return kind;
  }

  public String consequence() {
    return consequence;
  }

  public String repair() {
    return repair;
  }

  public Caution caution(String fact, String path, int line) {
    return new Caution(kind, fact + ending(), path, line);
  }

  public boolean isShownBy(Caution caution) {
    return caution.text().endsWith(ending());
  }

  private String ending() {
    return ", so " + consequence + ". " + repair + ".";
  }
}
