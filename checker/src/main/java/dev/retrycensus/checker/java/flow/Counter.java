package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The variable that counts attempts, with its start, steps and resets.
 *
 * @param operand a variable or a getter, as it is mentioned in or before the site
 * @param feedsBack whether it is the delay itself, which grows from its last value, and no counter
 */
public record Counter(Expression operand, boolean feedsBack) {
  private static final int MAX_HOPS = 4;
  private static final Set<BinaryExpr.Operator> COUNT_ON_THE_RIGHT =
      EnumSet.of(
          BinaryExpr.Operator.LEFT_SHIFT, BinaryExpr.Operator.XOR, BinaryExpr.Operator.DIVIDE);

  private static final int MOST_STEPS = 3;

  /**
   * A variable, getter or argument that holds the count on its way to the site.
   *
   * @param passedBy the call that hands it on towards the site, if one does
   * @param isStart whether nothing lies behind it that could be followed
   */
  public record Source(
      Expression mention, Route route, Callers.@Nullable Call passedBy, boolean isStart) {
    public Optional<Variable> variable() {
      return Program.variable(mention);
    }
  }

  /** The counter of a growth site. */
  public static Optional<Counter> of(Node construct, Form form) {
    boolean feedsBack = form.feedsBack();
    if (feedsBack && atomicUpdatedBy(construct).isPresent()) {
      return atomicUpdatedBy(construct).map(atomic -> new Counter(atomic, true));
    }
    if (feedsBack && construct instanceof Expression growth) {
      List<Expression> leaves = leaves(targetOf(growth).orElse(growth));
      return Branches.enclosing(
              growth, outer -> outer instanceof AssignExpr && targetOf(growth).isEmpty())
          .flatMap(Counter::targetOf)
          .filter(target -> Program.variable(target).filter(Variable::outlivesCall).isPresent())
          .or(
              () ->
                  leaves.stream()
                      .filter(leaf -> changes(leaf) && !Names.isFactor(Syntax.nameOf(leaf)))
                      .findFirst())
          .or(
              () ->
                  leaves.stream()
                      .filter(leaf -> Names.timing(Syntax.nameOf(leaf)) != Timing.NONE)
                      .findFirst())
          .or(() -> leaves.stream().findFirst())
          .map(leaf -> new Counter(leaf, true));
    }
    return counterIn(exponent(construct), MAX_HOPS).map(leaf -> new Counter(leaf, false));
  }

  /** The variable or getter in an expression that is most likely to count attempts. */
  public static Optional<Expression> in(Node expression) {
    return counterIn(expression, MAX_HOPS);
  }

  public String name() {
    return Syntax.nameOf(operand);
  }

  /** Back through locals and callers to where the count starts. The site's own mention is first. */
  public List<Source> sources() {
    List<Source> sources = new ArrayList<>();
    trace(operand, Route.HERE, null, new HashSet<>(), sources);
    return sources;
  }

  /** Whether the count starts within the site's own member, so that no caller can limit it. */
  public boolean isLocal() {
    return sources().stream()
        .allMatch(
            source -> source.variable().filter(v -> v.kind() == Variable.Kind.LOCAL).isPresent());
  }

  /**
   * The code that moves it. Those in the loop, if that has any, since the others count something
   * else.
   */
  public List<Expression> steps(@Nullable Loop loop) {
    List<Expression> steps = new ArrayList<>();
    for (Source source : sources()) {
      if (steps.isEmpty() && source.route().caller() == null && !source.route().byNameAlone()) {
        source.variable().map(Counter::stepsOf).ifPresent(steps::addAll);
      }
    }
    List<Expression> near =
        steps.stream()
            .filter(step -> loop != null && Syntax.contains(loop.statement(), step))
            .toList();
    return (near.isEmpty() ? steps : near).stream().limit(MOST_STEPS).toList();
  }

  /** The writes that build on the old value, or else {@code retry(attempt + 1)} and the like. */
  private static List<Expression> stepsOf(Variable variable) {
    List<Expression> steps =
        variable.writes().stream()
            .filter(write -> write.kind() != Write.Kind.SET)
            .map(Write::code)
            .toList();
    return steps.isEmpty()
        ? variable.mentions().stream().flatMap(use -> passedOn(use).stream()).toList()
        : steps;
  }

  private static Optional<Expression> passedOn(Expression mention) {
    if (!(Syntax.parent(mention) instanceof Expression sum) || !Syntax.isOffByOne(sum)) {
      return Optional.empty();
    }
    Node use = Syntax.parent(Syntax.dressed(sum));
    boolean counts =
        use instanceof MethodCallExpr call
            ? !Calls.makesText(call) && !isMath(call)
            : use instanceof ObjectCreationExpr || use instanceof VariableDeclarator;
    return counts ? Optional.of(sum) : Optional.empty();
  }

