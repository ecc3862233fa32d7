package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells time that passes, and time that runs out, from any other amount. */
final class Clocks {
  private static final int MAX_HOPS = 3;

  private Clocks() {}

  /** Whether the comparison stops holding once enough time has passed. */
  static boolean endsWithTime(Term.Order order) {
    int small = trend(order.small());
    return small > 0 || (small == 0 && trend(order.big()) < 0);
  }

  /** Whether the expression is what is left until a deadline. */
  static boolean runsOut(Expression amount) {
    return trend(amount) < 0;
  }

  /** Whether the expression grows as time passes. */
  static boolean passes(Expression amount) {
    return trend(amount) > 0;
  }

  private static int trend(Expression expression) {
    return trend(expression, MAX_HOPS);
  }

  private static int trend(Expression expression, int hops) {
    Expression value = Syntax.bare(expression);
    if (value instanceof BinaryExpr binary) {
      int left = trend(binary.getLeft(), hops);
      int right = trend(binary.getRight(), hops);
      return left != 0 ? left : binary.getOperator() == BinaryExpr.Operator.MINUS ? -right : right;
    }
    if (value instanceof AssignExpr assignment) {
      return trend(assignment.getValue(), hops);
    }
    if (value instanceof ObjectCreationExpr date) {
      return Calls.calledName(date).equals("Date") && date.getArguments().isEmpty() ? 1 : 0;
    }
    String name = Syntax.nameOf(value);
    Words words = Words.of(name);
    if (Names.isUpperCase(name) || BoundWords.standsStill(name) || Names.countsAttempts(name)) {
      return 0;
    }
    if (BoundWords.runsOut(name)
        && (words.all().size() == 1 || Names.timing(name) != Timing.NONE)) {
      return Counting.countsDown(value) || isLength(value) || isGivenSomethingElse(value, hops)
          ? 0
          : -1;
    }
    boolean tally = words.has("total") && sumsTime(value);
    if (BoundWords.passes(name) || tally) {
      return 1;
    }
    if (value instanceof MethodCallExpr call) {
      return ofCall(call, hops);
    }
    return hops == 0 ? 0 : ofLocal(value, hops - 1);
  }

  /** {@code left} in {@code smaller(left, right)}: what the callers pass outweighs the name. */
  private static boolean isGivenSomethingElse(Expression value, int hops) {
    Variable variable = Program.variable(value).orElse(null);
    if (hops == 0
        || variable == null
        || !variable.writes().isEmpty()
        || !(variable.declaration().orElse(null) instanceof Parameter parameter)) {
      return false;
    }
    List<Expression> arguments =
        variable.callers().calls().stream()
            .flatMap(call -> call.argumentFor(parameter).stream())
            .toList();
    return !arguments.isEmpty()
        && arguments.stream().allMatch(argument -> trend(argument, hops - 1) >= 0);
  }

  /** {@code buffer.remaining()} counts bytes. */
  private static boolean isLength(Expression value) {
    return value instanceof MethodCallExpr call
        && call.getNameAsString().equals("remaining")
        && call.getArguments().isEmpty();
  }

  private static boolean sumsTime(Expression value) {
    return Program.variable(value).stream()
        .flatMap(variable -> variable.writes().stream())
        .anyMatch(
            write ->
                write.code() instanceof AssignExpr sum
                    && sum.getOperator() == AssignExpr.Operator.PLUS
                    && Syntax.mentions(sum, name -> Names.timing(name) != Timing.NONE));
  }

  private static int ofCall(MethodCallExpr call, int hops) {
    List<Expression> operands = Syntax.operands(call);
    String name = call.getNameAsString();
    if ((name.equals("between") || name.equals("until")) && call.getArguments().size() == 2) {
      int to = trend(call.getArgument(1), hops);
      return to != 0 ? to : -trend(call.getArgument(0), hops);
    }
    if (!JdkMethods.hasMethod(name) && !name.equals("getTime") && !name.equals("get")) {
      return 0;
    }
    int found = 0;
    for (int i = 0; i < operands.size() && found == 0; i++) {
      found = trend(operands.get(i), hops) * (i > 0 && name.startsWith("minus") ? -1 : 1);
    }
    return found;
  }

  /** A reading that was taken before a loop, and a sum with one, are points that stand still. */
  private static int ofLocal(Expression use, int hops) {
    Variable local =
        Program.variable(use).filter(v -> v.kind() == Variable.Kind.LOCAL).orElse(null);
    // What is left of a delay runs out too, but then the next attempt starts.
    if (local == null || Names.timing(local.name()) == Timing.DELAY) {
      return 0;
    }
    Node loop = Branches.enclosing(use, Syntax::isLoop).orElse(null);
    Set<Integer> trends = new HashSet<>();
    for (Expression value : local.values()) {
      Expression bare = Syntax.bare(value);
      boolean sum =
          (bare instanceof BinaryExpr binary && binary.getOperator() == BinaryExpr.Operator.PLUS)
              || Syntax.nameOf(bare).startsWith("plus");
      if (loop == null || Syntax.contains(loop, value)) {
        trends.add(sum ? 0 : trend(value, hops));
      }
    }
    return trends.size() == 1 ? trends.iterator().next() : 0;
  }
}
