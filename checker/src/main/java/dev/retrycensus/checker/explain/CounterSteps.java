package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The code that moves a counter towards its limit. Without it, the limit is never reached. */
final class CounterSteps {
  private static final int MOST_CITED = 3;

  private CounterSteps() {}

  /** Those in the guard's loop if it has any, since the others count something else. */
  static List<Expression> of(Expression counter, Guard guard, Inquiry inquiry) {
    List<Expression> steps = find(counter, inquiry, Route.MAX_HOPS);
    Statement loop = guard.loop();
    List<Expression> near =
        steps.stream().filter(step -> loop != null && Syntax.contains(loop, step)).toList();
    return (near.isEmpty() ? steps : near).stream().limit(MOST_CITED).toList();
  }

  /**
   * Whether the count stops short of the test, while the loop goes on: {@code while (n >= 0)} with
   * {@code if (n > 0) n--; else log();}.
   */
  static boolean stall(List<Expression> steps, Expression counter, Term test, Guard guard) {
    Statement loop = guard.loop();
    return loop != null
        && guard.stop() == null
        && !steps.isEmpty()
        && steps.stream().allMatch(step -> isHeldBack(step, counter, test, new Loop(loop)));
  }

  private static boolean isHeldBack(Expression step, Expression counter, Term test, Loop loop) {
    if (!(Branches.enclosing(step, IfStmt.class::isInstance).orElse(null) instanceof IfStmt choice)
        || !Syntax.contains(loop.body(), choice)
        || !Syntax.contains(choice.getThenStmt(), step)
        || !Syntax.mentions(choice.getCondition(), Syntax.nameOf(counter)::equals)
        || choice.getCondition().equals(test.atom())) {
      return false;
    }
    Statement rest = Syntax.parent(choice) instanceof BlockStmt block ? block : choice;
    return Stream.concat(choice.getElseStmt().stream(), Stream.of(rest, loop.body()))
            .noneMatch(loop::alwaysLeaves)
        && choice.getElseStmt().filter(loop::settlesCondition).isEmpty();
  }

  private static List<Expression> find(Expression counter, Inquiry inquiry, int hops) {
    Expression name = Syntax.holder(counter);
    Node declaration = inquiry.declarations().variable(name).orElse(null);
    Variable variable =
        declaration instanceof VariableDeclarator
            ? Variable.declaredBy(declaration)
            : Variable.of(name).orElse(null);
    if (variable == null) {
      return List.of();
    }
    List<Expression> steps =
        Writes.to(variable).stream().filter(write -> isStep(write, variable)).toList();
    if (steps.isEmpty()) {
      steps = variable.mentions().stream().flatMap(use -> passedOn(use).stream()).toList();
    }
    if (!steps.isEmpty() || hops == 0) {
      return steps;
    }
    return sources(variable, inquiry).stream()
        .flatMap(
            source ->
                isOffByOne(source)
                    ? Stream.concat(
                        Stream.of(source),
                        find(source.asBinaryExpr().getLeft(), inquiry, hops - 1).stream())
                    : find(source, inquiry, hops - 1).stream())
        .toList();
  }

  /** Where a counter that never changes has its value from. */
  private static List<Expression> sources(Variable counter, Inquiry inquiry) {
    if (counter.declaration().orElse(null) instanceof Parameter parameter
        && Syntax.parent(parameter) instanceof CallableDeclaration<?> callee) {
      List<Callers.Call> calls = inquiry.callersOf(callee).calls();
      return calls.size() == 1 && !calls.get(0).byNameAlone()
          ? calls.get(0).argumentFor(parameter).stream().toList()
          : List.of();
    }
    return counter.initializer().filter(value -> counter.kind() == Variable.Kind.LOCAL).stream()
        .flatMap(value -> Stream.of(Writes.target(value).orElse(value)))
        .toList();
  }

  /** Any write that builds on the old value; a reset does not. */
  private static boolean isStep(Expression write, Variable counter) {
    if (write instanceof AssignExpr assignment) {
      return assignment.getOperator() != AssignExpr.Operator.ASSIGN
          || Syntax.mentions(assignment.getValue(), counter.name()::equals);
    }
    return !Syntax.nameOf(write).equals("set")
        || write.asMethodCallExpr().getArguments().stream()
            .anyMatch(value -> Syntax.mentions(value, counter.name()::equals));
  }

  /** {@code retry(attempt + 1)}, {@code new Invoice(failures + 1)}; not a message or a formula. */
  private static Optional<Expression> passedOn(Expression mention) {
    if (!(Syntax.parent(mention) instanceof Expression sum) || !isOffByOne(sum)) {
      return Optional.empty();
    }
    Node use = Syntax.parent(Syntax.dressed(sum));
    boolean counts =
        use instanceof MethodCallExpr call
            ? !Calls.makesText(call) && !Syntax.receiverName(call).endsWith("Math")
            : use instanceof ObjectCreationExpr || use instanceof VariableDeclarator;
    return counts ? Optional.of(sum) : Optional.empty();
  }

  private static boolean isOffByOne(Expression value) {
    return value instanceof BinaryExpr sum
        && sum.getOperator().asString().matches("[-+]")
        && Updates.isOne(sum.getRight());
  }
}
