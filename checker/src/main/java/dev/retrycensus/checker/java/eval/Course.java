package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.eval.Value.Origin;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A site's attempts, one after the other. */
final class Course {
  private final Node site;
  private final Counter counter;
  private final Operands operands;
  private final Set<String> notes;
  private Frame state;

  /** The parameter in which the result comes back, by an update lambda or a recursive call. */
  private @Nullable String parameter;

  private boolean unreadCallers;

  /**
   * What came of one attempt.
   *
   * @param raw the delay without its clamps
   * @param wrap how the arithmetic lost bits, if it did
   * @param mayBeHeld a clamp that was left out may keep the arithmetic from ever overflowing
   */
  record Outcome(
      Value raw, Value delay, Optional<String> wrap, boolean negativeExponent, boolean mayBeHeld) {}

  Course(Node site, Counter counter, Operands operands, Set<String> notes) {
    this.site = site;
    this.counter = counter;
    this.operands = operands;
    this.notes = notes;
    this.state = new Frame(site, 0);
    if (counter.feedsBack()) {
      for (Expression variable : carriedOver()) {
        state.put(Frame.key(variable), operands.initial(variable).with(Origin.DELAY));
      }
      parameter = carriedOver().isEmpty() ? parameterName() : null;
      if (parameter != null) {
        state.put(parameter, operands.initial(counter.operand()).with(Origin.DELAY));
      }
    }
  }

  /** Whether the delay is returned to several callers, of which each may clamp it. */
  boolean hasUnreadCallers() {
    return unreadCallers;
  }

  /** What is run for one attempt: the body of the nearest loop, lambda or method. */
  static Optional<Statement> roundOf(Node site) {
    return Branches.enclosing(site, node -> node instanceof Statement body && isRound(body))
        .map(Statement.class::cast);
  }

  private static boolean isRound(Statement body) {
    Node owner = body.getParentNode().orElseThrow();
    return Syntax.isLoop(owner) || owner instanceof LambdaExpr || owner instanceof BodyDeclaration;
  }

  /**
   * The next attempt.
   *
   * @throws ArithmeticException where the code would throw
   */
  Outcome next(int count) {
    if (!counter.feedsBack()) {
      state = new Frame(site, 0);
      Number typed = Arithmetic.convert(count, operands.typeOf(counter.operand()), lost -> {});
      state.put(Frame.key(counter.operand()), Value.of(typed).with(Origin.COUNTER));
    }
    Frame unclamped = state.copy();
    state = state.copy();
    Attempt attempt = new Attempt(operands, true, notes);
    Value delay = run(attempt, site, state, true);
    Value raw;
    try {
      raw = run(new Attempt(operands, false, new HashSet<>()), site, unclamped, true);
    } catch (ArithmeticException onlyWithoutClamps) {
      raw = delay;
    }
    if (parameter != null) {
      state.put(parameter, delay);
    }
    boolean cutShort =
        counter.feedsBack()
            && !attempt.isSettled()
            && roundOf(site).flatMap(Node::getParentNode).filter(Syntax::isLoop).isPresent();
    if (cutShort) {
      notes.add("the loop's condition, and what follows the loop");
    }
    boolean mayBeHeld = cutShort || attempt.leftOutClamp(!counter.feedsBack());
    return new Outcome(raw, delay, attempt.wrap(), attempt.hasNegativeExponent(), mayBeHeld);
  }

  private Value run(Attempt attempt, Node at, Frame frame, boolean intoCaller) {
    roundOf(at).ifPresent(new Statements(attempt, frame)::run);
    Value result = frame.result().orElse(null);
    if (result != null && !attempt.isSettled()) {
      if (Branches.function(at).orElse(null) instanceof MethodDeclaration method) {
        result =
            new Evaluator(attempt)
                .convert(result, method.getTypeAsString())
                .in(Units.inName(method.getNameAsString()));
        List<Callers.Call> calls = intoCaller ? Program.callers(method).calls() : List.of();
        if (calls.size() == 1
            && !calls.get(0).byNameAlone()
            && calls.get(0).node() instanceof MethodCallExpr call) {
          Frame caller = new Frame(call, 0);
          caller.put(Evaluator.SITE_RESULT, result);
          Value waited = run(attempt, call, caller, false);
          return waited.isKnown() ? waited : result;
        }
        unreadCallers |= calls.size() > 1;
      }
      return result;
    }
    Value held = counter.feedsBack() ? frame.get(Frame.key(counter.operand())) : null;
    return attempt.delay().orElse(held == null ? Value.unknown(at) : held);
  }

  /** The variables that feed the site, are written in a round, and outlive it. */
  private List<Expression> carriedOver() {
    Statement round = roundOf(site).orElseThrow();
    List<Node> writes =
        Branches.within(round, Node.class).stream()
            .filter(node -> !Write.variableOf(node).map(Variable::name).orElse("").isEmpty())
            .toList();
    List<Node> feeding = new ArrayList<>(List.of(site));
    Map<String, Expression> carried = new LinkedHashMap<>();
    for (int i = 0; i < feeding.size(); i++) {
      for (Node write : writes) {
        boolean known = feeding.stream().anyMatch(node -> Code.isSame(node, write));
        if (Syntax.mentions(
                feeding.get(i), Write.variableOf(write).map(Variable::name).orElse("")::equals)
            && !isCounting(write)) {
          if (!known) {
            feeding.add(write);
          }
          Write.at(write)
              .map(Write::target)
              .filter(target -> !isDeclaredIn(round, target))
              .ifPresent(target -> carried.putIfAbsent(Frame.key(target), target));
        }
      }
    }
    return List.copyOf(carried.values());
  }

  private @Nullable String parameterName() {
    if (Program.variable(counter.operand())
        .filter(variable -> variable.kind() == Variable.Kind.PARAMETER)
        .isPresent()) {
      return counter.name();
    }
    return Branches.function(site).orElse(null) instanceof LambdaExpr update
            && update.getParameters().size() == 1
        ? update.getParameter(0).getNameAsString()
        : null;
  }

  private static boolean isCounting(Node write) {
    return write instanceof UnaryExpr;
  }

  private static boolean isDeclaredIn(Statement round, Expression variable) {
    return Program.variable(variable)
        .flatMap(Variable::declaration)
        .filter(declaration -> Syntax.contains(round, declaration))
        .isPresent();
  }
}
