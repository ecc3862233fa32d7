package dev.retrycensus.checker.words;

import dev.retrycensus.registry.Carrier;
import java.util.Optional;
import java.util.Set;

/** What names say about limits, and about the end of the retries. */
public final class BoundWords {
  private static final Set<String> MOST =
      Words.set("max maximum cap ceiling limit upper threshold");
  private static final Set<String> WHOLE = Words.set("total elapsed deadline overall expiration");
  private static final Set<String> COUNTED = Words.set("retry retries attempts tries");
  private static final Set<String> COUNTS = Words.set("count num times");
  private static final Set<String> ONE_WAIT = Words.set("sleep wait delay interval");
  private static final Set<String> NO_DELAY =
      Words.set("empty absent error stop failed none never no");
  private static final Set<String> ASSERTS =
      Words.set("checkState checkArgument verify isTrue state");
  private static final Set<String> CHECKS =
      Words.set("check ensure throw rethrow propagate handle");
  private static final Set<String> ASKS = Words.set("should can allow retry continue");
  private static final Set<String> STARTS_TASK = Words.set("schedule submit execute thread async");
  private static final Set<String> SHUT_DOWN =
      Words.set(
          "shutdown shutting stop stopped stopping closed closing cancel cancelled canceled terminated terminating disposed destroyed aborted interrupted");
  private static final Set<String> LIVE = Words.set("running alive active started run");
  private static final Set<String> FINAL_STATES =
      Words.set(
          "failed dead dlq abandoned exhausted terminated cancelled canceled aborted expired discarded off fatal closed stopped shutdown");
  private static final Set<String> MOVES = Words.set("mark move send transition");
  private static final Set<String> PASSES = Words.set("elapsed waited spent slept age passed");
  private static final Set<String> RUNS_OUT = Words.set("remaining remain left");
  private static final Set<String> STANDS =
      Words.set("start started begin first deadline end until expiry expires expiration max");
  private static final Set<String> LESS = Words.set("isBefore before isLessThan isShorterThan");
  private static final Set<String> MORE = Words.set("isAfter after isGreaterThan isLongerThan");
  private static final Set<String> INTERRUPTS =
      Words.set(
          "InterruptedException InterruptedIOException ClosedByInterruptException CancellationException");
  private static final Set<String> CHORES =
      Words.set("min max size equals is has set increment new add init to of builder build clear");
  private static final Set<String> MAPPED =
      Words.set("Entity Table Document Column Embeddable MappedSuperclass");
  private static final Set<String> STORES = Words.set("dao repository mapper store");
  private static final Set<String> SAVES = Words.set("save insert update persist upsert create");
  private static final Set<String> RUNS_POLICY = Words.set("run execute call retryWhen");

  private static final Set<String> CALLBACKS =
      Words.set("run call on accept handle failed failure completed operation apply");
  private static final Set<String> LOOKS =
      Words.set("get is has can current interrupt size code status name length");
  private static final Set<String> SETTING_VERBS = Words.set("get opt property read lookup getenv");
  private static final Set<String> BY_PRODUCTS =
      Words.set("total sum elapsed spent slept jitter random");
  private static final Set<String> NULL_CHECKS =
      Words.set("requireNonNull checkNotNull notNull notNegative checkNonNegative checkPositive");
  private static final Set<String> KEYED =
      Words.set(
          "map hashtable properties props config conf configuration settings env environment options preferences parameters params context");
  private static final Set<String> HARMLESS_OPTIONS =
      Words.set(
          "build builder custom name named label listener listeners log logger metrics recover fallback publisher string");
  private static final Set<String> ROUNDING = Words.set("floor ceil round rint");
  private static final Set<String> INTERRUPTIBLE = Words.set("sleep wait await");

  private static final Set<String> DOCUMENTING =
      Words.set(
          "deprecated suppress testing null nullable nonnull return varargs beta contract immutable safe experimental incubating");

  private static final Set<String> INSTRUMENTS =
      Words.set(
          "metric metrics meter stats statistics monitor monitors sensor histogram gauge span tracer log logger mdc");
  private static final Set<String> REPORTS =
      Words.set("inc mark record observe printStackTrace addSuppressed");
  private static final Set<String> RESETS = Words.set("reset clear remove restart");

  private static final Set<String> APPLIES =
      Words.set("run execute call decorate next compute calculate should allow continue");

  private BoundWords() {}

  /** A name for a time, a limit, a factor or something else about retries. */
  public static boolean isSetting(String name) {
    return Names.timing(name) != Timing.NONE
        || Names.speaksOfRetry(name)
        || isCeiling(name)
        || Names.isFactor(name)
        || Words.of(name).has("jitter");
  }