  private static void trace(
      Expression mention,
      Route route,
      Callers.@Nullable Call passedBy,
      Set<Variable> seen,
      List<Source> sources) {
    Variable variable = Program.variable(mention).orElse(null);
    if (variable != null && !seen.add(variable)) {
      return;
    }
    Expression copied = variable == null ? null : copiedBy(variable).orElse(null);
    Callers callers =
        variable != null && route.goesOn() ? variable.callers() : new Callers(List.of(), true);
    sources.add(new Source(mention, route, passedBy, copied == null && callers.calls().isEmpty()));
    if (copied != null) {
      trace(copied, route, null, seen, sources);
    }
    for (Callers.Call call : callers.calls()) {
      Objects.requireNonNull(variable)
          .declaration()
          .flatMap(parameter -> call.argumentFor((Parameter) parameter))
          .ifPresent(
              argument ->
                  trace(
                      in(argument).orElse(argument),
                      route.through(call, callers),
                      call,
                      seen,
                      sources));
    }
  }

  /** The count that a local is taken from; none if it starts afresh. */
  private static Optional<Expression> copiedBy(Variable local) {
    return local
        .initializer()
        .filter(first -> local.kind() == Variable.Kind.LOCAL)
        .flatMap(Counter::in)
        .filter(source -> local.writes().isEmpty() || Counting.of(source).atLeast(Counting.MAYBE));
  }

  private static Optional<Expression> targetOf(Node node) {
    return Write.at(node).map(Write::target);
  }

  /** {@code delay} in {@code delay.updateAndGet(d -> d * 2)}. */
  private static Optional<Expression> atomicUpdatedBy(Node construct) {
    return Branches.function(construct)
        .filter(LambdaExpr.class::isInstance)
        .flatMap(Node::getParentNode)
        .flatMap(Counter::targetOf);
  }

  private static Node exponent(Node construct) {
    Node part = construct;
    if (construct instanceof BinaryExpr binary
        && COUNT_ON_THE_RIGHT.contains(binary.getOperator())) {
      part = binary.getRight();
    } else if (construct instanceof MethodCallExpr call
        && call.getArguments().isNonEmpty()
        && PassThroughCalls.takesCountLast(call.getNameAsString())) {
      part = call.getArgument(call.getArguments().size() - 1);
    } else if (construct instanceof ArrayAccessExpr element) {
      part = element.getIndex();
    } else if (construct instanceof NodeWithCondition<?> choice) {
      part = choice.getCondition();
    } else if (construct instanceof SwitchNode choice) {
      part = choice.getSelector();
    }
    return leaves(part).isEmpty() ? construct : part;
  }

  private static Optional<Expression> counterIn(Node expression, int hops) {
    Expression leaf =
        leaves(expression).stream()
            .max(
                Comparator.comparing((Expression e) -> Counting.of(e))
                    .thenComparing(e -> !isSetting(e)))
            .orElse(null);
    if (leaf == null || hops == 0) {
      return Optional.ofNullable(leaf);
    }
    // `int shift = min(attempt, 10)` is part of the formula; `int retry = attempt - 1` is a
    // counter.

    return Program.variable(leaf)
        .filter(local -> local.kind() == Variable.Kind.LOCAL && local.writes().isEmpty())
        .flatMap(Variable::initializer)
        .filter(Counter::isFormula)
        .flatMap(formula -> counterIn(formula, hops - 1))
        .or(() -> Optional.of(leaf));
  }

  /** {@code maxRetries}, {@code multiplier} and {@code baseMs} are settings, not counters. */
  private static boolean isSetting(Expression leaf) {
    String name = Syntax.nameOf(leaf);
    return Words.of(name).has("max") || Names.isFactor(name) || Names.timing(name) != Timing.NONE;
  }

  private static boolean isFormula(Expression initializer) {
    Expression value = Syntax.bare(initializer);
    if (value instanceof BinaryExpr offset && offset.getRight().isLiteralExpr()) {
      return !Syntax.isSum(offset) || isFormula(offset.getLeft());
    }
    return value.isBinaryExpr()
        || value.isConditionalExpr()
        || (value instanceof MethodCallExpr call && isMath(call));
  }

  private static boolean isMath(MethodCallExpr call) {
    return Names.draws(call.getNameAsString())
        || (JdkMethods.hasMethod(call.getNameAsString())
            && !Syntax.operands(call).isEmpty()
            && Program.callees(call).isEmpty())
        || PassThroughCalls.isArithmetic(call.getNameAsString());
  }

  private static boolean changes(Expression leaf) {
    return Program.variable(leaf).filter(variable -> !variable.writes().isEmpty()).isPresent();
  }

  /** The operands that are not constant, from the left. */
  private static List<Expression> leaves(Node node) {
    List<Expression> leaves = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(node));
    while (!pending.isEmpty()) {
      Node next = pending.pop();
      Node inner = next instanceof Expression expression ? Syntax.holder(expression) : next;
      List<? extends Node> parts = List.of();
      if (inner instanceof MethodCallExpr call && isMath(call)) {
        parts =
            Names.isRandom(call.getNameAsString()) ? call.getArguments() : Syntax.operands(call);
      } else if (inner instanceof Expression leaf && !Syntax.nameOf(leaf).isEmpty()) {
        if (!Program.isConstant(leaf)
            && !Syntax.isTypeName(leaf)
            && !Names.isSize(Syntax.nameOf(leaf))) {
          leaves.add(leaf);
        }
      } else {
        parts = inner.getChildNodes();
      }
      for (int i = parts.size() - 1; i >= 0; i--) {
        pending.push(parts.get(i));
      }
    }
    return leaves;
  }
}
