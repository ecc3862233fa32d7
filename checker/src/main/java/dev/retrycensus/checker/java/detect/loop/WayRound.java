package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.ControlFlow;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a loop does, and what holds, on the paths that lead to another round. */
final class WayRound {
  private final Loop loop;
  private final ControlFlow flow;

  WayRound(Loop loop) {
    this.loop = loop;
    this.flow = ControlFlow.around(loop.statement());
  }

  boolean follows(Node code) {
    return flow.mayGoRound(code, loop)
        && Branches.enclosing(
                code,
                outer ->
                    outer instanceof BlockStmt block
                        && Syntax.contains(loop.body(), block)
                        && usesUpCount(block))
            .isEmpty();
  }

  /** {@code left = 0} under {@code left > 0}, where nothing raises the count again. */
  private boolean usesUpCount(BlockStmt block) {
    return loop.tests().stream()
        .anyMatch(
            test ->
                test instanceof BinaryExpr more
                    && more.getOperator() == BinaryExpr.Operator.GREATER
                    && isZero(more.getRight())
                    && Program.variable(more.getLeft())
                        .filter(count -> !count.outlivesCall())
                        .stream()
                        .map(
                            count ->
                                count.writes().stream()
                                    .filter(
                                        write -> Syntax.contains(loop.statement(), write.code()))
                                    .toList())
                        .anyMatch(
                            writes ->
                                writes.stream()
                                        .allMatch(
                                            write ->
                                                write.kind() == Write.Kind.DOWN
                                                    || isZero(write.value()))
                                    && writes.stream()
                                        .anyMatch(
                                            write ->
                                                isZero(write.value())
                                                    && Code.isSame(
                                                        Syntax.parent(
                                                            Branches.statementOf(write.code())),
                                                        block))));
  }

  private static boolean isZero(@Nullable Expression value) {
    return new IntegerLiteralExpr("0").equals(value);
  }

  /**
   * The calls, those in lambdas too, that do more than compute, wait or log, and may come again.
   */
  List<MethodCallExpr> calls() {
    return loop.statement().findAll(MethodCallExpr.class).stream()
        .filter(
            call ->
                (Operations.mayFail(call)
                        || (BoundWords.asserts(call.getNameAsString())
                            && !Branches.isDiscarded(call)))
                    && !Operations.isInMessage(call)
                    && follows(call))
        .toList();
  }

  /** Each term of the loop's condition, and of each branch after which it can go on. */
  List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    loop.condition().ifPresent(test -> terms.addAll(Term.of(test, true)));
    for (IfStmt choice : loop.findAll(IfStmt.class)) {
      for (boolean value : List.of(true, false)) {
        if (!leaves(choice, value)) {
          terms.addAll(Term.of(choice.getCondition(), value));
        }
      }
    }
    return terms;
  }

  /** Whether this value of the condition surely ends the loop, while the other need not. */
  boolean leaves(IfStmt choice, boolean value) {
    return !flow.goesRound(choice.getCondition(), value, loop)
        && flow.goesRound(choice.getCondition(), !value, loop);
  }

  /**
   * Whether a failure that the code names, or an answer that is missing, can lead to another round.
   */
  boolean seesFailure() {
    return terms().stream()
            .anyMatch(term -> namesFailure(term) || isMissingAnswer(term) || judgesCall(term))
        || loop.findAll(SwitchEntry.class).stream()
            .anyMatch(entry -> entry.getLabels().stream().anyMatch(ResultChecks::namesFailure))
        || Write.in(loop.statement()).stream()
            .anyMatch(
                write ->
                    write.value() != null
                        && !write.isStep()
                        && ResultChecks.namesFailure(write.value()))
        || loop.findAll(VariableDeclarator.class).stream()
            .anyMatch(
                local -> local.getInitializer().filter(ResultChecks::namesFailure).isPresent());
  }

  private boolean namesFailure(Term term) {
    return !countsRounds(term)
        && ResultChecks.namesFailure(term.atom())
        && (term.order().isPresent() || ResultChecks.denies(term.atom()) != term.holds());
  }

  private boolean isMissingAnswer(Term term) {
    return term.atom() instanceof BinaryExpr test
        && test.getRight().isNullLiteralExpr()
        && ResultChecks.denies(test) == term.holds()
        && (!test.getLeft().isNameExpr() || isAnswer(test.getLeft()));
  }

  /**
   * {@code isOk()}, {@code isPresent()}, {@code == 200}, {@code >= 0}: it asks whether the call
   * itself worked.
   */
  private boolean judgesCall(Term term) {
    if (term.atom() instanceof MethodCallExpr call) {
      return LoopWords.tellsOutcome(call.getNameAsString());
    }
    return term.atom() instanceof BinaryExpr test
        && !countsRounds(term)
        && (Syntax.nameOf(test.getRight()).matches("(\\w+_)?OK")
            || Code.text(test.getRight()).matches("-1|20\\d|[34]00")
            || (isZero(test.getRight()) && test.getOperator().asString().matches("<|>=")));
  }

  private boolean countsRounds(Term term) {
    return term.order().isPresent()
        && Write.in(loop.statement()).stream()
            .anyMatch(
                step ->
                    step.isStep()
                        && Syntax.mentions(term.atom(), Syntax.nameOf(step.target())::equals));
  }

  /** A variable that gets its value in the round. */
  boolean isAnswer(Expression name) {
    return !valuesOf(name).isEmpty();
  }

  List<Expression> valuesOf(Expression name) {
    return Program.variable(name).stream()
        .flatMap(variable -> variable.values().stream())
        .filter(value -> Syntax.contains(loop.statement(), value))
        .toList();
  }
}