  /**
   * {@code hasNext()}, {@code isExpired()}, {@code canRetry()}: its answer changes as attempts or
   * time pass.
   */
  public static boolean mayRunOut(String name, boolean isBareCall) {
    return carrierOfFlag(name, true).or(() -> carrierOfFlag(name, false)).isPresent()
        || (isBareCall
            && (Words.of(name).has("next")
                || Words.of(name).has("more")
                || runsOut(name)
                || (Names.speaksOfRetry(name) && !Words.of(name).first().equals("is"))));
  }

  /** {@code run}, {@code onFailure}: a method that an executor or a library calls. */
  public static boolean isCallback(String method) {
    return CALLBACKS.contains(Words.of(method).first());
  }

  /** {@code getHost()}, {@code isOpen()}: it asks, and does no work. */
  public static boolean onlyLooks(String method, int arguments) {
    return arguments == 0 && !method.equals("get") && LOOKS.contains(Words.of(method).first());
  }

  /** {@code await()} and {@code waitFor()}, without a time. */
  public static boolean awaitsResult(String method) {
    return !Words.of(method).has("sleep")
        && INTERRUPTIBLE.contains(Words.of(method).first())
        && !Names.speaksOfRetry(method);
  }

  public static boolean isInterruptible(String method) {
    return INTERRUPTIBLE.contains(method);
  }

  /** {@code getInt}, {@code propertyAsLong}, {@code getOrDefault}. */
  public static boolean looksUpSetting(String method) {
    return SETTING_VERBS.contains(Words.of(method).first()) && !method.contains("Header");
  }

  /** A variable that is made from the delay, and is not the delay. */
  public static boolean isByProduct(String name) {
    return Words.of(name).hasAny(BY_PRODUCTS);
  }

  public static boolean returnsItsArgument(String method) {
    return NULL_CHECKS.contains(method);
  }

  public static boolean rounds(String method) {
    return ROUNDING.contains(method);
  }

  /** {@code maxDelay}, {@code DELAY_CEILING}, {@code retryLimit}. */
  public static boolean isCeiling(String name) {
    return Words.of(name).hasAny(MOST);
  }

  /** {@code maxRetries}, {@code RETRY_LIMIT}, {@code attempts}; not {@code retryCode}. */
  public static boolean limitsAttempts(String name) {
    Words words = Words.of(name);
    return Names.timing(name) == Timing.NONE
        && Names.speaksOfRetry(name)
        && (words.hasAny(MOST)
            || words.hasAny(COUNTS)
            || (COUNTED.contains(words.last()) && !words.last().equals("retry")));
  }

  /** What a policy's setting limits. */
  public static Optional<Carrier> carrierOfSetting(String name) {
    Words words = Words.of(name);
    if (Names.timing(name) == Timing.NONE && !words.has("period") && !words.has("expiry")) {
      return limitsAttempts(name) || COUNTED.contains(name)
          ? Optional.of(Carrier.MAX_ATTEMPTS)
          : Optional.empty();
    }
    if (words.hasAny(WHOLE) || (words.hasAny(MOST) && spansRetries(words))) {
      return Optional.of(Carrier.MAX_WINDOW);
    }
    return words.hasAny(MOST) && !words.has("jitter")
        ? Optional.of(Carrier.MAX_DELAY)
        : Optional.empty();
  }

  /**
   * What a flag or a question limits, if it must have this value for there to be another attempt.
   */
  public static Optional<Carrier> carrierOfFlag(String name, boolean value) {
    Words words = Words.of(name);
    if (value != words.has("not")) {
      return Optional.empty();
    }
    if (words.has("expired") || (words.has("timed") && words.has("out"))) {
      return Optional.of(Carrier.MAX_WINDOW);
    }
    if (words.has("exhausted")) {
      return Optional.of(Carrier.MAX_ATTEMPTS);
    }
    return words.has("terminal") || words.has("dead")
        ? Optional.of(Carrier.TERMINAL_STATE)
        : Optional.empty();
  }

  /** Whether a flag with this value says that nobody has stopped the work. */
  public static boolean meansNotStopped(String name, boolean value) {
    Words words = Words.of(name);
    return words.hasAny(value != words.has("not") ? LIVE : SHUT_DOWN);
  }

  /** {@code FAILED}, {@code DEAD_LETTERED}. */
  public static boolean isFinalState(String constant) {
    return Names.isUpperCase(constant) && Words.of(constant).hasAny(FINAL_STATES);
  }

