package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithIdentifier;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import java.util.List;
import java.util.stream.Stream;

/** How a loop counts its rounds, where no name says that they are attempts. */
final class Rounds {
  private Rounds() {}

  /** {@code for (int i = 0; i < MAX; i++)}. */
  static boolean areFixed(Loop loop) {
    return loop.statement() instanceof ForStmt counted
        && counted.getCompare().orElse(null) instanceof BinaryExpr bound
        && Program.isConstant(bound.getRight())
        && counted.getUpdate().isNonEmpty();
  }

  /** {@code for (int i = 0; i < 3; i++) {...}}, with a body that never looks at {@code i}. */
  static boolean areAlike(Loop loop) {
    return loop.statement() instanceof ForStmt counted
        && loop.body().isBlockStmt()
        && counted.getCompare().orElse(null) instanceof BinaryExpr bound
        && (bound.getOperator() == BinaryExpr.Operator.LESS
            || bound.getOperator() == BinaryExpr.Operator.LESS_EQUALS)
        && bound.getRight().isIntegerLiteralExpr()
        && bound.getLeft() instanceof NameExpr counter
        && Code.descendants(loop.body()).stream()
            .noneMatch(
                node ->
                    node instanceof NodeWithIdentifier<?> name
                        && name.getIdentifier().equals(counter.getNameAsString()));
  }

  /** The condition limits a counter that picks no item: the work is the same in each round. */
  static boolean areCounted(Loop loop) {
    return steps(loop.statement())
        .map(step -> Syntax.nameOf(step.target()))
        .filter(name -> loop.condition().filter(c -> Syntax.mentions(c, name::equals)).isPresent())
        .anyMatch(name -> !picksItem(loop, name));
  }

  /** {@code i--} in a loop that steps {@code i++}: the same item comes again. */
  static boolean stepsBack(Loop loop, Node code) {
    List<String> counters =
        loop.headerParts().stream()
            .flatMap(Rounds::steps)
            .filter(step -> step.kind() == Write.Kind.UP)
            .map(step -> Syntax.nameOf(step.target()))
            .toList();
    return steps(code)
        .anyMatch(
            step ->
                step.kind() == Write.Kind.DOWN && counters.contains(Syntax.nameOf(step.target())));
  }

  /**
   * The index moves on only once the attempt has worked: after it in its block, or on a flag set
   * there.
   */
  static boolean stepOnlyAfter(Loop loop, TryStmt attempt) {
    BlockStmt work = attempt.getTryBlock();
    List<Write> moves =
        steps(loop.statement())
            .filter(
                step ->
                    loop.condition()
                        .filter(test -> Syntax.mentions(test, Syntax.nameOf(step.target())::equals))
                        .isPresent())
            .toList();
    return !moves.isEmpty()
        && moves.stream()
            .allMatch(
                step ->
                    picksItem(loop, Syntax.nameOf(step.target()))
                        && (followsWork(step.code(), work)
                            || isUnderFlagOf(step.code(), work, loop)));
  }

  private static boolean followsWork(Node code, BlockStmt work) {
    return Syntax.contains(work, code)
        && Operations.in(work).stream()
            .anyMatch(call -> Syntax.end(call).isBefore(Syntax.begin(code)));
  }

  private static boolean isUnderFlagOf(Node code, BlockStmt work, Loop loop) {
    return Branches.enclosing(
            code,
            outer ->
                outer instanceof IfStmt choice
                    && Syntax.contains(loop.body(), choice)
                    && Loop.valuesFor(choice.getCondition(), work).stream()
                        .anyMatch(Expression::isBooleanLiteralExpr))
        .isPresent();
  }

  private static Stream<Write> steps(Node code) {
    return Write.in(code).stream().filter(Write::isStep);
  }

  static boolean picksItem(Loop loop, String counter) {
    return loop.findAll(NameExpr.class).stream()
        .filter(use -> use.getNameAsString().equals(counter))
        .map(Syntax::parent)
        .anyMatch(
            user ->
                user instanceof ArrayAccessExpr
                    || (user instanceof MethodCallExpr call
                        && !Calls.makesText(call)
                        && !Names.waits(call.getNameAsString())));
  }
}
