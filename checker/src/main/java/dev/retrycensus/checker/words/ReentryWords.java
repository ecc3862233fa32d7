package dev.retrycensus.checker.words;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * The words by which code without a loop shows that it retries. The index and the syntax tree share
 * them.
 */
public final class ReentryWords {
  private static final Set<String> FAILURE =
      Words.set("fail failed failure error exception exceptionally recover");
  private static final Set<String> REACTS =
      Words.set("on do handle exceptionally recover failed failure fail process");
  private static final Set<String> ERRORS =
      Words.set("e ex exc exception err error t th thr throwable cause failure");
  private static final Set<String> RUNS_LATER = Words.set("schedule reschedule later delayed");
  private static final Set<String> RUNS = Words.set("execute submit post run supply");
  private static final Set<String> RUNNERS =
      Words.set("executor scheduler timer pool loop context handler future worker");
  private static final Set<String> STORES = Words.set("add offer put push enqueue send publish");
  private static final Set<String> QUEUES = Words.set("queue deque pending backlog retry retries");
  private static final Set<String> BROKERS =
      Words.set("producer broker publisher channel template topic bus");
  private static final Set<String> LAST_RESORTS =
      Words.set("dead dlq dlt error errors failed failures result results response");
  private static final Set<String> REQUEUES =
      Words.set("requeue reenqueue resubmit republish reconsume reprocess");

  private static final Set<String> STEPS = Words.set("inc incr increment increase decrement");

  private static final Set<String> ASKS = Words.set("get set is has should can needs");

  private static final Set<String> REPEATS =
      Words.set(
          "retry retries retried reconnect reconnects redelivery redeliveries resend resends");
  private static final Set<String> TRANSITIONS = Words.set("state status phase stage event");
  private static final Pattern LOST_CONNECTION =
      Pattern.compile(
          "on(Close|Closed|Disconnect|Disconnected|ConnectionLost)|connection(Lost|Closed)|channel(Inactive|Unregistered)|afterConnectionClosed|disconnected");
  private static final Pattern END =
      Pattern.compile("(FAIL|CANCELL?|ABORT|STOPP|CLOS|TERMINAT)(ING|ED)");
  private static final Pattern DEAD_LETTERS = Pattern.compile("(?i)dead|dlq|dlt");

  private ReentryWords() {}

  /** {@code onFailure}, {@code exceptionally}: it runs, or its lambda does, after a failure. */
  public static boolean handlesFailure(String method) {
    Words words = Words.of(method);
    return words.hasAny(FAILURE) && REACTS.contains(words.first());
  }

  /** {@code e}, {@code lastError}, {@code IOException}. */
  public static boolean namesError(String name) {
    return ERRORS.contains(Words.of(name).last());
  }

  /** {@code timer.schedule}, {@code executor.execute}: it runs its argument. */
  public static boolean runsTask(String receiver, String method) {
    Words words = Words.of(method);
    return RUNS_LATER.contains(words.first())
        || RUNS_LATER.contains(words.last())
        || method.equals("newTimeout")
        || (RUNS.contains(words.first()) && Words.of(receiver).hasAny(RUNNERS));
  }

  /** {@code queue.offer}, {@code enqueue}; not {@code deadLetterQueue.offer}. */
  public static boolean enqueues(String receiver, String method) {
    Words words = Words.of(method);
    return isStoreIn(QUEUES, receiver, method)
        || (words.all().size() == 2
            && words.last().equals("task")
            && STORES.contains(words.first()))
        || ((words.first().equals("queue") || words.first().equals("enqueue"))
            && !words.hasAny(LAST_RESORTS));
  }

  /** {@code producer.send}. */
  public static boolean publishes(String receiver, String method) {
    return isStoreIn(BROKERS, receiver, method) || method.equals("basicPublish");
  }

  /** {@code requeue}, {@code reEnqueue}, {@code retryLater}: the name alone says it all. */
  public static boolean requeues(String method) {
    Words words = Words.of(method);
    return (words.hasAny(REQUEUES) && !ASKS.contains(words.first()))
        || (words.first().equals("re") && REQUEUES.contains("re" + words.last()))
        || (words.has("retry") && words.has("later"));
  }

  /** Whether some receiver makes {@link #runsTask} true. */
  public static boolean mayRunTask(String method) {
    return runsTask("executor", method);
  }

  public static boolean refusesMessage(String method) {
    return method.equals("basicNack") || method.equals("basicReject");
  }

  /** {@code DEAD_LETTER_TOPIC}, {@code "orders.dlq"}. */
  public static boolean namesLastResort(String word) {
    return DEAD_LETTERS.matcher(word).find();
  }

  public static boolean mayHandOver(String receiver, String method) {
    return mayRunTask(method)
        || refusesMessage(method)
        || enqueues(receiver, method)
        || publishes(receiver, method)
        || requeues(method);
  }

  /** {@code scheduleRetry}; not {@code sendWithRetry}, which makes the first attempt too. */
  public static boolean startsRetry(String method) {
    Words words = Words.of(method);
    return words.has("retry") && !words.has("with") && words.all().size() <= 3;
  }

  /** {@code incrementRetryCount}. */
  public static boolean stepsCount(String method) {
    return STEPS.contains(Words.of(method).first()) && Names.speaksOfRetry(method);
  }

  private static boolean isStoreIn(Set<String> places, String receiver, String method) {
    Words place = Words.of(receiver);
    return STORES.contains(Words.of(method).first())
        && place.hasAny(places)
        && !place.hasAny(LAST_RESORTS);
  }

  /** {@code getReprocessMap}, {@code toResubmit}. */
  public static boolean speaksOfRequeue(String name) {
    return Words.of(name).hasAny(REQUEUES);
  }

  /** {@code onDisconnect}, {@code connectionLost}, {@code channelInactive}. */
  public static boolean handlesLostConnection(String method) {
    return LOST_CONNECTION.matcher(method).matches();
  }

  /** {@code connect}, {@code doReconnect}; not {@code isConnected}, {@code disconnect}. */
  public static boolean connects(String method) {
    Words words = Words.of(method);
    return (words.has("connect") || words.has("reconnect")) && !ASKS.contains(words.first());
  }

  /** {@code retryCount}, {@code redeliveries}: unlike "attempts", it counts nothing but repeats. */
  public static boolean countsRepeats(String name) {
    return Words.of(name).hasAny(REPEATS);
  }

  /** {@code PipelineStatus}, {@code nextState}, {@code Event}. */
  public static boolean namesTransition(String name) {
    return TRANSITIONS.contains(Words.of(name).last());
  }

  /** {@code FAILING}, {@code CANCELED}: a state in which the work is wound up. */
  public static boolean namesEnd(String constant) {
    return END.matcher(constant).matches();
  }

  public static boolean reconnects(String method) {
    return connects(method) && Words.of(method).has("reconnect");
  }
}
