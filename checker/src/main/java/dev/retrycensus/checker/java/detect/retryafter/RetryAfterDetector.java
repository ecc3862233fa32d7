package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.HeaderWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds each mention of the header's name, by a literal or a constant, and asks what it is for. */
public final class RetryAfterDetector implements Detector {
  private final HeaderNames names;

  public RetryAfterDetector(HeaderNames names) {
    this.names = names;
  }

  @Override
  public boolean mayMatch(Member member) {
    return member.mayMention(names::mayName);
  }

  @Override
  public List<Match> detect(Member member) {
    List<Match> matches = new ArrayList<>();
    for (Expression expression : member.findAll(Expression.class)) {
      Optional<Form> typed = TypedAccessors.formOf(expression);
      if (typed.isPresent()) {
        matches.add(Match.inExpression(typed.get(), expression, true));
      } else if (namesHeader(expression) || holdsHeader(expression, member)) {
        matches.add(new HeaderUse(expression, this::namesHeader).match());
      }
    }
    return matches;
  }

  /** The index has no long literals, so one counts only in a file that the index selects anyway. */
  private static boolean holdsHeader(Expression text, Member member) {
    return (HeaderText.isLine(text) || HeaderText.isPattern(text))
        && HeaderNames.isMentionedIn(member.file());
  }

  private boolean namesHeader(Expression expression) {
    if (expression instanceof StringLiteralExpr literal) {
      return HeaderWords.isHeader(literal.getValue());
    }
    return (expression instanceof NameExpr || expression instanceof FieldAccessExpr)
        && names.isNamedBy(expression);
  }
}
