package dev.retrycensus.checker.facts;

import java.util.Locale;

/** The structural reasons for which a look-alike is no site. {@code scan --all} names them. */
public enum Rule {
  /** {@code Math.pow(2, 10)}, {@code 1 << FLAG_BITS}. */
  CONSTANT,

  /** {@code flags | 1 << i}, {@code new byte[1 << bits]}; never one that reaches a wait. */
  BIT_MANIPULATION,

  /** {@code capacity *= 2}, or {@code tries * interval} in a log message. */
  NO_WAIT,

  /** {@code delay *= 1000}, done once. */
  UNIT_CONVERSION,

  /** {@code delay *= 0.5 + random()}, done once or beside other growth. */
  JITTER,

  /** {@code delay *= 0.5}. */
  SHRINKS,

  /** {@code sleep(50); waited += 50}, where nothing waits for the sum. */
  TALLY,

  /** {@code index * gap}, where the index goes up with each item of a loop. */
  STAGGER,

  /** {@code nextTick += period}. */
  FIXED_RATE,

  /** A client whose own code leaves it one attempt. */
  SWITCHED_OFF,

  /** A backoff class's construction in its own builder, or a super call that passes values on. */
  OWN_BUILDER,

  /** {@code rule.thenBackoff(backoff)} with a parameter, or a mapper that copies a setting. */
  PASSED_ON,

  /** A class that is named as a backoff, inherits nothing and holds no amount. */
  DATA_CLASS,

  /** {@code String RETRY_AFTER = "Retry-After"}. */
  DECLARATION,

  /** The header in an annotation such as ApiResponse. */
  DOCUMENTATION,

  /** The header in a list of unrelated header names, or in those that CORS exposes. */
  HEADER_TABLE,

  /** The header in a log or an exception's message. */
  MESSAGE,

  /** A loop that goes on to another item after a failure. */
  DIFFERENT_ITEMS,

  /** A loop whose next round a compareAndSet decides. */
  COMPARE_AND_SET,

  /** A task that reschedules itself after success too, and no sooner after a failure. */
  PERIODIC,

  /** A loop along a chain of causes or parents; a recursion into a part of its argument. */
  WALK,

  /** A loop that only reads a state or only waits, and does not go round on an error. */
  POLL,

  /** A wait for a lock, with no other operation, no count and no word of retries. */
  LOCK,

  /** A loop that a failure ends, as when its catch clause sets the flag. */
  ENDS_ON_FAILURE,

  /** A state machine that comes back only as {@code moveTo(State.FAILING)}. */
  TRANSITION,

  /** A further call on a cycle of methods that has its site already. */
  SAME_RETRY;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
