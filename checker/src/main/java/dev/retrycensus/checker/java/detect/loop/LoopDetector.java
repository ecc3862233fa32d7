package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the loops that attempt the same operation again after it failed. */
public final class LoopDetector implements Detector {
  private final Tokens tokens;

  public LoopDetector(JavaFile file) {
    tokens = file.tokens();
  }

  @Override
  public boolean mayMatch(Member member) {
    for (int at = member.from(); at < member.to(); at++) {
      boolean loop = tokens.is(at, "for") || tokens.is(at, "while") || tokens.is(at, "do");
      if (loop && mayRetry(at, Math.min(end(at, member), member.to()))) {
        return true;
      }
    }
    return false;
  }

  /** Where the loop ends; the member's end if it has no braces to say so. */
  private int end(int keyword, Member member) {
    boolean testsLast = tokens.is(keyword, "do");
    int open = testsLast ? keyword + 1 : tokens.partner(keyword + 1) + 1;
    if (tokens.is(open, ";")) {
      return open;
    }
    int close = tokens.is(open, "{") ? tokens.partner(open) : Tokens.NONE;
    int end = testsLast && close != Tokens.NONE ? tokens.partner(close + 2) : close;
    return end == Tokens.NONE ? member.to() : end;
  }

  private boolean mayRetry(int keyword, int end) {
    int headerEnd = tokens.partner(keyword + 1);
    boolean forEach = tokens.is(keyword, "for") && !any(keyword, headerEnd, ";"::equals);
    if (forEach
        && headerEnd != Tokens.NONE
        && !any(keyword, headerEnd, LoopWords::mayWalkAttempts)
        && !any(headerEnd, end, LoopWords::saysSleep)) {
      return false;
    }
    return any(
            keyword,
            end,
            word ->
                word.equals("catch")
                    || LoopWords.saysRetry(word)
                    || ReentryWords.speaksOfRequeue(word)
                    || ReentryWords.startsRetry(word)
                    || LoopWords.saysOutcome(word)
                    || LoopWords.saysSleep(word))
        || mayCompareStatus(keyword, end)
        || (tokens.is(keyword, "for") && mayRepeatAlike(keyword, headerEnd, end));
  }

  private boolean mayCompareStatus(int from, int to) {
    for (int at = from; at < to; at++) {
      if (LoopWords.isRetriableStatus(tokens.text(at))) {
        return any(from, to, LoopWords::saysStatus);
      }
    }
    return false;
  }

  /** The tokens of {@link Rounds#areAlike}, around an attempt. */
  private boolean mayRepeatAlike(int keyword, int headerEnd, int end) {
    for (int at = keyword; at < headerEnd; at++) {
      if (tokens.is(at, ";") && tokens.is(at + 4, ";") && tokens.isNumber(at + 3)) {
        return any(headerEnd, end, "if"::equals)
            && any(headerEnd, end, word -> word.equals("null") || LoopWords.saysAttempt(word));
      }
    }
    return false;
  }

  private boolean any(int from, int to, Predicate<String> test) {
    for (int at = from; at < to; at++) {
      if ((tokens.isName(at) || tokens.isString(at) || tokens.is(at, ";"))
          && test.test(tokens.text(at))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<Match> detect(Member member) {
    List<Match> matches = new ArrayList<>();
    for (Statement statement : member.findAll(Statement.class)) {
      if (Syntax.isLoop(statement)) {
        judge(new Loop(statement)).ifPresent(matches::add);
      }
    }
    return matches;
  }

  static boolean isSite(Loop loop) {
    return judge(loop).filter(Match::isSite).isPresent();
  }

  private static Optional<Match> judge(Loop loop) {
    if (loop.condition().orElse(null) instanceof BooleanLiteralExpr test && !test.getValue()) {
      return Optional.empty();
    }
    if (AfterException.repeatsItem(loop) || AfterException.raisesLoopsFlag(loop)) {
      return match(Form.EXCEPTION, loop, null);
    }
    Optional<Node> walked = Items.walked(loop);
    // `attempt < errors.length` counts attempts; `i < retries.size()` goes through things.
    boolean countsAttempts =
        walked.isEmpty()
            ? loop.headerParts().stream().anyMatch(p -> Syntax.mentions(p, LoopWords::saysRetry))
            : loop.statement() instanceof ForStmt counted
                && counted.getUpdate().stream()
                    .anyMatch(u -> Syntax.mentions(u, Names::countsAttempts));
    if (walked.isPresent() && !countsAttempts) {
      return overItems(loop, walked.get());
    }
    LookAlikes rules = new LookAlikes(loop, countsAttempts);
    List<Match> caught =
        AfterException.attempts(loop).stream()
            .filter(attempt -> retriesAfterException(loop, attempt, countsAttempts))
            .flatMap(attempt -> match(Form.EXCEPTION, loop, rules.afterException(attempt)).stream())
            .toList();
    if (!caught.isEmpty()) {
      return caught.stream()
          .filter(Match::isSite)
          .findFirst()
          .or(() -> caught.stream().findFirst());
    }
    return AfterResult.retries(loop, countsAttempts)
        ? match(Form.RESULT, loop, rules.afterResult())
        : Optional.empty();
  }

  private static boolean retriesAfterException(Loop loop, TryStmt attempt, boolean countsAttempts) {
    if (countsAttempts || AfterException.endsOnSuccess(loop, attempt)) {
      return true;
    }
    return (AfterException.saysRetry(loop, attempt) && AfterException.mayEnd(loop, attempt))
        || AfterException.pausesToRetry(loop, attempt)
        || AfterException.skipsOnlyPause(loop, attempt)
        || (AfterException.givesUpSometimes(loop, attempt)
            && AfterException.exitsFromAttempt(loop, attempt));
  }

  /** Going through items is a retry only as failover, or along a list of delays. */
  private static Optional<Match> overItems(Loop loop, Node walked) {
    boolean again =
        Items.areServers(loop, walked)
            || Syntax.mentions(walked, LoopWords::saysSchedule)
            || Items.areDelays(loop);
    for (TryStmt attempt : AfterException.attempts(loop)) {
      if (AfterException.exitsFromAttempt(loop, attempt)
          || AfterException.endsOnSuccess(loop, attempt)) {
        return match(Form.EXCEPTION, loop, again ? null : Rule.DIFFERENT_ITEMS);
      }
    }
    return again && AfterResult.exitsOnSuccess(loop)
        ? match(Form.RESULT, loop, null)
        : Optional.empty();
  }

  private static Optional<Match> match(Form form, Loop loop, @Nullable Rule setAsideBy) {
    Statement statement = loop.statement();
    Range extent = statement.getRange().orElseThrow();
    return Optional.of(
        new Match(form, statement, extent.begin, extent, loop.header(), true, setAsideBy));
  }
}
