package dev.retrycensus.checker.java.detect.growth;

import dev.retrycensus.checker.java.flow.TokenFlow;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Says from tokens alone on which lines of a member a growth site can stand. It asks the forms. */
final class GrowthTrigger {
  private static final List<TokenCondition> CONDITIONS =
      GrowthDetector.FORMS.stream().flatMap(form -> form.onTokens().stream()).distinct().toList();

  /** Every token of the tree is looked up here, by its first byte. */
  private static final TokenCondition[][] BY_SYMBOL =
      IntStream.range(0, 256)
          .mapToObj(
              c ->
                  CONDITIONS.stream().filter(it -> it.symbol() == c).toArray(TokenCondition[]::new))
          .toArray(TokenCondition[][]::new);

  private static final WordQuestion CALLEE =
      new WordQuestion(word -> CONDITIONS.stream().anyMatch(it -> it.callee().test(word)));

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
    MemberTokens code = new MemberTokens(member, toTime, toDelay);
    NavigableSet<Integer> lines = new TreeSet<>();
    for (int at = member.from(), end = member.to(); at < end; at++) {
      char symbol = tokens.first(at);
      if (symbol == '(' && (!tokens.isName(at - 1, CALLEE) || tokens.is(at + 1, ")"))) {
        continue;
      }
      for (TokenCondition condition : BY_SYMBOL[symbol]) {
        if (condition.check().holdsAt(code, at)) {
          // The table of a for-each loop begins after the colon.
          lines.add(tokens.line(tokens.is(at, ":") ? at + 1 : at));
          break;
        }
      }
    }
    return lines;
  }
}
