package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code DELAYS[attempt]}, {@code delays.get(min(n, last))}. */
final class Table implements GrowthForm {
  private static final WordQuestion DELAY_TYPE = new WordQuestion(GrowthWords::mayBeDelay);
  private static final WordQuestion LIST = new WordQuestion(GrowthWords::mayNameDelayList);
  private static final WordQuestion INTERVALS = new WordQuestion(GrowthWords::namesIntervals);

  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atSymbol('[', Table::mayIndex),
        TokenCondition.atCall(name -> GrowthWords.arityOfLookup(name) > 0, Table::mayGet),
        TokenCondition.atSymbol(
            ':', (code, at) -> code.tokens().isName(at - 2, DELAY_TYPE) && code.mayBeDelay(at)));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (node instanceof ArrayAccessExpr element && !isWritten(element)) {
      return judge(element, element.getName(), element.getIndex());
    }
    if (node instanceof MethodCallExpr call
        && call.getArguments().size() == GrowthWords.arityOfLookup(call.getNameAsString())) {
      return call.getScope()
          .filter(
              list ->
                  Program.variable(list).isPresent()
                      && GrowthWords.mayNameDelayList(Syntax.nameOf(list)))
          .flatMap(list -> judge(call, list, call.getArgument(0)));
    }
    return node instanceof Expression table && isWaitedForInTurn(table)
        ? Evidence.site(Form.TABLE, table, Timing.WAIT)
        : Optional.empty();
  }

  /** {@code for (long pause : PAUSES) sleep(pause)}. */
  private static boolean isWaitedForInTurn(Expression table) {
    return Syntax.parent(table) instanceof ForEachStmt loop
        && Code.isSame(loop.getIterable(), table)
        && GrowthWords.mayBeDelay(TypeName.of(loop.getVariableDeclarator().getType()).simple())
        && Variable.declaredBy(loop.getVariableDeclarator()).mentions().stream()
            .anyMatch(item -> ValueFlow.of(item).timing() == Timing.WAIT);
  }

  private static boolean isWritten(ArrayAccessExpr element) {
    return element
        .getParentNode()
        .flatMap(Write::at)
        .filter(write -> Code.isSame(write.target(), element))
        .isPresent();
  }

  private static Optional<Match> judge(Expression lookup, Expression table, Expression index) {
    if (Program.isConstant(index)) {
      return Optional.empty();
    }
    Timing timing =
        Evidence.timing(ValueFlow.of(lookup), List.of(table))
            .or(GrowthWords.namesIntervals(Syntax.nameOf(table)) ? Timing.DELAY : Timing.NONE);
    if (timing == Timing.NONE
        || !GrowthWords.mayHoldDelays(Program.variable(table).map(Variable::typeName).orElse(""))) {
      return Optional.empty();
    }
    if (!Evidence.suffices(Counting.of(index), timing) || visitsEach(lookup, index, timing)) {
      return Optional.empty();
    }
    return Evidence.isInMessage(lookup)
        ? Evidence.setAside(Form.TABLE, lookup, Rule.NO_WAIT)
        : Evidence.site(Form.TABLE, lookup, timing);
  }

  /** A loop over delays that waits for none of them only reads the table. */
  private static boolean visitsEach(Expression lookup, Expression index, Timing timing) {
    return timing != Timing.WAIT
        && !ValueFlow.of(lookup).returned()
        && !Counting.isNamed(index)
        && Program.variable(index)
            .filter(v -> v.kind() == Variable.Kind.LOCAL && !v.writes(Write.Kind.UP).isEmpty())
            .isPresent();
  }

  private static boolean mayIndex(MemberTokens code, int bracket) {
    Tokens tokens = code.tokens();
    return !tokens.is(bracket + 1, "]")
        && !(tokens.isNumber(bracket + 1) && tokens.is(bracket + 2, "]"))
        && !tokens.is(bracket - 2, "new")
        && mayYieldDelay(code, bracket - 1, bracket);
  }

  private static boolean mayGet(MemberTokens code, int name) {
    return code.tokens().isName(name - 2, LIST)
        && !code.tokens().isString(name + 2)
        && mayYieldDelay(code, name - 2, name);
  }

  private static boolean mayYieldDelay(MemberTokens code, int table, int lookup) {
    return code.tokens().isName(table, INTERVALS)
        || (code.namesCounter() ? code.mayBeTime(lookup) : code.mayBeDelay(lookup));
  }
}
