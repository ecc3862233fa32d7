package dev.retrycensus.checker.java.flow;

import static java.util.stream.Collectors.groupingBy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Picks, among the calls of a round, the one that a retry is there for. */
public final class Attempts {
  private Attempts() {}

  /** The operations that are likeliest to be the attempt; mostly one. */
  public static List<MethodCallExpr> in(Node round) {
    List<MethodCallExpr> calls = candidates(Operations.in(round), round);
    if (calls.isEmpty()) {
      calls =
          candidates(
              Branches.within(round, MethodCallExpr.class).stream()
                  .filter(Operations::mayFail)
                  .toList(),
              round);
    }
    List<MethodCallExpr> all = calls;
    TreeMap<Integer, List<MethodCallExpr>> byWeight =
        all.stream()
            .collect(
                groupingBy(call -> weight(call, all, round), TreeMap::new, Collectors.toList()));
    return byWeight.isEmpty() ? List.of() : byWeight.lastEntry().getValue();
  }

  /**
   * The attempt whose failure leads to this code: in a try block, before a callback, or earlier on.
   */
  public static List<MethodCallExpr> before(Node code) {
    Node inner = code;
    for (Node outer = Syntax.parent(code); outer != null; outer = Syntax.parent(outer)) {
      if (outer instanceof TryStmt guarded && inner instanceof CatchClause) {
        return in(guarded);
      }
      if (outer instanceof MethodCallExpr chain
          && (inner instanceof LambdaExpr || inner instanceof ObjectCreationExpr)) {
        MethodCallExpr first = chain;
        while (first.getScope().orElse(null) instanceof MethodCallExpr earlier
            && Operations.mayFail(earlier)) {
          first = earlier;
        }
        if (!Syntax.contains(first, code) || !BoundWords.startsTask(first.getNameAsString())) {
          return List.of(first);
        }
      }
      if (outer instanceof MethodDeclaration && !outer.hasParentNode()) {
        return in(outer).stream()
            .filter(call -> Syntax.end(call).isBefore(Syntax.begin(code)))
            .toList();
      }
      inner = outer;
    }
    return List.of();
  }

  /** Whether the call runs code that the method was handed, such as {@code task.call()}. */
  private static boolean runsCallersWork(MethodCallExpr call) {
    return call.getScope()
        .flatMap(Program::variable)
        .filter(work -> work.kind() == Variable.Kind.PARAMETER && TypeNames.isWork(work.typeName()))
        .isPresent();
  }

  /** Whether the call runs what the method was handed, and no other operation is given anything. */
  public static boolean isOnlyCallersWork(MethodCallExpr call) {
    Node round = Branches.enclosing(call, BlockStmt.class::isInstance).orElse(call);
    return runsCallersWork(call)
        && candidates(Operations.in(round), round).stream()
            .allMatch(other -> Code.isSame(other, call) || other.getArguments().isEmpty());
  }

  /** Of a chain or of nested calls, the outermost stands for all. */
  private static List<MethodCallExpr> candidates(List<MethodCallExpr> calls, Node round) {
    Set<Node> work = Syntax.identitySet();
    calls.stream()
        .filter(call -> !standsBeside(call) && !isAftermath(call, round))
        .forEach(work::add);
    return calls.stream()
        .filter(call -> work.contains(call) && Branches.enclosing(call, work::contains).isEmpty())
        .toList();
  }

  /** Whether the code stands in a catch or finally block within the round. */
  public static boolean isAftermath(Node code, Node round) {
    return Branches.enclosing(
            code,
            outer ->
                outer instanceof TryStmt around
                    && Syntax.contains(round, around)
                    && !Syntax.contains(around.getTryBlock(), code)
                    && around.getResources().stream()
                        .noneMatch(opened -> Syntax.contains(opened, code)))
        .isPresent();
  }

  private static boolean standsBeside(MethodCallExpr call) {
    return LoopWords.namesRetryObject(Names.property(Syntax.receiverName(call)))
        || LoopWords.isCompareAndSet(call.getNameAsString())
        || LoopWords.namesBystander(Syntax.receiverName(call))
        || BoundWords.reports(Syntax.receiverName(call), call.getNameAsString());
  }

  private static int weight(MethodCallExpr call, List<MethodCallExpr> others, Node round) {
    List<Expression> results = resultsOf(call);
    boolean named =
        LoopWords.saysAttempt(call.getNameAsString())
            || LoopWords.saysSending(call.getNameAsString());
    boolean declaresFailure =
        Program.callees(call).stream()
            .anyMatch(callee -> callee.getThrownExceptions().isNonEmpty());
    boolean returned =
        results.stream()
            .anyMatch(result -> Syntax.parent(Syntax.dressed(result)) instanceof ReturnStmt);
    boolean decides = returned || results.stream().anyMatch(Attempts::isTested);
    boolean prepares =
        others.stream()
            .anyMatch(
                other ->
                    !Code.isSame(other, call)
                        && results.stream().anyMatch(result -> Syntax.contains(other, result)));
    boolean always =
        Branches.enclosing(
                call,
                outer ->
                    outer instanceof IfStmt choice
                        && Syntax.contains(round, choice)
                        && !Syntax.contains(choice.getCondition(), call))
            .isEmpty();
    boolean first = Code.isSame(others.get(0), call);
    // A name outweighs any one other sign, and the order of the calls only breaks a tie.
    return ((named || (runsCallersWork(call) && !prepares)) ? 8 : 0)
        + (declaresFailure ? 4 : 0)
        + (decides ? 4 : 0)
        + (prepares ? 0 : 4)
        + (always ? 2 : 0)
        + (first ? 1 : 0);
  }

  /** The call, and the mentions of the variable that takes its result. */
  private static List<Expression> resultsOf(MethodCallExpr call) {
    List<Expression> results = new ArrayList<>(List.of(call));
    Syntax.dressed(call)
        .getParentNode()
        .flatMap(Write::variableOf)
        .ifPresent(holder -> results.addAll(holder.mentions()));
    return results;
  }

  private static boolean isTested(Expression result) {
    Expression whole = Syntax.largestAround(result);
    Node user = Syntax.parent(whole);
    return user instanceof NodeWithCondition<?> || user instanceof SwitchNode;
  }
}
