package dev.retrycensus.checker.discovery.growth;

import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Timing;
import dev.retrycensus.checker.flow.TokenFlow;
import dev.retrycensus.checker.source.JavaFile;
import dev.retrycensus.checker.source.Member;
import dev.retrycensus.checker.source.Tokens;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says from tokens alone whether a member can hold a growth site. */
final class GrowthTrigger {
  private final JavaFile file;
  private final Tokens tokens;
  private final Map<Timing, TokenFlow> flows = new EnumMap<>(Timing.class);

  GrowthTrigger(JavaFile file) {
    this.file = file;
    this.tokens = file.tokens();
  }

  boolean fires(Member member) {
    return new Look(member).fires();
  }

  private final class Look {
    private final Member member;
    private @Nullable Boolean namesCounter;

    Look(Member member) {
      this.member = member;
    }

    boolean fires() {
      for (int at = member.from(); at < member.to(); at++) {
        if (firesAt(at)) {
          return true;
        }
      }
      return false;
    }

    private boolean firesAt(int at) {
      return switch (tokens.first(at)) {
        case '(' -> tokens.isName(at - 1) && call(at - 1);
        case ':' -> tokens.is(at, "::") && Pow.isPower(tokens.text(at + 1));
        case '<' -> tokens.text(at).startsWith("<<") && (!isLiteralAmount(at) || scales(at));
        case '^' -> tokens.isNumber(at - 1) || tokens.is(at - 1, ")") || timed(at, Timing.TIME);
        case '*' -> scales(at);
        case '+' -> !tokens.isString(at - 1) && !tokens.isString(at + 1) && adds(at);
        case '/' -> !isLiteralAmount(at) && timed(at, Timing.DELAY);
        case '[' -> !tokens.is(at + 1, "]") && !tokens.isNumber(at + 1) && looksUp(at);
        case '?' -> !tokens.is(at - 1, "<") && namesCounter() && timed(at, Timing.DELAY);
        default -> false;
      };
    }

    private boolean call(int name) {
      String method = tokens.text(name);
      if (Pow.isPower(method) || (method.equals("switch") && namesCounter())) {
        return true;
      }
      if (Exp.isExponential(method) || Product.multiplies(method)) {
        return timed(name, Timing.TIME);
      }
      if (method.equals("get")) {
        String table = tokens.text(name - 2);
        return !tokens.is(name + 2, ")") && Table.mayBeList(table) && looksUp(name);
      }
      if (Additive.adds(method) && timed(name, Timing.DELAY)) {
        return true;
      }
      return BareCounter.mayTakeTime(method) && mayCount() && timed(name, Timing.DELAY);
    }

    private boolean scales(int operator) {
      // In `x / 2 * 3` and `x + 1 << 1`, the number before the operator only ends its operand.
      String tighter = tokens.first(operator) == '*' ? "/%" : "+-*/%>";
      boolean literals =
          isLiteralAmount(operator)
              && tokens.isNumber(operator - 1)
              && tighter.indexOf(tokens.first(operator - 2)) < 0;
      return !literals && timed(operator, Timing.TIME);
    }

    private boolean adds(int operator) {
      if (!tokens.is(operator, "++")) {
        return timed(operator, Timing.DELAY);
      }
      int name = tokens.isName(operator - 1) ? operator - 1 : operator + 1;
      name += tokens.is(name, "this") ? 2 : 0;
      return Names.timing(tokens.text(name)).atLeast(Timing.TIME);
    }

    private boolean looksUp(int at) {
      String table = tokens.text(tokens.is(at, "[") ? at - 1 : at - 2);
      return Table.isSchedule(table) || timed(at, namesCounter() ? Timing.TIME : Timing.DELAY);
    }

    /** Whether all that stands to the right of the operator, and binds tighter, is one number. */
    private boolean isLiteralAmount(int operator) {
      return tokens.isNumber(operator + 1) && "+-*/%".indexOf(tokens.first(operator + 2)) < 0;
    }

    private boolean mayCount() {
      return namesCounter() || member.mayMention("++") || member.mayMention(BareCounter.RETRY_WHEN);
    }

    private boolean namesCounter() {
      if (namesCounter == null) {
        namesCounter = false;
        for (int at = member.from(); at < member.to() && !namesCounter; at++) {
          namesCounter = tokens.isName(at) && Names.countsAttempts(tokens.text(at));
        }
      }
      return namesCounter;
    }

    private boolean timed(int at, Timing wanted) {
      return flows.computeIfAbsent(wanted, w -> new TokenFlow(file, w)).mayBeTimed(member, at);
    }
  }
}
