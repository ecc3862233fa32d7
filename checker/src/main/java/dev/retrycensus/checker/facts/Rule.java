package dev.retrycensus.checker.facts;

import java.util.Locale;

/** The structural reasons for which a look-alike is no site. {@code scan --all} names them. */
public enum Rule {
  CONSTANT,
  BIT_MANIPULATION,
  NO_WAIT,
  UNIT_CONVERSION,
  JITTER,
  SHRINKS,
  TALLY,
  STAGGER,
  FIXED_RATE,
  SWITCHED_OFF,
  OWN_BUILDER,
  PASSED_ON,
  DATA_CLASS,
  DECLARATION,
  DOCUMENTATION,
  HEADER_TABLE,
  MESSAGE,
  DIFFERENT_ITEMS,
  COMPARE_AND_SET,
  PERIODIC,
  WALK,
  POLL,
  LOCK,
  ENDS_ON_FAILURE,
  TRANSITION,
  SAME_RETRY;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
