package dev.retrycensus.checker.words;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the names of types, methods and constants say about growing backoff. */
public final class PolicyWords {
  /** The key of a gRPC service config, which is built as a map, that makes its retries grow. */
  public static final String SERVICE_CONFIG_KEY = "backoffMultiplier";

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
  private static final Set<String> FACTORY_VERBS =
      Words.set("of create new builder from with default defaults custom");
  private static final Set<String> SETTINGS =
      Words.set(
          "max maximum min minimum initial base first delay interval wait sleep backoff multiplier"
              + " factor exponential coefficient jitter random randomization timeout duration"
              + " elapsed limit attempts retry retries redelivery redeliveries expiration");
  private static final Set<String> USING_VERBS = Words.set("get is should next sleep");
  private static final Set<String> PAUSING =
      Words.set("pause sleep wait await backoff delay park snooze throttle pace");
  private static final Pattern LISTENER =
      Pattern.compile(
          "(on|do(On|Before|After|First|Finally)|log)([A-Z].*)?|.*Listeners?|.*Callback");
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
    return !words.hasAny(FIXED) && (words.hasAny(GROWTH) || FACTORY_VERBS.contains(words.first()));
  }

  /** A type whose constants, factories or arguments may say that it grows. */
  public static boolean mayOwnPolicy(String type) {
    Words words = Words.of(type);
    return words.has("backoff")
        || words.has("backoffs")
        || (!words.last().equals("exception") && (words.has("retry") || words.has("retryer")))
        || type.matches(
            "Retries|Retryers|Delay(s|Type|Strategy|Policy)?|Wait(Strategy|Strategies)");
  }

  /**
   * A quick test that each name of a policy passes. It runs on every word of the tree, so it
   * allocates nothing.
   */
  public static boolean hasStem(String word) {
    for (int at = 0; at + 4 <= word.length(); at++) {
      String stem =
          switch (word.charAt(at) | 0x20) {
            case 'b' -> "back";
            case 'd' -> "dela";
            case 'j' -> "jitt";
            case 'r' -> (word.charAt(at + 2) | 0x20) == 't' ? "retr" : "reco";
            case 's' -> "slee";
            case 'w' -> "wait";
            default -> null;
          };
      if (stem != null
          && (word.charAt(at + 1) | 0x20) == stem.charAt(1)
          && word.regionMatches(true, at, stem, 0, 4)) {
        return true;
      }
    }
    return false;
  }

  public static boolean endsInBackoff(String type) {
    return type.endsWith("Backoff") || type.endsWith("BackOff");
  }

  /** {@code Builder} in {@code new Backoff.Builder()}. */
  public static boolean isNestedBuilder(String type) {
    return type.matches("Builder|Provider|Factory");
  }

  public static boolean isCurve(String method) {
    return method.equals("exponential") || method.equals("fibonacci");
  }

  /** {@code PollStrategy.exponential}: the method's name is all that speaks of growth. */
  public static boolean isCurveFactory(String type, String method) {
    return isCurve(method) && type.matches(".*(Strateg|Polic)(y|ies)");
  }

  /** {@code useExponentialBackOff}, which needs no argument. */
  public static boolean switchesGrowthOn(String method) {
    return asksForGrowingWait(method) && method.matches("(use|with|enable|new).*");
  }

  /** {@code setMaxBackoff}. */
  public static boolean isLongestBackoff(String name) {
    Words words = Words.of(name);
    return words.has("backoff") && (words.has("max") || words.has("maximum"));
  }

  /** A key or a method that has to do with the timing or the number of attempts. */
  public static boolean namesSetting(String name) {
    return Words.of(name).hasAny(SETTINGS);
  }

  /** {@code setMaxDelay}; not {@code nextDelay} or {@code retry}, which use the policy. */
  public static boolean changesSetting(String method) {
    Words words = Words.of(method);
    boolean runs = words.all().size() == 1 && Names.speaksOfRetry(words.first());
    return namesSetting(method) && !runs && !USING_VERBS.contains(words.first());
  }

  /**
   * {@code onRetry}, {@code addListener}. Ids leave such calls out, so a change here changes ids.
   */
  public static boolean addsListener(String method) {
    return LISTENER.matcher(method).matches();
  }

  /** {@code pause}, {@code backOff}. */
  public static boolean pauses(String method) {
    return PAUSING.contains(Words.of(method).first());
  }

  public static boolean makesMapEntry(String method) {
    return method.matches("put|of|entry");
  }

  /** A method that gives the name of an enum's constant. */
  public static boolean spellsConstant(String method) {
    return method.equals("name") || method.equals("toString");
  }

  /** A method that takes a strategy's constant without choosing it. */
  public static boolean comparesOrLists(String method) {
    return method.matches("equals|contains|of");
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

  public static boolean setsByKey(String method) {
    return method.equals("put") || method.equals("putIfAbsent") || method.equals("setProperty");
  }

  /** {@code retry.backoff.max.ms} for {@code RETRY_BACKOFF_MAX_MS_CONFIG}. */
  public static String keyNamedBy(String constant) {
    return constant.toLowerCase(Locale.ROOT).replace('_', '.').replaceFirst("\\.config$", "");
  }
}
