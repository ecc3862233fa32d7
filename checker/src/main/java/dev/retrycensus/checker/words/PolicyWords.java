package dev.retrycensus.checker.words;

import java.util.List;
import java.util.Set;

/** What the names of types, methods and constants say about growing backoff. */
public final class PolicyWords {
  private static final Set<String> GROWTH =
      Words.set(
          "exponential exponentially exp fibonacci linear incremental incrementing increasing"
              + " progressive geometric polynomial quadratic decorrelated doubling");
  private static final Set<String> WAITING =
      Words.set(
          "backoff retry retries retryer retrier retrying delay wait sleep sleeper jitter reconnect reconnection");
  private static final Set<String> FIXED =
      Words.set("fixed constant no none zero stop noop never uniform static immediate");
  private static final Set<String> ROLES =
      Words.set(
          "policy strategy builder provider factory spec function retry retryer retrier handler"
              + " interceptor calculator backoff");
  private static final Set<String> MULTIPLIERS =
      Words.set("multiplier factor coefficient exponent");
  private static final Set<String> CHOOSING =
      Words.set("set with use using of new create enable build add default random truncated");
  private static final Set<String> QUERIES =
      Words.set("get is has should calculate compute next check validate assert");

  private PolicyWords() {}

  /** {@code ExponentialBackoff}, {@code LINEAR_BACKOFF}, {@code withFibonacciRetry}. */
  public static boolean saysGrowingWait(String name) {
    Words words = Words.of(name);
    return words.hasAny(GROWTH) && words.hasAny(WAITING) && !name.endsWith("Exception");
  }

  /** {@code exponentialBackoff}, {@code runWithLinearBackoff}; not {@code logLinearBackoff}. */
  public static boolean asksForGrowingWait(String method) {
    Words words = Words.of(method);
    return saysGrowingWait(method)
        && (GROWTH.contains(words.first())
            || WAITING.contains(words.first())
            || words.hasAny(CHOOSING));
  }

  /** {@code Backoff}, {@code JitterBackoffPolicy}; not {@code FixedBackOff}. */
  public static boolean isBackoffType(String type) {
    Words words = Words.of(type);
    return saysGrowingWait(type)
        || (words.has("backoff")
            && ROLES.contains(words.last())
            && !words.hasAny(FIXED)
            && !words.last().equals("handler"));
  }

  /** {@code RetryPolicy}, {@code Retryer}, {@code ReconnectStrategy}. */
  public static boolean namesPolicy(String type) {
    return Names.speaksOfRetry(type) && ROLES.contains(Words.of(type).last());
  }

  public static boolean isFactory(String method) {
    Words words = Words.of(method);
    return !words.hasAny(FIXED)
        && (words.hasAny(GROWTH)
            || words.first().matches("of|create|new|builder|from|with|default|defaults|custom"));
  }

  public static boolean isQuery(String method) {
    return QUERIES.contains(Words.of(method).first());
  }

  /** {@code backoffMultiplier}, {@code setRetryDelayFactor}. */
  public static boolean isBackoffMultiplier(String name) {
    Words words = Words.of(name);
    return MULTIPLIERS.contains(words.last())
        && words.hasAny(WAITING)
        && !words.has("jitter")
        && !words.has("random");
  }

  /** {@code setInitialBackoff}: only a wait that grows has a first value. */
  public static boolean isFirstBackoff(String name) {
    Words words = Words.of(name);
    return words.has("backoff") && (words.has("initial") || words.has("first"));
  }

  /** Whether the name can make {@link #saysGrowth} or {@link #describeGrowth} true. */
  public static boolean mayDescribeGrowth(String name) {
    Words words = Words.of(name);
    return words.hasAny(GROWTH)
        || words.has("multiplier")
        || words.has("initial")
        || words.has("base");
  }

  /** {@code BackoffType.EXPONENTIAL}, {@code Backoff.exponential}. */
  public static boolean saysGrowth(String name) {
    return Words.of(name).hasAny(GROWTH);
  }

  /**
   * Whether arguments of these names set up growth: a multiplier, or a first and a longest wait.
   */
  public static boolean describeGrowth(List<String> arguments) {
    List<Words> waits =
        arguments.stream()
            .filter(name -> Names.timing(name).atLeast(Timing.TIME))
            .map(Words::of)
            .toList();
    return arguments.stream().anyMatch(name -> Words.of(name).has("multiplier"))
        || (waits.stream().anyMatch(words -> words.has("initial") || words.has("base"))
            && waits.stream().anyMatch(words -> words.has("max") || words.has("maximum")));
  }
}
