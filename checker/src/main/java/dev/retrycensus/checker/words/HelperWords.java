package dev.retrycensus.checker.words;

import java.util.Set;

/** What the names of a call or an annotation suggest, where the code behind it is out of sight. */
public final class HelperWords {
  private static final Set<String> RETRIES =
      Words.set("retry retries retrying retried retryer retrier retryable retriable");

  /** A method that starts so hands out, tests or sets a retry, and runs none. */
  private static final Set<String> NOT_RUNNING =
      Words.set(
          "set add on is has should can get new create register before after build log record schedule handle");

  /** A function that comes with one of these is a condition or a listener. */
  private static final Set<String> NOT_OPERATION =
      Words.set(
          "if on when while unless listener listeners predicate policy handler strategy condition before after"
              + " delay interval backoff mode config options settings supplier provider factory filter count exhausted spec");

  private static final Set<String> RUNNING =
      Words.set("run execute call invoke apply perform attempt do decorate wrap get supply");
  private static final Set<String> HOLDERS =
      Words.set(
          "executor scheduler pool timer queue service map list future futures counter metrics thread lock");
  private static final Set<String> DENIALS =
      Words.set("no non not never dont disable disabled skip test");

  private HelperWords() {}

  public static boolean namesRetrier(String name) {
    return Names.speaksOfRetry(name) && Words.of(name).hasAny(RETRIES);
  }

  /** {@code retry}, {@code executeWithRetry}; not {@code retryIf} or {@code onRetry}. */
  public static boolean retries(String method) {
    Words words = Words.of(method);
    boolean isWith = words.has("with") && !words.first().equals("with");
    return namesRetrier(method)
        && !words.hasAny(DENIALS)
        && (isWith || (!NOT_RUNNING.contains(words.first()) && !words.hasAny(NOT_OPERATION)));
  }

  /**
   * {@code retrier.call(...)}; not {@code retryExecutor.execute(...)}, which only runs what it is
   * given.
   */
  public static boolean runsOn(String receiver, String method) {
    return namesRetrier(receiver)
        && !HOLDERS.contains(Words.of(receiver).last())
        && RUNNING.contains(Words.of(method).first())
        && !Words.of(method).hasAny(NOT_OPERATION);
  }

  /** {@code Retried}, {@code RetryOnFailure}; not {@code NonRetryable}. */
  public static boolean marksRetry(String annotation) {
    Words words = Words.of(annotation);
    return namesRetrier(annotation)
        && !words.hasAny(DENIALS)
        && !words.first().equals("enable")
        && !words.has("conditional")
        && !words.has("configuration");
  }
}
