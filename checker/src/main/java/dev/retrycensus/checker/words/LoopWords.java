package dev.retrycensus.checker.words;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words by which a loop shows that it retries. The index and the syntax tree share them. */
public final class LoopWords {
  private static final Set<String> SERVERS =
      Words.set(
          "server servers host hosts endpoint endpoints member members node nodes replica replicas"
              + " address addresses addr addrs broker brokers peer peers url urls uri uris mirror"
              + " mirrors");
  private static final Set<String> SUCCESS = Words.set("success successful succeeded ok");
  private static final Set<String> FAILURE =
      Words.set("fail failed failure failures throttled unavailable transient unprocessed");
  private static final Set<String> STATUSES = Words.set("429 500 502 503 504 TOO_MANY_REQUESTS");
  private static final Set<String> SENDING = Words.set("connect send request call execute rpc");
  private static final Set<String> ATTEMPTING =
      Words.set(
          "try connect open login register bind acquire lock send post publish offer submit upload"
              + " download write put save commit delete rename mkdir mkdirs");
  private static final Set<String> ACHIEVED =
      Words.set("connected open opened bound registered authenticated acquired sent");
  private static final Set<String> ONLY_ASKS =
      Words.set("is has exists contains equals size to current interrupt test");
  private static final Set<String> LOOKS =
      Words.set(
          "get check are was were does needs can should all any none matches starts ends compare verify");
  private static final Set<String> BYSTANDERS =
      Words.set("limiter semaphore breaker audit listener listeners tracer span");
  private static final Set<String> TAKES_NEXT =
      Words.set(
          "take poll pollFirst takeFirst next nextElement accept readLine receive remove"
              + " removeFirst pop dequeue select");
  private static final Set<String> RETRY_OBJECTS =
      Words.set("retry retryer retrier backoff policy strategy");
  private static final Set<String> RETRIES = Words.set("retry retries retrying");
  private static final Set<String> RETRY_RUNNERS =
      Words.set("retry retryer retrier template support");
  private static final Set<String> RETRY_TYPES =
      Words.set("retry retryable retryer retrier backoff");
  private static final Set<String> ERRORS =
      Words.set("error errors err exception busy rejected refused");
  private static final Set<String> ASKS_FOR_RETRY = Words.set("retry retryable retriable again");
  private static final Set<String> QUERIES =
      Words.set("get describe query fetch read poll check collect count list find");
  private static final Set<String> STATES =
      Words.set("status state phase progress count size offset");
  private static final Set<String> PROGRESS =
      Words.set(
          "running pending progress queued creating starting testing done finished completed complete ready active terminated");
  private static final Set<String> AWAITS = Words.set("await waitFor get");
  private static final Set<String> VIEWS =
      Words.set(
          "values keySet entrySet stream map mapToInt mapToLong filter anyMatch allMatch noneMatch sum orElse");
  private static final Set<String> SKIPS = Words.set("next skip advance");
  private static final Set<String> ITEMS =
      Words.set(
          "item element entry record row line file table page chunk batch split job task message candidate");
  private static final Set<String> PASSING = Words.set("transient throttled unavailable");
  private static final Set<String> ABOVE = Words.set("superclass parent cause enclosing");
  private static final Pattern RECONNECTING = Pattern.compile("(?i)\\bre-?connect(ing)?\\b");
  private static final Pattern RETRY_IN_TEXT =
      Pattern.compile("(?i)\\bre-?try(ing)?\\b|\\bretries\\b|try(ing)? again|\\battempts?\\b");

  private LoopWords() {}

  /** A name, or a string literal with its quotes, that speaks of trying again. */
  public static boolean saysRetry(String word) {
    if (word.startsWith("\"")) {
      return RETRY_IN_TEXT.matcher(word).find();
    }
    Words words = Words.of(word);
    return Names.speaksOfRetry(word)
        || words.has("again")
        || (words.has("try") && (words.has("max") || Names.countsAttempts(word)));
  }

