package dev.retrycensus.checker.java.index;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * A question that is put to every word of a tree, and is worked out once for each distinct one.
 * Make it a constant: a word has room for the answers to thirty-two.
 */
public final class WordQuestion {
  private static final AtomicInteger MADE = new AtomicInteger();

  private final Predicate<String> question;
  private final long asked;
  private final long passed;

  public WordQuestion(Predicate<String> question) {
    int number = Objects.checkIndex(MADE.getAndIncrement(), Long.SIZE / 2);
    this.question = question;
    asked = 1L << (2 * number);
    passed = asked << 1;
  }

  /** Threads may overwrite each other's answers, which only makes one of them ask again. */
  boolean passes(Word word) {
    long answers = word.answers;
    if ((answers & asked) == 0) {
      answers |= question.test(word.text) ? asked | passed : asked;
      word.answers = answers;
    }
    return (answers & passed) != 0;
  }
}
