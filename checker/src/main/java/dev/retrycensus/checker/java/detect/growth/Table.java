package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code DELAYS[attempt]}, {@code delays.get(min(n, last))}. */
final class Table implements GrowthForm {
  private static final Pattern OF_AMOUNTS =
      Pattern.compile(".*\\b(long|int|double|float|short|Long|Integer|Double|Duration)(\\[]|>)");

  /** Lists are many, so theirs must be the name of a constant or of some times. */
  static boolean mayBeList(String name) {
    return Names.isUpperCase(name)
        || Names.timing(name).atLeast(Timing.TIME)
        || Names.speaksOfRetry(name)
        || Names.waits(name);
  }

  /** One interval may be anything; a list of them that a counter walks is a backoff. */
  static boolean isSchedule(String name) {
    return Names.timing(name) == Timing.TIME
        && (Words.of(name).has("intervals") || Words.of(name).has("timeouts"));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (node instanceof ArrayAccessExpr element && !isAssigned(element)) {
      return judge(element, element.getName(), element.getIndex());
    }
    if (node instanceof MethodCallExpr call
        && call.getArguments().size() == arityOfLookup(call.getNameAsString())) {
      return call.getScope()
          .filter(list -> Program.variable(list).isPresent() && mayBeList(Syntax.nameOf(list)))
          .flatMap(list -> judge(call, list, call.getArgument(0)));
    }
    return node instanceof Expression table && isWaitedForInTurn(table)
        ? Evidence.site(Form.TABLE, table, Timing.WAIT)
        : Optional.empty();
  }

  /** -1 for a method that is no lookup. */
  static int arityOfLookup(String method) {
    return method.equals("get") ? 1 : method.equals("getOrDefault") ? 2 : -1;
  }

  static boolean isAmountType(String type) {
    return OF_AMOUNTS.matcher(type + "[]").matches();
  }

  /** {@code for (long pause : PAUSES) sleep(pause)}. */
  private static boolean isWaitedForInTurn(Expression table) {
    return Syntax.parent(table) instanceof ForEachStmt loop
        && Code.isSame(loop.getIterable(), table)
        && isAmountType(loop.getVariableDeclarator().getTypeAsString())
        && Variable.declaredBy(loop.getVariableDeclarator()).mentions().stream()
            .anyMatch(item -> ValueFlow.of(item).timing() == Timing.WAIT);
  }

  private static boolean isAssigned(ArrayAccessExpr element) {
    return Syntax.parent(element) instanceof AssignExpr assignment
        && Code.isSame(assignment.getTarget(), element);
  }

  private static Optional<Match> judge(Expression lookup, Expression table, Expression index) {
    if (Program.isConstant(index)) {
      return Optional.empty();
    }
    Timing timing =
        Evidence.timing(ValueFlow.of(lookup), List.of(table))
            .or(isSchedule(Syntax.nameOf(table)) ? Timing.DELAY : Timing.NONE);
    if (timing == Timing.NONE || !holdsAmounts(table)) {
      return Optional.empty();
    }
    return Evidence.suffices(Counting.of(index), timing) && !visitsEach(lookup, index, timing)
        ? Evidence.site(Form.TABLE, lookup, timing)
        : Optional.empty();
  }

  private static boolean holdsAmounts(Expression table) {
    String type = Program.variable(table).map(Variable::typeName).orElse("");
    return type.isEmpty() || type.equals("var") || OF_AMOUNTS.matcher(type).matches();
  }

  /** A loop over delays that waits for none of them only reads the table. */
  private static boolean visitsEach(Expression lookup, Expression index, Timing timing) {
    return timing != Timing.WAIT
        && !ValueFlow.of(lookup).returned()
        && !Counting.isNamed(index)
        && Program.variable(index).filter(v -> v.kind() == Variable.Kind.LOCAL).isPresent()
        && Program.variable(index).filter(v -> !v.writes(Write.Kind.UP).isEmpty()).isPresent();
  }
}
