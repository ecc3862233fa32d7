package dev.retrycensus.checker.java.detect.growth;

import dev.retrycensus.checker.java.flow.TokenFlow;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** One member's tokens, with the questions that several forms ask of them. */
final class MemberTokens {
  private static final WordQuestion COUNTER =
      new WordQuestion(word -> !word.equals("try") && Names.countsAttempts(word));

  static final WordQuestion DELAY_LEVEL = new WordQuestion(GrowthWords::namesDelayLevel);

  private final Member member;
  private final TokenFlow toTime;
  private final TokenFlow toDelay;
  private @Nullable Boolean namesCounter;
  private @Nullable Boolean namesDelayLevel;

  MemberTokens(Member member, TokenFlow toTime, TokenFlow toDelay) {
    this.member = member;
    this.toTime = toTime;
    this.toDelay = toDelay;
  }

  Member member() {
    return member;
  }

  Tokens tokens() {
    return member.file().tokens();
  }

  boolean namesCounter() {
    if (namesCounter == null) {
      namesCounter = member.mayMention(COUNTER);
    }
    return namesCounter;
  }

  boolean namesDelayLevel() {
    if (namesDelayLevel == null) {
      namesDelayLevel = member.mayMention(DELAY_LEVEL);
    }
    return namesDelayLevel;
  }

  boolean mayBeTime(int at) {
    return toTime.mayBeTimed(member, at);
  }

  boolean mayBeDelay(int at) {
    return toDelay.mayBeTimed(member, at);
  }

  /** Whether the result of an operator that has this much timing may come back as its operand. */
  boolean mayRecur(int operator, Timing timing) {
    return (timing == Timing.TIME ? toTime : toDelay).mayRecur(member, operator);
  }

  boolean isLeftShift(int at) {
    return tokens().is(at, "<<") || tokens().is(at, "<<=");
  }

  /** Whether all that stands to the right of the operator, and binds tighter, is one number. */
  boolean hasLiteralOperand(int operator) {
    return tokens().isNumber(operator + 1) && "+-*/%".indexOf(tokens().first(operator + 2)) < 0;
  }

  /** Whether the token is a number that passes the test, or whose value takes a parser to tell. */
  boolean mayBeNumber(int at, DoublePredicate test) {
    try {
      return tokens().isNumber(at)
          && test.test(Long.decode(tokens().text(at).replace("_", "").replace("L", "")));
    } catch (NumberFormatException otherNotation) {
      return true;
    }
  }
}
