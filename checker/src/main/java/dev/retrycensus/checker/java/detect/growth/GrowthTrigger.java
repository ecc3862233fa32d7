package dev.retrycensus.checker.java.detect.growth;

import dev.retrycensus.checker.java.flow.TokenFlow;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Says from tokens alone on which lines of a member a growth site can stand. */
final class GrowthTrigger {
  private static final WordQuestion COUNTER =
      new WordQuestion(word -> !word.equals("try") && Names.countsAttempts(word));
  private static final WordQuestion AMOUNT_TYPE = new WordQuestion(Table::isAmountType);
  private static final WordQuestion LIST = new WordQuestion(Table::mayBeList);
  private static final WordQuestion SCHEDULE = new WordQuestion(Table::isSchedule);
  private static final WordQuestion TIME =
      new WordQuestion(word -> Names.timing(word).atLeast(Timing.TIME));
  private static final WordQuestion OF_A_FORM =
      new WordQuestion(
          word ->
              Table.arityOfLookup(word) > 0
                  || word.equals("switch")
                  || Pow.isPower(word)
                  || Exp.isExponential(word)
                  || Product.multiplies(word)
                  || Additive.adds(word)
                  || BareCounter.mayTakeTime(word));

  private final Tokens tokens;
  private final TokenFlow toTime;
  private final TokenFlow toDelay;

  GrowthTrigger(JavaFile file) {
    tokens = file.tokens();
    toTime = TokenFlow.toTime(file);
    toDelay = TokenFlow.toDelay(file);
  }

  /** Every site has a token on one of these lines. */
  NavigableSet<Integer> linesOf(Member member) {
    Look look = new Look(member);
    NavigableSet<Integer> lines = new TreeSet<>();
    for (int at = member.from(), end = member.to(); at < end; at++) {
      if (look.firesAt(at)) {
        lines.add(tokens.line(tokens.is(at, ":") ? at + 1 : at));
      }
    }
    return lines;
  }

  private final class Look {
    private final Member member;
    private @Nullable Boolean namesCounter;

    Look(Member member) {
      this.member = member;
    }

    boolean firesAt(int at) {
      return switch (tokens.first(at)) {
        case '(' -> tokens.isName(at - 1, OF_A_FORM) && !tokens.is(at + 1, ")") && call(at - 1);
        case ':' -> tokens.is(at, "::") ? Pow.isPower(tokens.text(at + 1)) : walksAmounts(at);
        case '<' -> tokens.text(at).startsWith("<<") && (!isLiteralAmount(at) || scales(at));
        case '^' -> tokens.isNumber(at - 1) || tokens.is(at - 1, ")") || isTime(at);
        case '*' -> scales(at);
        case '+' -> !joinsText(at) && adds(at);
        case '/' -> !isLiteralAmount(at) && isDelay(at);
        case '[' ->
            !tokens.is(at + 1, "]")
                && !(tokens.isNumber(at + 1) && tokens.is(at + 2, "]"))
                && !tokens.is(at - 2, "new")
                && looksUp(at);
        case '?' ->
            "<,".indexOf(tokens.first(at - 1)) < 0
                && !tokens.is(at - 1, "null")
                && !tokens.isString(at + 1)
                && namesCounter()
                && isTime(at);
        default -> false;
      };
    }

    /** {@code for (long pause :}. */
    private boolean walksAmounts(int colon) {
      return tokens.isName(colon - 2, AMOUNT_TYPE) && isDelay(colon);
    }

    private boolean call(int name) {
      String method = tokens.text(name);
      if (Pow.isPower(method) || (method.equals("switch") && namesCounter())) {
        return true;
      }
      if (Exp.isExponential(method)) {
        return isTime(name);
      }
      if (Product.multiplies(method)) {
        return mayGrow(name);
      }
      if (Table.arityOfLookup(method) > 0) {
        return tokens.isName(name - 2, LIST) && !tokens.isString(name + 2) && looksUp(name);
      }
      if (Additive.adds(method)
          && isDelay(name)
          && (PassThroughCalls.stores(method)
              || namesCounter()
              || toDelay.mayRecur(member, name))) {
        return true;
      }
      return BareCounter.mayTakeTime(method)
          && !(tokens.isNumber(name + 2) && tokens.is(name + 3, ")"))
          && (namesCounter() ? isTime(name) : mayCount() && isDelay(name));
    }

