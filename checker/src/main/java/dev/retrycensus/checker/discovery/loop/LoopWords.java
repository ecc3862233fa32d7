package dev.retrycensus.checker.discovery.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.flow.Timing;
import dev.retrycensus.checker.flow.Words;
import dev.retrycensus.checker.source.Code;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The words by which a loop shows that it retries. The index and the syntax tree share them. */
final class LoopWords {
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
  private static final Set<String> RETRY_OBJECTS =
      Words.set("retry retryer retrier backoff policy strategy");
  private static final Pattern RECONNECTING = Pattern.compile("(?i)\\bre-?connect(ing)?\\b");
  private static final Pattern RETRY_IN_TEXT =
      Pattern.compile("(?i)\\bre-?try(ing)?\\b|\\bretries\\b|try(ing)? again|\\battempts?\\b");

  private LoopWords() {}

  /** A name, or a string literal with its quotes, that speaks of trying again. */
  static boolean saysRetry(String word) {
    if (word.startsWith("\"")) {
      return RETRY_IN_TEXT.matcher(word).find();
    }
    Words words = Words.of(word);
    return Names.speaksOfRetry(word)
        || words.has("again")
        || (words.has("try") && (words.has("max") || Names.countsAttempts(word)));
  }

  static boolean saysReconnecting(String word) {
    return RECONNECTING.matcher(word).find();
  }

  /** {@code retry}, {@code retryPolicy}; not {@code retryQueue}. */
  static boolean namesRetryObject(String name) {
    return saysRetry(name) && RETRY_OBJECTS.contains(Words.of(name).last());
  }

  /** An operation that answers whether it worked, as against a question that a poll asks. */
  static boolean saysAttempt(String method) {
    return ATTEMPTING.contains(Words.of(method).first());
  }

  /** {@code isConnected}: the state that an attempt is to bring about. */
  static boolean saysAchieved(String name) {
    return ACHIEVED.contains(Words.of(name).last());
  }

  static boolean saysOutcome(String word) {
    return saysSuccess(word) || Words.of(word).hasAny(FAILURE);
  }

  /** An HTTP status after which clients try again. */
  static boolean isRetriableStatus(String token) {
    return STATUSES.contains(token);
  }

  static boolean saysStatus(String name) {
    return Words.of(name).has("status") || Words.of(name).has("code");
  }

  static boolean saysSuccess(String word) {
    return Words.of(word).hasAny(SUCCESS);
  }

  static boolean saysSending(String name) {
    return Words.of(name).hasAny(SENDING);
  }

  static boolean saysSleep(String name) {
    return Words.of(name).has("sleep");
  }

  static boolean saysServer(String name) {
    return Words.of(name).hasAny(SERVERS);
  }

  /** {@code retryDelays}, {@code BACKOFF_MS}: a loop over these makes one attempt for each. */
  static boolean saysSchedule(String name) {
    return Names.timing(name) == Timing.DELAY;
  }

  static boolean mayWalkAttempts(String name) {
    return saysServer(name) || saysSchedule(name);
  }

  static boolean anyIn(Node code, Predicate<String> says) {
    return Syntax.mentions(code, says)
        || Code.descendants(code).stream()
            .anyMatch(node -> node instanceof StringLiteralExpr text && says.test(Code.text(text)));
  }
}