  public static boolean saysReconnecting(String word) {
    return RECONNECTING.matcher(word).find();
  }

  /** {@code retry}, {@code retryPolicy}; not {@code retryQueue}. */
  public static boolean namesRetryObject(String name) {
    return saysRetry(name) && RETRY_OBJECTS.contains(Words.of(name).last());
  }

  /** An operation that answers whether it worked, as against a question that a poll asks. */
  public static boolean saysAttempt(String method) {
    return ATTEMPTING.contains(Words.of(method).first());
  }

  /** {@code isReady}, {@code size}: a call that attempts nothing. */
  public static boolean onlyAsks(String method) {
    return ONLY_ASKS.contains(Words.of(method).first());
  }

  /** {@code take}, {@code readLine}: each call gives another item. */
  public static boolean takesNext(String method) {
    return TAKES_NEXT.contains(method);
  }

  public static boolean asksForMore(String method) {
    return method.equals("hasNext") || method.equals("next") || method.startsWith("hasMore");
  }

  public static boolean isCompareAndSet(String method) {
    return method.matches("(weakC|c)ompareAnd(Set|Swap).*");
  }

  /** {@code isConnected}: the state that an attempt is to bring about. */
  public static boolean saysAchieved(String name) {
    return ACHIEVED.contains(Words.of(name).last());
  }

  public static boolean saysOutcome(String word) {
    return saysSuccess(word) || Words.of(word).hasAny(FAILURE);
  }

  /** An HTTP status after which clients try again. */
  public static boolean isRetriableStatus(String token) {
    return STATUSES.contains(token);
  }

  public static boolean saysStatus(String name) {
    return Words.of(name).has("status") || Words.of(name).has("code");
  }

  public static boolean saysSuccess(String word) {
    return Words.of(word).hasAny(SUCCESS);
  }

  public static boolean saysSending(String name) {
    return Words.of(name).hasAny(SENDING);
  }

  public static boolean saysSleep(String name) {
    return Words.of(name).has("sleep");
  }

  public static boolean saysServer(String name) {
    return Words.of(name).hasAny(SERVERS);
  }

  /** A node may be a server, or a part of a tree. */
  public static boolean saysNode(String name) {
    return name.toLowerCase(Locale.ROOT).contains("node");
  }

  /** {@code retryDelays}, {@code BACKOFF_MS}: a loop over these makes one attempt for each. */
  public static boolean saysSchedule(String name) {
    return Names.timing(name) == Timing.DELAY;
  }

  public static boolean mayWalkAttempts(String name) {
    return saysServer(name) || saysSchedule(name);
  }

  /** {@code checkReady}, {@code getState}: a poll's question, though it takes arguments. */
  public static boolean looksAtState(String method) {
    return LOOKS.contains(Words.of(method).first());
  }

  /** {@code rateLimiter}, {@code audit}: it admits an attempt or tells of one. */
  public static boolean namesBystander(String receiver) {
    return BYSTANDERS.contains(Words.of(receiver).last());
  }

  /**
   * {@code retry}, {@code withRetries}, {@code retryWhen}; not {@code retryCount}, {@code
   * isRetriable}.
   */
  public static boolean runsRetry(String method) {
    Words words = Words.of(method);
    return words.hasAny(RETRIES)
        && !onlyAsks(method)
        && !looksAtState(method)
        && (words.all().size() == 1
            || words.has("with")
            || RETRIES.contains(words.first())
            || words.last().equals("retry"))
        && (words.all().size() == 1 || !Names.counts(method))
        && Names.timing(method.replaceFirst("(?i)backoff$", "")) == Timing.NONE;
  }

  /** {@code retrier}, {@code retryTemplate}: what is called on it is tried again. */
  public static boolean namesRetryRunner(String name) {
    return Names.speaksOfRetry(name) && RETRY_RUNNERS.contains(Words.of(name).last());
  }

