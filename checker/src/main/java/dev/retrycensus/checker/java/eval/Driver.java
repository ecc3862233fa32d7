package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * What makes a site's value differ from one attempt to the next.
 *
 * @param operand a variable or a getter, as it is mentioned in or before the site
 * @param feedsBack whether it is the delay itself, which grows from its last value, and no counter
 */
public record Driver(Expression operand, boolean feedsBack) {
  private static final int MAX_HOPS = 4;

  /** {@code feedsBack} is what the site's form says. */
  public static Optional<Driver> of(Node construct, boolean feedsBack) {
    if (feedsBack && atomicUpdatedBy(construct).isPresent()) {
      return atomicUpdatedBy(construct).map(atomic -> new Driver(atomic, true));
    }
    if (feedsBack && construct instanceof Expression growth) {
      List<Expression> leaves = leaves(Writes.target(growth).orElse(growth));
      return Branches.enclosing(
              growth, outer -> outer instanceof AssignExpr && Writes.target(growth).isEmpty())
          .flatMap(Writes::target)
          .filter(target -> Variable.of(target).filter(Variable::outlivesCall).isPresent())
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
          .map(leaf -> new Driver(leaf, true));
    }
    return counterIn(exponent(construct), MAX_HOPS).map(leaf -> new Driver(leaf, false));
  }

  /** The variable or getter in an expression that is most likely to count attempts. */
  public static Optional<Expression> counterIn(Node expression) {
    return counterIn(expression, MAX_HOPS);
  }

  public String name() {
    return Syntax.nameOf(operand);
  }

  /** {@code delay} in {@code delay.updateAndGet(d -> d * 2)}. */
  private static Optional<Expression> atomicUpdatedBy(Node construct) {
    return Branches.function(construct)
        .filter(LambdaExpr.class::isInstance)
        .flatMap(Node::getParentNode)
        .flatMap(Writes::target);
  }

  private static Node exponent(Node construct) {
    Node part = construct;
    if (construct instanceof BinaryExpr binary
        && binary.getOperator().asString().matches("<<|\\^|/")) {
      part = binary.getRight();
    } else if (construct instanceof MethodCallExpr call
        && call.getArguments().isNonEmpty()
        && call.getNameAsString().matches("(?i).*pow|scalb|get|shiftLeft")) {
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

    return Variable.of(leaf)
        .filter(local -> local.kind() == Variable.Kind.LOCAL && Writes.to(local).isEmpty())
        .flatMap(Variable::initializer)
        .filter(Driver::isFormula)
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
      return !offset.getOperator().asString().matches("[-+]") || isFormula(offset.getLeft());
    }
    return value.isBinaryExpr()
        || value.isConditionalExpr()
        || (value instanceof MethodCallExpr call && isMath(call));
  }

  private static boolean isMath(MethodCallExpr call) {
    return Jdk.isPure(call)
        || call.getNameAsString().matches("min|max|clamp|next(Int|Long|Double)");
  }

  private static boolean changes(Expression leaf) {
    return Variable.of(leaf).filter(variable -> !Writes.to(variable).isEmpty()).isPresent();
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
        parts = Names.isRandom(call.getNameAsString()) ? call.getArguments() : Jdk.operands(call);
      } else if (inner instanceof Expression leaf && !Syntax.nameOf(leaf).isEmpty()) {
        if (!Constants.isConstant(leaf)
            && !Syntax.isTypeName(leaf)
            && !Syntax.nameOf(leaf).matches("length|size|random|nextGaussian")) {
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
