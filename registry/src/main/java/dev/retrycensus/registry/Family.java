package dev.retrycensus.registry;

import java.util.Optional;

/** A group of sites that is switched on or off as one. */
public enum Family implements Labelled {
  /** Arithmetic that can make a wait grow. */
  GROWTH,
  /** A call, an annotation, a client or a config key that sets a retry up. */
  POLICY,
  /** Code that reads or writes the Retry-After header. */
  RETRY_AFTER,
  /** A loop that attempts an operation again after it failed. */
  RETRY_LOOP;

  public static Optional<Family> fromLabel(String label) {
    return Labelled.find(Family.class, label);
  }
}
