package dev.retrycensus.checker.words;

import java.util.Set;

/** The library methods and the names by which arithmetic on a delay is recognized. */
public final class GrowthWords {
  private static final Set<String> POWERS =
      Words.set("pow scalb checkedPow saturatedPow powExact unsignedPowExact");
  private static final Set<String> MULTIPLYING =
      Words.set(
          "multipliedBy multiply multiplyExact saturatedMultiply saturatingMultiply checkedMultiply"
              + " safeMultiply multiplySaturated multiplyCap multiplyAndCap mul shiftLeft");
  private static final Set<String> ADDING =
      Words.set("plus addAndGet getAndAdd addExact saturatedAdd checkedAdd");
  private static final Set<String> SLEEPING =
      Words.set("sleep sleepUninterruptibly sleepQuietly parkNanos");
  private static final Set<String> TAKING_UNIT =
      Words.set("schedule await timer delay delayedExecutor");
  private static final Set<String> BIT_COUNTS =
      Words.set("numberOfLeadingZeros numberOfTrailingZeros bitCount bitLength");
  private static final Set<String> NARROW_TYPES = Words.set("byte short char");

  private GrowthWords() {}

  public static boolean isPower(String method) {
    return POWERS.contains(method);
  }

  public static boolean isExponential(String method) {
    return method.equals("exp") || method.equals("expm1");
  }

  public static boolean multiplies(String method) {
    return MULTIPLYING.contains(method);
  }

  public static boolean adds(String method) {
    return ADDING.contains(method) || Units.after("plus", method) != null;
  }

  /** {@code sleep}, {@code ofSeconds}: a lone argument is an amount of time. */
  public static boolean impliesUnit(String method) {
    return SLEEPING.contains(method)
        || Units.after("of", method) != null
        || Units.after("to", method) != null
        || Units.after("plus", method) != null;
  }

  /** As {@link #impliesUnit}, or a method that takes an amount and its unit. */
  public static boolean mayTakeTime(String method) {
    return impliesUnit(method) || TAKING_UNIT.contains(method);
  }

  /** The reactive operator whose function is handed the errors. */
  public static boolean isRetryOperator(String method) {
    return method.equals("retryWhen");
  }

  /** How many arguments a lookup in a list or a map takes; -1 for any other method. */
  public static int arityOfLookup(String method) {
    return method.equals("get") ? 1 : method.equals("getOrDefault") ? 2 : -1;
  }

  /** Most lists hold no delays, so one must be named as a constant, as times or for retries. */
  public static boolean mayNameDelayList(String name) {
    return Names.isUpperCase(name)
        || Names.timing(name).atLeast(Timing.TIME)
        || Names.speaksOfRetry(name)
        || Names.waits(name);
  }

  /** {@code intervals}, {@code TIMEOUTS}: one may be anything, but a series is a backoff. */
  public static boolean namesIntervals(String name) {
    return Names.timing(name) == Timing.TIME
        && (Words.of(name).has("intervals") || Words.of(name).has("timeouts"));
  }

  /** The type of one delay in a table. A byte is data, and an Instant is no length of time. */
  public static boolean mayBeDelay(String type) {
    return (TypeNames.isNumber(type) && !type.equalsIgnoreCase("byte")) || type.equals("Duration");
  }

  /** The type of a table, which is empty where the code does not say. */
  public static boolean mayHoldDelays(String type) {
    return type.isEmpty() || type.equals("var") || mayBeDelay(TypeNames.lastName(type));
  }

  public static boolean countsBits(String method) {
    return BIT_COUNTS.contains(method);
  }

  /** A primitive type that is too small for a delay in milliseconds. */
  public static boolean isNarrow(String type) {
    return NARROW_TYPES.contains(type);
  }

  /** {@code delayLevel}, {@code setDelayTimeLevel}. */
  public static boolean namesDelayLevel(String name) {
    // It is asked of every word beside a plus, and few are worth splitting.
    return (name.contains("evel") || name.contains("EVEL"))
        && Words.of(name).has("delay")
        && Words.of(name).has("level");
  }
}
