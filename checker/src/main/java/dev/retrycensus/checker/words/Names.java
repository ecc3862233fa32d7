package dev.retrycensus.checker.words;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a name suggests. A name may add a site; no caller lets one remove a site. */
public final class Names {
  private static final Set<String> DELAY =
      Words.set(
          "backoff backoffs delay delays sleep sleeps wait waits pause pauses cooldown cooloff"
              + " holdoff snooze nap sleeptime waittime waitms sleepms delayms retrydelay");
  private static final Set<String> TIME =
      Words.union(
          Units.TIME_WORDS,
          "timeout timeouts interval intervals duration durations deadline ttl time expiration visibility");
  private static final Set<String> RETRY =
      Words.set(
          "retry retries retried retrying retryer retrier retryable retriable attempt attempts"
              + " reattempt tries reconnect reconnects reconnection reconnecting redeliver"
              + " redelivery redeliveries resend resends backoff failover");
  private static final Set<String> FAILURE =
      Words.set(
          "try fail fails failed failure failures error errors err exception exceptions restart"
              + " restarts consecutive miss misses strikes delivery receive poll");
  private static final Set<String> COUNTS_ATTEMPTS =
      Words.set(
          "attempt attempts retry retries retried tries tried try failures fails reconnects"
              + " restarts redeliveries resends misses strikes retrycount trycount failcount");
  private static final Set<String> COUNTS =
      Words.set(
          "count counter cnt num number no nr n index idx i times turn turns round rounds level"
              + " step iteration iterations iter far made done attempted exponent");
  private static final Set<String> LIMIT =
      Words.set("max maximum min minimum limit default allowed should can is has");
  private static final Set<String> RELATIONS = Words.set("per between before after on for to");
  private static final Set<String> ORDINALS = Words.set("index idx level id size number num");
  private static final Set<String> LATER = Words.set("after at in until date next");
  private static final Set<String> TALLY =
      Words.set(
          "total sum accum avg average mean accumulated cumulative elapsed spent count counter stats"
              + " metric metrics sensor histogram record");
  private static final Set<String> WAIT_VERBS =
      Words.set(
          "sleep wait await park schedule reschedule delay delayed pause backoff snooze timer");
  private static final Set<String> WAIT_WORDS = Words.set("sleep delayed later reschedule");
  private static final Set<String> RUNS =
      Words.set("run queue complete execute submit retry send resume maybe try do async then");
  private static final Set<String> RANDOM = Words.set("random rand rnd rng jitter jittered");
  private static final Set<String> DRAWS =
      Words.set("random nextInt nextLong nextDouble nextFloat nextGaussian");
  private static final Set<String> ENDLESS =
      Words.set("forever infinite infinity unlimited unbounded");
  private static final Set<String> ACCESSOR_VERBS = Words.set("get is set with");
  private static final Set<String> TEXT_MAKERS =
      Words.set(
          "trace debug info warn warning error severe fatal fine finer finest log print println printf format formatted");
  private static final Set<String> FACTOR =
      Words.set("factor multiplier multiple coefficient rate growth scale base exponent");
  private static final Set<String> PREVIOUS = Words.set("previous prev last current cur curr");
  private static final Set<String> CLOCKS =
      Words.set(
          "currentTimeMillis nanoTime millis milliseconds nanoseconds instant currentTime"
              + " currentTimeMs elapsedRealtime uptimeMillis");

  /** A name with none of these words means nothing, and most have none. */
  private static final Set<String> TELLING =
      Stream.of(
              DELAY,
              TIME,
              RETRY,
              FAILURE,
              COUNTS_ATTEMPTS,
              COUNTS,
              WAIT_VERBS,
              WAIT_WORDS,
              Words.set("period after now clock instant"))
          .flatMap(Set::stream)
          .collect(Collectors.toCollection(HashSet::new));

  private static final Meaning NOTHING =
      new Meaning(Timing.NONE, false, false, false, false, false);
  private static final int MEMO_LIMIT = 200_000;
  private static final Map<String, Meaning> MEMO = new ConcurrentHashMap<>();

