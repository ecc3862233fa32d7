package dev.retrycensus.checker.words;

import java.util.Set;
import java.util.regex.Pattern;

/** The names of idempotency keys, and of the calls that make new ones. */
public final class KeyWords {
  private static final Pattern KEY =
      Pattern.compile("(?i).*(idempoten|dedup|client_?(request_?)?token).*");
  private static final Pattern REQUEST_ID =
      Pattern.compile("(?i)(x-)?(get|set|with)?request[-_]?id");
  private static final Pattern FRESH =
      Pattern.compile(
          "random.*|(new|next|generate|create|fresh)([A-Z].*)?|nanoTime|currentTimeMillis|now"
              + "|incrementAndGet|getAndIncrement");
  private static final Set<String> IDENTIFIERS = Words.set("key token id uuid nonce");

  private static final Set<String> QUESTIONS =
      Words.set(
          "query search lookup count describe show list embed embedding embeddings rank rerank score predict generate chat completion");

  private KeyWords() {}

  /** {@code searchOrders}, {@code embed}: a request that wants an answer, and so needs no key. */
  public static boolean namesQuestion(String method) {
    return Words.of(method).hasAny(QUESTIONS);
  }

  /** {@code Idempotency-Key}, {@code clientToken}, {@code requestId}. */
  public static boolean isKey(String name) {
    return KEY.matcher(name).matches() || isRequestId(name);
  }

  /** A name that keys share with ids for tracing. */
  public static boolean isRequestId(String name) {
    return REQUEST_ID.matcher(name).matches();
  }

  /** {@code key}, {@code orderId}: enough where a witness already says that it is a key. */
  public static boolean mayBeKey(String name) {
    return Words.of(name).hasAny(IDENTIFIERS);
  }

  /** A method that gives another value on each call. */
  public static boolean makesFreshValue(String method) {
    return FRESH.matcher(method).matches();
  }

  public static boolean makesUuid(String method) {
    return method.equals("randomUUID");
  }

  /** {@code first}, {@code isFirstAttempt}. */
  public static boolean saysFirstTime(String flag) {
    return Words.of(Names.property(flag)).first().equals("first");
  }
}
