package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.scenario.Repetition;
import java.util.List;

/**
 * What a delay, or a policy object, is there for.
 *
 * @param isDelay false for growth that reaches no wait
 * @param repetitions those that wait for it; none unless all are in sight
 */
record Served(boolean isDelay, List<Repetition> repetitions) {
  static final Served OUT_OF_SIGHT = new Served(true, List.of());
  static final Served NO_WAIT = new Served(false, List.of());
}