  private static final Map<String, Optional<TimeUnit>> UNITS = new ConcurrentHashMap<>();

  private record Meaning(
      Timing timing, boolean waits, boolean retry, boolean counter, boolean count, boolean clock) {}

  private Names() {}

  /** What the name of a variable, field or method says about its value. */
  public static Timing timing(String name) {
    return meaning(name).timing();
  }

  /** Whether the name has this much timing, or reads a clock. */
  public static boolean saysTiming(String name, Timing wanted) {
    Meaning meaning = meaning(name);
    return meaning.timing().atLeast(wanted) || meaning.clock();
  }

  /** {@code sleep}, {@code awaitTermination}, {@code scheduleRetry}, {@code postDelayed}. */
  public static boolean waits(String methodName) {
    return meaning(methodName).waits();
  }

  /** {@code Backoff}, {@code DelayStrategy}: what such a type's methods return is a delay. */
  public static boolean isDelayType(String type) {
    String role = "(Policy|Strategy|Calculator|Function|Generator|Provider|Supplier|Utils?|Impl)$";
    return timing(type) == Timing.DELAY
        && DELAY.contains(Words.of(type.replaceFirst(role, "")).last());
  }

  public static boolean speaksOfRetry(String name) {
    return meaning(name).retry();
  }

  /** {@code attempt}, {@code getRetryCount}, {@code numFailures}; not {@code maxRetries}. */
  public static boolean countsAttempts(String name) {
    return meaning(name).counter();
  }

  /** {@code n}, {@code count}, {@code level}: it may count anything. */
  public static boolean counts(String name) {
    return meaning(name).count();
  }

  /** {@code errors}, {@code pastAttempts}: a collection with one item for each failure. */
  public static boolean countsFailuresBySize(String name) {
    Words words = Words.of(name);
    return isFailures(words) || words.last().equals("attempts");
  }

  public static boolean isRandom(String name) {
    Words words = Words.of(name);
    return words.hasAny(RANDOM) || draws(name);
  }

  /** As {@link Units#inName}, worked out once for each name. */
  public static @Nullable TimeUnit unit(String name) {
    return UNITS.computeIfAbsent(name, key -> Optional.ofNullable(Units.inName(key))).orElse(null);
  }

  /** {@code System.nanoTime()}, {@code clock.millis()}, {@code Instant.now(clock)}. */
  public static boolean readsClock(String method, String receiver, int arguments) {
    if (arguments > 0 || !isClock(method)) {
      return method.equals("now");
    }
    Words words = Words.of(method);
    boolean isBareUnit = words.all().size() == 1 && unit(method) != null;
    return !words.last().equals("clock")
        && (!isBareUnit
            || isClock(receiver)
            || Words.of(receiver).has("time")
            || receiver.equals("SYSTEM"));
  }

  public static boolean isFactor(String name) {
    return FACTOR.contains(Words.of(name).last());
  }

  public static boolean isPrevious(String name) {
    return Words.of(name).hasAny(PREVIOUS);
  }

  public static boolean isClock(String name) {
    return meaning(name).clock();
  }

  /** Written as a type: {@code RetryPolicy}. */
  public static boolean isTypeLike(String name) {
    return !name.isEmpty() && Character.isUpperCase(name.charAt(0)) && !isUpperCase(name);
  }