  /** {@code Retryable}, {@code ExponentialBackoff}; not {@code RetriableException}. */
  public static boolean namesRetryType(String type) {
    Words words = Words.of(type);
    return type.equals("Failsafe")
        || (words.hasAny(RETRY_TYPES)
            && !TypeNames.isException(type)
            && !words.has("non")
            && !words.has("properties"));
  }

  /** {@code failed}, {@code hasErrors}, {@code READ_ERROR}; not a logger's {@code error}. */
  public static boolean saysFailure(String name) {
    return Words.of(name).hasAny(FAILURE)
        || (Words.of(name).hasAny(ERRORS) && !Names.makesText(name));
  }

  /** {@code shouldRetry}, {@code isRetriable}, {@code RETRY}; not a count or a limit. */
  public static boolean asksForRetry(String name) {
    return Words.of(name).hasAny(ASKS_FOR_RETRY)
        && !Names.counts(name)
        && !BoundWords.limitsAttempts(name)
        && Names.timing(name) == Timing.NONE;
  }

  /**
   * {@code getJob}, {@code describeTable}; not {@code get}, which may be HTTP's or a supplier's.
   */
  public static boolean queries(String method) {
    Words words = Words.of(method);
    return QUERIES.contains(words.first())
        && words.all().size() > 1
        && !words.has("as")
        && !words.has("or")
        && !words.has("and");
  }

  /** {@code getJobStatus}, {@code totalCount}. */
  public static boolean namesState(String name) {
    return Words.of(name).hasAny(STATES) && !Words.of(name).has("code");
  }

  /** {@code RUNNING}, {@code isFinished}: how far some work has got. */
  public static boolean saysProgress(String name) {
    return Words.of(name).hasAny(PROGRESS);
  }

  public static boolean triesLock(String method) {
    return method.matches("try(Lock|Acquire).*");
  }

  /** Given a timeout, it waits for work that is under way. */
  public static boolean awaitsEnd(String method) {
    return AWAITS.contains(method);
  }

  /** A step through a collection, a stream or an optional. */
  public static boolean viewsItems(String method) {
    return VIEWS.contains(method);
  }

  /** {@code valueOf}, {@code parseInt}. */
  public static boolean converts(String method) {
    return method.equals("valueOf") || method.startsWith("parse");
  }

  /** {@code nextTable}, {@code skipRow}. */
  public static boolean skipsItem(String method) {
    Words words = Words.of(method);
    return SKIPS.contains(words.first()) && words.hasAny(ITEMS);
  }

  /** {@code servers}, {@code hostList}; not {@code addressResolutionOrder}. */
  public static boolean namesServers(String name) {
    return SERVERS.contains(
        Words.of(name.replaceFirst("(?i)_?(list|set|array|names?|ports?)$", "")).last());
  }

  /** {@code TransientError}, {@code THROTTLED}, {@code RETRY}. */
  public static boolean saysPassingFailure(String name) {
    return Words.of(name).hasAny(PASSING) || asksForRetry(name);
  }

  /** {@code sendAsync}, {@code connect}; not {@code removeRequest}. */
  public static boolean sends(String method) {
    return SENDING.contains(Words.of(method).first()) || method.equals("newCall");
  }

  /** An exception that says that a value has another form; the same value would fail again. */
  public static boolean rejectsForm(String type) {
    return type.matches("(NumberFormat|ClassCast|.*Parse|.*Syntax)Exception");
  }

  /** {@code isOk}, {@code isPresent}: asked of an answer, it says whether the call worked. */
  public static boolean tellsOutcome(String method) {
    return saysSuccess(method) || method.equals("isPresent") || method.equals("isEmpty");
  }

  /** {@code getSuperclass}, {@code parent}: it leads to a wider place to look in. */
  public static boolean leadsUp(String method) {
    return Words.of(method).hasAny(ABOVE);
  }

  /** {@code minus}, {@code subtract}. */
  public static boolean calculates(String method) {
    return method.matches("minus|subtract|plus|add");
  }
}
