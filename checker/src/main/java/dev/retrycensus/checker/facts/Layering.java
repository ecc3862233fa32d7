package dev.retrycensus.checker.facts;

import java.util.List;
import java.util.Map;

/**
 * How many calls one pass through a retry can become, and for how long, with the retries inside it.
 *
 * @param calls the most at the innermost layer
 * @param layers the chain that gives them, from the retry itself inwards
 * @param elapsedMs the longest time in all, if each attempt runs to its timeout
 * @param atLeast for a figure that is unknown, the number that is sure
 * @param held what the gate records: only what the code shows, so that business code stays free to
 *     change
 */
public record Layering(
    Figure calls,
    List<Layer> layers,
    Timeouts timeouts,
    Figure elapsedMs,
    Map<String, Double> atLeast,
    Map<String, String> held) {
  public static final Layering UNKNOWN =
      new Layering(Figure.UNKNOWN, List.of(), Timeouts.UNKNOWN, Figure.UNKNOWN, Map.of(), Map.of());

  public static final String CALLS = "calls";
  public static final String ATTEMPT_TIMEOUT = "attemptTimeoutMs";
  public static final String DEADLINE = "deadlineMs";
  public static final String ELAPSED = "elapsedMs";

  /** One retry of a chain. */
  public record Layer(String id, String path, int line, Figure attempts) {}

  /** The figure or, if it is unknown, the number that is sure. */
  public Figure orAtLeast(Figure figure, String key) {
    return figure.isUnknown() && atLeast.containsKey(key) ? Figure.of(atLeast.get(key)) : figure;
  }
}
