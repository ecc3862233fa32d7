package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Randomness;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.GrowthWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code delay += step}, {@code d = d.plus(step)}, Fibonacci's sum, and {@code base + attempt}. */
final class Additive implements GrowthForm {
  private static final WordQuestion TIME =
      new WordQuestion(word -> Names.timing(word).atLeast(Timing.TIME));

  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atSymbol('+', Additive::mayAdd),
        TokenCondition.atCall(GrowthWords::adds, Additive::mayAddByCall));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (node instanceof BinaryExpr sum && Syntax.isWholeRun(sum, BinaryExpr.Operator.PLUS)) {
      return Syntax.isText(sum) ? Optional.empty() : judge(sum, Syntax.operands(sum));
    }
    if (node instanceof AssignExpr sum && sum.getOperator() == AssignExpr.Operator.PLUS) {
      return Syntax.isText(sum.getValue())
          ? Optional.empty()
          : judge(sum, List.of(sum.getTarget(), sum.getValue()));
    }
    if (node instanceof UnaryExpr step
        && Write.at(step).filter(write -> write.kind() == Write.Kind.UP).isPresent()) {
      boolean time = Names.timing(Syntax.nameOf(step.getExpression())).atLeast(Timing.TIME);
      return time && !Names.isNumberOf(Syntax.nameOf(step.getExpression()))
          ? judge(step, List.of(step.getExpression()))
          : Optional.empty();
    }
    return node instanceof MethodCallExpr call && GrowthWords.adds(call.getNameAsString())
        ? judge(call, Syntax.operands(call))
        : Optional.empty();
  }

  private static Optional<Match> judge(Expression sum, List<Expression> terms) {
    if (!sum.isAssignExpr() && picksDelayLevel(sum, terms)) {
      return Evidence.site(Form.LINEAR, sum, Timing.DELAY);
    }
    if (Program.isConstant(sum) || countsByOne(terms) || anyIsString(terms)) {
      return Optional.empty();
    }
    // `now + timeout` is everywhere, and following it would parse half of its file.
    boolean instant = terms.stream().anyMatch(Additive::isClock);
    if (instant && !addsCounterToDelay(terms)) {
      return Optional.empty();
    }
    ValueFlow flow = ValueFlow.of(sum);
    if (!flow.timing().atLeast(Timing.DELAY)) {
      return Optional.empty();
    }
    if (!flow.recurs()) {
      return addsCounterToDelay(terms)
          ? Evidence.site(Form.LINEAR, sum, flow.timing())
          : Optional.empty();
    }
    if (terms.stream().flatMap(term -> Product.of(term).stream()).anyMatch(Product::shiftsDigits)) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.UNIT_CONVERSION);
    }
    if (Evidence.runsForEachItem(sum)
        && flow.waits().stream()
            .allMatch(wait -> wait.value() instanceof MethodCallExpr call && Calls.runsTask(call))
        && !flow.waits().isEmpty()) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.STAGGER);
    }
    if (talliesWaits(sum, terms, flow)) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.TALLY);
    }
    if (!flow.accrues() || instant) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.FIXED_RATE);
    }
    if (terms.size() == 2
        && terms.stream().anyMatch(Randomness::isIn)
        && !waitsForOwnSum(flow, sum)) {
      return Evidence.setAside(Form.ADDITIVE, sum, Rule.JITTER);
    }
    return Evidence.site(Form.ADDITIVE, sum, flow.timing());
  }

  /** {@code n + 1} steps a counter; the site is where that counter is made a delay. */
  private static boolean countsByOne(List<Expression> terms) {
    return terms.size() == 2
        && terms.stream().anyMatch(Syntax::isOne)
        && terms.stream().noneMatch(Evidence::isTime);
  }

  /**
   * {@code sleep(step); waited += step}: the sum is held against a limit, and nothing waits for it.
   */
  private static boolean talliesWaits(Expression sum, List<Expression> terms, ValueFlow flow) {
    return flow.waits().isEmpty()
        && !flow.returned()
        && Branches.within(Branches.function(sum).orElse(sum), MethodCallExpr.class).stream()
            .filter(Operations::waits)
            .anyMatch(wait -> wait.getArguments().stream().anyMatch(terms::contains));
  }

  /** A broker keeps a table of delays, and the count picks the row. */
  private static boolean picksDelayLevel(Expression sum, List<Expression> terms) {
    return Member.of(sum).mayMention(MemberTokens.DELAY_LEVEL)
        && terms.stream().anyMatch(Counting::isNamed)
        && ValueFlow.of(sum).steps().stream()
            .flatMap(step -> step.value().getParentNode().stream())
            .filter(user -> Member.of(user).equals(Member.of(sum)))
            .map(
                user ->
                    Write.variableOf(user)
                        .map(Variable::name)
                        .orElseGet(() -> Calls.calledName(user)))
            .anyMatch(GrowthWords::namesDelayLevel);
  }

  private static boolean anyIsString(List<Expression> terms) {
    return terms.stream()
        .flatMap(term -> Program.variable(term).stream())
        .anyMatch(variable -> variable.typeName().equals("String"));
  }

  private static boolean addsCounterToDelay(List<Expression> terms) {
    return terms.stream().anyMatch(term -> Evidence.isTime(term) && !isClock(term))
        && terms.stream().anyMatch(Counting::isNamed);
  }

  /** {@code d += random()} grows all by itself when nothing else in the member scales it. */
  private static boolean waitsForOwnSum(ValueFlow flow, Expression sum) {
    return flow.timing() == Timing.WAIT
        && Member.of(sum).findAll(Expression.class).stream()
            .flatMap(expression -> Product.of(expression).stream())
            .allMatch(product -> Syntax.contains(sum, product.node()));
  }

  private static boolean isClock(Expression term) {
    return Names.isClock(Syntax.nameOf(term));
  }

  private static boolean mayAdd(MemberTokens code, int plus) {
    Tokens tokens = code.tokens();
    if (tokens.is(plus, "++")) {
      return tokens.isName(plus - 1, TIME) || tokens.isName(lastOfName(tokens, plus + 1), TIME);
    }
    if (code.namesDelayLevel() && code.namesCounter()) {
      return true;
    }
    return !joinsText(tokens, plus)
        && !addsOneToCount(tokens, plus)
        && (!addsToClock(tokens, plus) || code.namesCounter())
        && code.mayBeDelay(plus)
        && (code.namesCounter() || code.mayRecur(plus, Timing.DELAY));
  }

  private static boolean mayAddByCall(MemberTokens code, int name) {
    return code.mayBeDelay(name)
        && (PassThroughCalls.stores(code.tokens().text(name))
            || code.namesCounter()
            || code.mayRecur(name, Timing.DELAY));
  }

  private static boolean joinsText(Tokens tokens, int plus) {
    boolean beyondNeighbour =
        (tokens.isString(plus - 3) && tokens.is(plus - 2, "+"))
            || (tokens.isString(plus + 3) && tokens.is(plus + 2, "+"));
    return tokens.isString(plus - 1)
        || tokens.isString(plus + 1)
        || (tokens.is(plus, "+") && beyondNeighbour);
  }

  /** {@code n += 1;}, {@code (n + 1)}: the tokens of {@link #countsByOne}. */
  private static boolean addsOneToCount(Tokens tokens, int plus) {
    return tokens.text(plus + 1).equals("1")
        && ";),".indexOf(tokens.first(plus + 2)) >= 0
        && tokens.isName(plus - 1)
        && !tokens.isName(plus - 1, TIME)
        && isFirstOperand(tokens, plus - 1);
  }

  /** {@code now + timeout}. */
  private static boolean addsToClock(Tokens tokens, int plus) {
    boolean call = tokens.is(plus - 1, ")") && tokens.is(plus - 2, "(");
    int name = plus - (call ? 3 : 1);
    return tokens.isName(name) && Names.isClock(tokens.text(name)) && isFirstOperand(tokens, name);
  }

  /** Whether this name, with what qualifies it, begins its expression. */
  private static boolean isFirstOperand(Tokens tokens, int name) {
    return tokens.is(name - 1, ".")
        ? tokens.isName(name - 2) && isFirstOperand(tokens, name - 2)
        : tokens.is(name - 1, "return") || "=(,;{}".indexOf(tokens.first(name - 1)) >= 0;
  }

  private static int lastOfName(Tokens tokens, int first) {
    return tokens.is(first + 1, ".") ? lastOfName(tokens, first + 2) : first;
  }
}
