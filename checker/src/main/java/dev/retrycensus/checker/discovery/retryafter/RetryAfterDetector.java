package dev.retrycensus.checker.discovery.retryafter;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.retrycensus.checker.discovery.match.Detector;
import dev.retrycensus.checker.discovery.match.Match;
import dev.retrycensus.checker.source.Member;
import java.util.ArrayList;
import java.util.List;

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
      if (expression instanceof MethodCallExpr call) {
        TypedAccessors.formOf(call)
            .ifPresent(form -> matches.add(Match.inExpression(form, call, true)));
      } else if (namesHeader(expression)) {
        matches.add(new HeaderUse(expression, this::namesHeader).match());
      }
    }
    return matches;
  }

  private boolean namesHeader(Expression expression) {
    if (expression instanceof StringLiteralExpr literal) {
      return HeaderNames.isHeader(literal.getValue().replaceFirst(": ?$", ""));
    }
    return (expression instanceof NameExpr || expression instanceof FieldAccessExpr)
        && names.isNamedBy(expression);
  }
}
