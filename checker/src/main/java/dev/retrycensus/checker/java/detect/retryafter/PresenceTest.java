package dev.retrycensus.checker.java.detect.retryafter;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;

/** A mention of the header that only asks whether it is there, so that no value becomes a wait. */
public final class PresenceTest {
  private PresenceTest() {}

  /** Whether every mention of the header in the site's expression is such a test. */
  public static boolean isAllOf(Construct site, Workspace workspace) {
    if (!(SiteNodes.find(workspace, site).orElse(null) instanceof Expression name)) {
      return false;
    }
    return Code.descendants(Syntax.largestAround(name)).stream()
        .filter(
            node ->
                node.equals(name)
                    || (!(node instanceof MethodCallExpr)
                        && node instanceof Expression other
                        && looksLikeTheHeader(other)))
        .allMatch(PresenceTest::isTested);
  }

  private static boolean looksLikeTheHeader(Expression code) {
    return code instanceof StringLiteralExpr text
        ? HeaderWords.mentionsRetryAfter(text.getValue())
        : Names.isUpperCase(Syntax.nameOf(code))
            && HeaderWords.mentionsRetryAfter(Syntax.nameOf(code));
  }

  private static boolean isTested(Node name) {
    if (!(Syntax.parent(name) instanceof MethodCallExpr lookup)
        || lookup.getArguments().size() != 1) {
      return false;
    }

    Node use = Syntax.parent(lookup);
    return HeaderWords.asksForKey(lookup.getNameAsString())
        || (use instanceof BinaryExpr test
            && (test.getLeft().isNullLiteralExpr() || test.getRight().isNullLiteralExpr()))
        || (use instanceof MethodCallExpr question
            && HeaderWords.asksForPresence(question.getNameAsString()));
  }
}
