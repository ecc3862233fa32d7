package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether each round of a loop works on something new. */
final class Items {

  private Items() {}

  /** What the loop goes through, if it goes through a collection or an iterator. */
  static Optional<Node> walked(Loop loop) {
    if (loop.statement() instanceof ForEachStmt each) {
      return Optional.of(each.getIterable());
    }
    Optional<Expression> condition = loop.condition();
    if (condition
        .filter(c -> Syntax.mentions(c, LoopWords::asksForMore) || followsLinks(loop, c))
        .isPresent()) {
      return condition.map(Node.class::cast);
    }
    return loop.statement() instanceof ForStmt
        ? loop.headerParts().stream()
            .filter(part -> Syntax.mentions(part, Names::isSize))
            .findFirst()
        : Optional.empty();
  }

  /** Whether those items are places to try the same request. */
  static boolean areServers(Loop loop, Node walked) {
    // Trees have nodes too, so a node is a server only where something is sent to it.
    boolean sends = Syntax.mentions(loop.body(), LoopWords::saysSending);
    Predicate<String> server =
        name -> LoopWords.saysServer(name) && (sends || !LoopWords.saysNode(name));
    return Syntax.mentions(walked, server)
        || (loop.statement() instanceof ForEachStmt each
            && (server.test(each.getVariableDeclarator().getNameAsString())
                || server.test(each.getVariableDeclarator().getTypeAsString())));
  }

  /** A worker takes a job, keeps it in a variable, and goes on to do something with it. */
  static boolean takesNextJob(Loop loop) {
    return Branches.within(loop.statement(), MethodCallExpr.class).stream()
        .filter(call -> LoopWords.takesNext(call.getNameAsString()))
        .filter(call -> !Syntax.mentions(Syntax.largestAround(call), LoopWords::saysServer))
        .map(call -> Syntax.parent(Syntax.dressed(call)))
        .anyMatch(use -> use instanceof VariableDeclarator || use instanceof AssignExpr);
  }

  /** {@code for (n = first; n != null; n = n.parent())}. */
  private static boolean followsLinks(Loop loop, Expression condition) {
    return loop.statement() instanceof ForStmt links
        && links.getUpdate().getFirst().orElse(null) instanceof AssignExpr step
        && Branches.within(condition, BinaryExpr.class).stream()
            .anyMatch(
                test ->
                    test.getOperator() == BinaryExpr.Operator.NOT_EQUALS
                        && test.getLeft().equals(step.getTarget())
                        && test.getRight().isNullLiteralExpr());
  }
}
