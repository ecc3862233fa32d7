package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import java.util.List;

/** Tells the work that a retry repeats, and that may fail, from the code that only paces it. */
public final class Operations {
  private static final int MOST_STATEMENTS = 80;

  private static final Memo<MethodCallExpr, Boolean> OPERATION = new Memo<>(Operations::doesWork);
  private static final Memo<CallableDeclaration<?>, Boolean> SMALL =
      new Memo<>(Operations::measure);

  private Operations() {}

  /** Whether a call does more than compute, wait, log or look at something. */
  public static boolean isOperation(MethodCallExpr call) {
    return OPERATION.of(call, true);
  }

  /**
   * Whether a call can be what fails, where no operation is: it does not only compute, wait or log.
   */
  public static boolean mayFail(MethodCallExpr call) {
    String name = call.getNameAsString();
    boolean computes = JdkMethods.hasMethod(name) && Program.callees(call).isEmpty();
    boolean counts =
        Write.at(call)
            .filter(write -> write.value() == null || name.contains("Get") || name.equals("set"))
            .isPresent();
    return !computes
        && !counts
        && !Calls.makesText(call)
        && !waits(call)
        && !Names.isClock(name)
        && !Names.draws(name)
        && !BoundWords.asserts(name);
  }

  /** The operations in a piece of code, outside its lambdas, in source order. */
  public static List<MethodCallExpr> in(Node code) {
    return Branches.within(code, MethodCallExpr.class).stream()
        .filter(call -> !isLogged(call, code) && isOperation(call))
        .toList();
  }

  /** Whether the code stands in a call that logs or formats. */
  public static boolean isInMessage(Node code) {
    return Branches.enclosing(
            code, outer -> outer instanceof MethodCallExpr log && Calls.makesText(log))
        .isPresent();
  }

  /** Whether the call's name says that it waits. One that takes no amount may wait for a result. */
  public static boolean waits(MethodCallExpr call) {
    String name = call.getNameAsString();
    return Names.waits(name)
        && !isReadAsValue(call)
        && !BoundWords.onlyLooks(name, call.getArguments().size())
        && (call.getArguments().isNonEmpty() || !BoundWords.awaitsResult(name));
  }

  /** Whether a method has a body that is short and makes no attempts of its own. */
  public static boolean isSmall(CallableDeclaration<?> callee) {
    return SMALL.of(callee);
  }

  /** {@code e.retryAfter() != null}: it tells of a wait, and makes none. */
  private static boolean isReadAsValue(MethodCallExpr call) {
    return call.getArguments().isEmpty()
        && Syntax.parent(call) instanceof BinaryExpr use
        && use.getOperator() != BinaryExpr.Operator.AND
        && use.getOperator() != BinaryExpr.Operator.OR;
  }

  private static boolean doesWork(MethodCallExpr call) {
    String name = call.getNameAsString();
    return !BoundWords.isChore(name)
        && !BoundWords.onlyLooks(name, call.getArguments().size())
        && mayFail(call);
  }

  /** Whether the throw stands under a test of a count or a time. */
  public static boolean dependsOnAmount(ThrowStmt thrown) {
    return Branches.enclosing(
            thrown,
            outer ->
                outer instanceof IfStmt choice
                    && Syntax.mentions(
                        choice.getCondition(),
                        name ->
                            Names.speaksOfRetry(name)
                                || Names.timing(name) != Timing.NONE
                                || Names.isClock(name)
                                || BoundWords.isCeiling(name)))
        .isPresent();
  }

  private static boolean measure(CallableDeclaration<?> callee) {
    List<Statement> statements = Branches.within(callee, Statement.class);
    return !statements.isEmpty()
        && statements.size() <= MOST_STATEMENTS
        && statements.stream()
            .noneMatch(
                statement ->
                    Syntax.isLoop(statement)
                        && !statement.isForEachStmt()
                        && !in(statement).isEmpty());
  }

  private static boolean isLogged(MethodCallExpr call, Node code) {
    return Branches.enclosing(
            call,
            outer ->
                (outer instanceof ThrowStmt
                        || (outer instanceof MethodCallExpr log && Calls.makesText(log)))
                    && Syntax.contains(code, outer))
        .isPresent();
  }
}
