package dev.retrycensus.checker.facts;

import dev.retrycensus.registry.Labelled;

/** What a site is to the census. Each but a part needs an entry. */
public enum Role implements Labelled {
  /** One repetition of an operation after a failure, with one set of values. */
  RETRY,
  /** Arithmetic, a policy object, a shared loop or config that serves retries in sight. */
  PART,
  /** A delay or a policy whose repetition is out of sight. */
  BACKOFF,
  /** A use of Retry-After. */
  HEADER,
  /** Growth that reaches no wait in sight. */
  ARITHMETIC
}