  /** Written as a constant: {@code MAX_DELAY_MS}. */
  public static boolean isUpperCase(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLowerCase(name.charAt(i))) {
        return false;
      }
    }
    return !name.isEmpty() && Character.isUpperCase(name.charAt(0));
  }

  private static Meaning meaning(String name) {
    Meaning known = MEMO.get(name);
    if (known == null) {
      if (MEMO.size() > MEMO_LIMIT) {
        MEMO.clear();
      }
      known = read(name);
      MEMO.put(name, known);
    }
    return known;
  }

  private static Meaning read(String name) {
    Words words = Words.of(name);
    if (name.length() > 1 && !words.hasAny(TELLING)) {
      return NOTHING;
    }
    boolean retry = words.hasAny(RETRY);
    boolean counted = COUNTS.contains(words.last()) || COUNTS.contains(words.first());
    boolean timed = isTime(words) || words.hasAny(DELAY);
    boolean counter =
        !words.hasAny(LIMIT)
            && !isUpperCase(name)
            && ((COUNTS_ATTEMPTS.contains(words.last())
                    && !words.hasAny(RELATIONS)
                    && Units.inName(name) == null)
                || (COUNTS.contains(words.last()) && (retry || words.hasAny(FAILURE)))
                || (!timed && (counted || words.has("consecutive")) && isFailures(words)));
    boolean waits =
        WAIT_VERBS.contains(words.first())
            || words.hasAny(WAIT_WORDS)
            || (RUNS.contains(words.first()) && (words.has("after") || words.has("schedule")))
            || name.equals("setTimer");
    boolean count =
        name.length() == 1 || (COUNTS.contains(words.last()) && !words.last().equals("step"));
    boolean clock =
        CLOCKS.contains(name)
            || words.has("now")
            || words.has("clock")
            || name.startsWith("getCurrentTime");
    return new Meaning(timingOf(words, retry, counter), waits, retry, counter, count, clock);
  }

  private static boolean isFailures(Words words) {
    return words.last().endsWith("s") && FAILURE.contains(words.last());
  }

  /** A period is as often one of accounting as of time, unless the name says no more. */
  private static boolean isTime(Words words) {
    return words.hasAny(TIME)
        || (words.last().equals("period") && (words.all().size() == 1 || words.hasAny(RETRY)));
  }

  private static Timing timingOf(Words words, boolean retry, boolean counter) {
    if (counter || ORDINALS.contains(words.last())) {
      return Timing.NONE;
    }
    boolean delay = words.hasAny(DELAY) || (retry && (isTime(words) || words.hasAny(LATER)));
    if (delay && !words.hasAny(TALLY)) {
      return Timing.DELAY;
    }
    return delay || isTime(words) ? Timing.TIME : Timing.NONE;
  }

  /** The getter that goes with a setter; empty for any other name. */
  public static String getterFor(String method) {
    boolean setter =
        method.length() > 3 && method.startsWith("set") && Character.isUpperCase(method.charAt(3));
    return setter ? "get" + method.substring(3) : "";
  }

  /**
   * {@code maxDelay} for {@code getMaxDelay}, {@code setMaxDelay} or {@code withMaxDelay}; any
   * other name as it is.
   */
  public static String property(String method) {
    for (String verb : ACCESSOR_VERBS) {
      if (method.length() > verb.length()
          && method.startsWith(verb)
          && Character.isUpperCase(method.charAt(verb.length()))) {
        return Character.toLowerCase(method.charAt(verb.length()))
            + method.substring(verb.length() + 1);
      }
    }
    return method;
  }

  /** A library's constant for no limit, such as {@code FOREVER}. */
  public static boolean meansForever(String constant) {
    return constant.equals("MAX") || Words.of(constant).hasAny(ENDLESS);
  }

  /** A method that draws a random number. */
  public static boolean draws(String method) {
    return DRAWS.contains(method);
  }

  public static boolean formats(String method) {
    return method.equals("format") || method.equals("formatted");
  }

  /** Whether a method of this name logs, prints or formats its arguments. */
  public static boolean makesText(String method) {
    return TEXT_MAKERS.contains(method);
  }

  public static boolean isSize(String name) {
    return name.equals("length") || name.equals("size");
  }

  /** {@code numberOfWaits}, {@code numSleeps}: how many there were, not how long. */
  public static boolean isNumberOf(String name) {
    Words words = Words.of(name);
    return (words.first().equals("number") || words.first().equals("num"))
        && DELAY.contains(words.last())
        && unit(name) == null;
  }
}