    private boolean scales(int operator) {
      // In `x / 2 * 3` and `x + 1 << 1`, the number before the operator only ends its operand.
      String tighter = tokens.first(operator) == '*' ? "/%" : "+-*/%>";
      boolean literals =
          tokens.isNumber(operator + 1)
              && tokens.isNumber(operator - 1)
              && tighter.indexOf(tokens.first(operator - 2)) < 0;
      return (!literals && mayGrow(operator))
          || ((isMillis(operator - 1) || isMillis(operator + 1)) && namesCounter());
    }

    private boolean isMillis(int at) {
      return tokens.isNumber(at) && Linear.isRoundMillis(tokens.text(at));
    }

    /** A product that is only some amount of time needs a named counter, or has to come back. */
    private boolean mayGrow(int product) {
      return isTime(product)
          && (namesCounter() || isDelay(product) || toTime.mayRecur(member, product));
    }

    private boolean joinsText(int plus) {
      boolean beyondNeighbour =
          (tokens.isString(plus - 3) && tokens.is(plus - 2, "+"))
              || (tokens.isString(plus + 3) && tokens.is(plus + 2, "+"));
      return tokens.isString(plus - 1)
          || tokens.isString(plus + 1)
          || (tokens.is(plus, "+") && beyondNeighbour);
    }

    private boolean adds(int operator) {
      if (tokens.is(operator, "++")) {
        return isTimeName(operator - 1) || isTimeName(lastOfName(operator + 1));
      }
      return !countsByOne(operator)
          && !addsToClock(operator)
          && isDelay(operator)
          && (namesCounter() || toDelay.mayRecur(member, operator));
    }

    /** {@code n += 1;}, {@code (n + 1)}: two terms, of which neither is a time. */
    private boolean countsByOne(int operator) {
      return tokens.text(operator + 1).equals("1")
          && ";),".indexOf(tokens.first(operator + 2)) >= 0
          && tokens.isName(operator - 1)
          && !isTimeName(operator - 1)
          && opensOperand(operator - 1);
    }

    /** {@code now + timeout}. */
    private boolean addsToClock(int operator) {
      boolean call = tokens.is(operator - 1, ")") && tokens.is(operator - 2, "(");
      int name = operator - (call ? 3 : 1);
      return tokens.isName(name)
          && Names.isClock(tokens.text(name))
          && opensOperand(name)
          && !namesCounter();
    }

    /** Whether this name, with what qualifies it, is the first operand of its expression. */
    private boolean opensOperand(int name) {
      return tokens.is(name - 1, ".")
          ? tokens.isName(name - 2) && opensOperand(name - 2)
          : tokens.is(name - 1, "return") || "=(,;{}".indexOf(tokens.first(name - 1)) >= 0;
    }

    private int lastOfName(int first) {
      return tokens.is(first + 1, ".") ? lastOfName(first + 2) : first;
    }

    private boolean isTimeName(int at) {
      return tokens.isName(at, TIME);
    }

    private boolean looksUp(int at) {
      int table = tokens.is(at, "[") ? at - 1 : at - 2;
      return tokens.isName(table, SCHEDULE) || (namesCounter() ? isTime(at) : isDelay(at));
    }

    /** Whether all that stands to the right of the operator, and binds tighter, is one number. */
    private boolean isLiteralAmount(int operator) {
      return tokens.isNumber(operator + 1) && "+-*/%".indexOf(tokens.first(operator + 2)) < 0;
    }

    private boolean mayCount() {
      return member.mayMention("++")
          || member.mayMention("+=")
          || member.mayMention("+")
          || member.mayMention(BareCounter.RETRY_WHEN);
    }

    private boolean namesCounter() {
      if (namesCounter == null) {
        namesCounter = member.mayMention(COUNTER);
      }
      return namesCounter;
    }

    private boolean isTime(int at) {
      return toTime.mayBeTimed(member, at);
    }

    private boolean isDelay(int at) {
      return toDelay.mayBeTimed(member, at);
    }
  }
}