  /** {@code markDead}, {@code sendToDlq}. */
  public static boolean movesToFinalState(String method) {
    Words words = Words.of(method);
    return MOVES.contains(words.first()) && words.hasAny(FINAL_STATES);
  }

  public static boolean meansNoDelay(String name) {
    return NO_DELAY.contains(Words.of(name).first())
        && (Names.timing(name) == Timing.NONE || Names.isUpperCase(name))
        && !isCeiling(name);
  }

  /** A method that throws unless its first argument is true. */
  public static boolean asserts(String method) {
    return ASSERTS.contains(method);
  }

  public static boolean checks(String method) {
    return Words.of(method).hasAny(CHECKS);
  }

  /** {@code allowRetry}, {@code continueOrPropagate}. */
  public static boolean asksPermission(String method) {
    return ASKS.contains(Words.of(method).first());
  }

  /**
   * {@code submit}, {@code runAsync}, {@code Thread}: what it is given runs apart from its caller.
   */
  public static boolean startsTask(String name) {
    Words words = Words.of(name);
    return STARTS_TASK.contains(words.first()) || words.last().equals("async");
  }

  /** {@code elapsedMs}, {@code timeSpent}. */
  public static boolean passes(String name) {
    return Words.of(name).hasAny(PASSES) || Names.isClock(name);
  }

  /** {@code remainingMs}, {@code retriesLeft}. */
  public static boolean runsOut(String name) {
    return Words.of(name).hasAny(RUNS_OUT);
  }

  /** {@code deadline}, {@code startTime}: a point in time that does not move. */
  public static boolean standsStill(String name) {
    return Words.of(name).hasAny(STANDS);
  }

  /** -1 for a method such as {@code isBefore}, 1 for {@code isAfter}, and 0 for any other. */
  public static int order(String method) {
    return LESS.contains(method) ? -1 : MORE.contains(method) ? 1 : 0;
  }

  public static boolean isInterrupt(String exception) {
    return INTERRUPTS.contains(exception);
  }

  public static boolean ignoresInterrupts(String method) {
    Words words = Words.of(method);
    return method.contains("Uninterruptibl") || (words.has("sleep") && words.has("quietly"));
  }

  /** A call beside the attempt, which is not what is retried. */
  public static boolean isChore(String method) {
    return CHORES.contains(Words.of(method).first());
  }

  /** {@code metrics.add(...)}, {@code retries.inc()}: it tells people, and changes nothing. */
  public static boolean reports(String receiver, String method) {
    return Words.of(receiver).hasAny(INSTRUMENTS) || REPORTS.contains(method);
  }

  /** {@code reset}, {@code clear}: the receiver starts afresh. */
  public static boolean resets(String method) {
    return RESETS.contains(Words.of(method).first());
  }

  /** An annotation that speaks to readers and checkers, and to no framework. */
  public static boolean onlyDocuments(String annotation) {
    return Words.of(annotation).hasAny(DOCUMENTING);
  }

  /** A type whose {@code get(key)} looks a setting up. */
  public static boolean holdsKeyedSettings(String type) {
    return Words.of(type).hasAny(KEYED);
  }

  /** A step or an attribute that names a policy, builds it or listens to it. */
  public static boolean leavesPolicyAsItIs(String option) {
    Words words = Words.of(option);
    return words.hasAny(HARMLESS_OPTIONS)
        || words.first().equals("on")
        || words.first().equals("do")
        || words.first().equals("get");
  }

  /** An annotation by which a framework stores a type or a field. */
  public static boolean mapsToStorage(String annotation) {
    return MAPPED.contains(annotation) || annotation.startsWith("DynamoD");
  }

  /** {@code TaskDao.save}, {@code JobRepository.update}. */
  public static boolean saves(String type, String method) {
    return isStore(type) && SAVES.contains(Words.of(method).first());
  }

  public static boolean isStore(String type) {
    return STORES.contains(Words.of(type).last());
  }

  /**
   * {@code execute}, {@code executeSupplier}, {@code decorateCallable}, {@code nextBackOff}: what
   * it gives is no longer a policy.
   */
  public static boolean appliesPolicy(String method) {
    return runsPolicy(method) || APPLIES.contains(Words.of(method).first());
  }

  /** A method that applies a policy to one operation. */
  public static boolean runsPolicy(String method) {
    return RUNS_POLICY.contains(method);
  }

  /** {@code maxDuration}, {@code maxRetryTime}; not {@code maxBackoffTime}. */
  private static boolean spansRetries(Words words) {
    boolean ofRetries = words.has("retry") && (words.has("time") || words.has("duration"));
    return !words.hasAny(ONE_WAIT)
        && (ofRetries || (words.has("duration") && !words.has("backoff")));
  }
}
