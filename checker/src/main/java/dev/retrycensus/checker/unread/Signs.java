package dev.retrycensus.checker.unread;

import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import dev.retrycensus.checker.words.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What suggests a retry in the tokens of one declaration. */
final class Signs {
  private static final Set<String> LOOPS = Words.set("while for do loop repeat times upto until");
  private static final Set<String> CONTROL =
      Words.set("if while for switch return throw new assert try println");
  private static final Set<String> CATCHES = Words.set("catch runCatching Try Failure");
  private static final Set<String> ENDS_LOOP = Words.set("return break true false");

  /** About the length of an expression, in tokens. */
  private static final int NEAR = 8;

  private final Definition code;
  private final List<Token> tokens;

  Signs(Definition code) {
    this.code = code;
    this.tokens = code.tokens();
  }

  static boolean isControl(String word) {
    return CONTROL.contains(word);
  }

  /** The first token that is a sign, if any is. */
  Optional<Token> first() {
    return IntStream.range(0, tokens.size())
        .filter(at -> !tokens.get(at).equals(code.at()))
        .filter(
            at ->
                repeatsAfterFailure(at)
                    || callsRetryCode(at)
                    || comesBack(at)
                    || grows(at)
                    || namesAdvice(at))
        .mapToObj(tokens::get)
        .findFirst();
  }

  private boolean repeatsAfterFailure(int at) {
    if (!LOOPS.contains(tokens.get(at).text())
        || !(is(at + 1, "(") || is(at + 1, "{") || tokens.get(at).is("while"))) {
      return false;
    }
    List<Token> loop = loopAt(at);
    List<Token> header =
        is(at + 1, "(")
            ? tokens.subList(at, Outline.after(tokens, at + 1))
            : tokens.get(at).is("while")
                ? tokens.subList(at, Math.min(at + NEAR, tokens.size()))
                : List.of();
    boolean countsAttempts =
        any(header, LoopWords::saysRetry)
            || (is(at - 1, ".")
                && any(tokens.subList(Math.max(0, at - 2), at), LoopWords::saysRetry));
    boolean overItems =
        tokens.get(at).is("for") && !countsUp(header) && !any(header, LoopWords::mayWalkAttempts);
    boolean catches = catchesFailure(loop);
    boolean waits = waitsIn(loop);
    return countsAttempts
        || (!overItems && any(loop, LoopWords::saysRetry) && (catches || waits))
        || (!overItems && waits && (catches || any(loop, LoopWords::saysOutcome)))
        || (!overItems && endsInTry(loop) && catches);
  }

  /** Its keyword, header and block; without a block, the rest of the declaration. */
  private List<Token> loopAt(int keyword) {
    int block = is(keyword + 1, "(") ? Outline.after(tokens, keyword + 1) : keyword + 1;
    int end =
        is(block, "{")
            ? Outline.after(tokens, block)
            : is(keyword - 1, "}") ? block : tokens.size();
    return tokens.subList(
        keyword, is(keyword, "do") && is(end + 1, "(") ? Outline.after(tokens, end + 1) : end);
  }

  /** The work ends with a way out of the loop: {@code try { send(); return }}. */
  private static boolean endsInTry(List<Token> loop) {
    return IntStream.range(0, loop.size() - 1)
        .filter(
            at ->
                (loop.get(at).is("try") || loop.get(at).is("runCatching"))
                    && loop.get(at + 1).is("{"))
        .anyMatch(
            at -> {
              List<Token> work =
                  loop.subList(at + 2, Math.max(at + 2, Outline.after(loop, at + 1)));
              for (int step = 0; step < work.size(); step = Outline.after(work, step)) {
                if (ENDS_LOOP.contains(work.get(step).text())) {
                  return true;
                }
              }
              return at > 0 && loop.get(at - 1).is("return");
            });
  }

  /**
   * {@code withRetry { }}, {@code .retry(3)}, {@code @Retryable}, {@code RetryPolicy.builder()}.
   */
  private boolean callsRetryCode(int at) {
    Token token = tokens.get(at);
    if (!token.isName() || is(at - 1, "def") || is(at - 1, "fun")) {
      return false;
    }
    if (Names.isTypeLike(token.text())) {
      boolean isBuilt =
          is(at + 1, "(")
              || (is(at + 1, ".")
                  && (is(at + 3, "(") || is(at + 3, "<") || is(at + 3, "[") || is(at + 3, "{")));
      return (is(at - 1, "@") || isBuilt) && LoopWords.namesRetryType(token.text());
    }
    return (is(at + 1, "(") || is(at + 1, "{"))
        && !is(at - 1, ":")
        && (LoopWords.runsRetry(token.text())
            || (is(at - 1, ".")
                && at > 1
                && LoopWords.namesRetryRunner(tokens.get(at - 2).text())));
  }

  /** A call of itself, or a task for later, beside a failure and a word or a wait of a retry. */
  private boolean comesBack(int at) {
    Token token = tokens.get(at);
    if (!token.isName() || !(is(at + 1, "(") || is(at + 1, "{"))) {
      return false;
    }
    boolean recurs =
        code.isFunction()
            && token.is(code.name())
            && !Names.isTypeLike(code.name())
            && (!is(at - 1, ".") || is(at - 2, "this"));
    if (recurs) {
      return any(tokens, Names::countsAttempts)
          || (catchesFailure(tokens) && (waitsIn(tokens) || any(tokens, LoopWords::saysRetry)));
    }
    return (ReentryWords.runsTask("", token.text()) || ReentryWords.requeues(token.text()))
        && any(tokens, Names::countsAttempts);
  }

  /** {@code pause *= 2}, {@code base shl attempt}, {@code pow(2, retries)}. */
  private boolean grows(int at) {
    Token token = tokens.get(at);
    boolean isPower =
        token.is("pow")
            || token.is("shl")
            || (token.is("<") && is(at + 1, "<"))
            || (token.is("*") && is(at + 1, "*"));
    if (!isPower && !token.is("*")) {
      return false;
    }
    if (is(at + 1, "=")) {
      return at > 0 && LoopWords.saysSchedule(tokens.get(at - 1).text());
    }
    List<Token> near = tokens.subList(Math.max(0, at - NEAR), Math.min(tokens.size(), at + NEAR));
    return any(near, Names::countsAttempts) && (isPower || any(tokens, LoopWords::saysSchedule));
  }

  private boolean namesAdvice(int at) {
    String text = tokens.get(at).text();
    return text.equals("RETRY_AFTER")
        || (tokens.get(at).isString()
            && text.substring(1, text.length() - 1).equalsIgnoreCase("retry-after"));
  }

  private static boolean catchesFailure(List<Token> code) {
    return any(code, word -> CATCHES.contains(word) || ReentryWords.handlesFailure(word));
  }

  private static boolean waitsIn(List<Token> code) {
    return any(
        code,
        word -> LoopWords.saysSleep(word) || word.equals("delay") || word.equals("parkNanos"));
  }

  private static boolean any(List<Token> code, Predicate<String> test) {
    // The keyword would pass for a count of tries.
    return code.stream().anyMatch(token -> !token.is("try") && test.test(token.text()));
  }

  private boolean is(int at, String text) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(text);
  }

  /** {@code 1..5}, {@code 0 until n}, or the three parts of Java's header. */
  private static boolean countsUp(List<Token> header) {
    return any(
            header,
            word ->
                word.equals(";")
                    || word.equals("to")
                    || word.equals("until")
                    || word.equals("downTo"))
        || Collections.indexOfSubList(Token.texts(header), List.of(".", ".")) >= 0;
  }
}
