package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import java.util.List;

/** How strongly the code says that a value counts attempts. Weakest first. */
public enum Counting {
  NONE,
  /** It comes from outside under a name such as {@code n} or {@code count}. */
  MAYBE,
  /** It is stepped up by one somewhere, or comes from a counter in another member. */
  STEPPED,
  /** Its own member calls it an attempt, a retry or a number of failures. */
  NAMED;

  private static final int MAX_HOPS = 3;

  /** Judges a counter, or one that is shifted by a constant, clamped or copied. */
  public static Counting of(Expression expression) {
    return of(expression, new Depth(MAX_HOPS, false));
  }

  /** As {@code of(expression) == NAMED}, without a look at any other member. */
  public static boolean isNamed(Expression expression) {
    return of(expression, new Depth(MAX_HOPS, true)) == NAMED;
  }

  /** How many copies to follow, and whether anything less than a name is of interest. */
  private record Depth(int hops, boolean namesOnly) {
    Depth next() {
      return new Depth(hops - 1, namesOnly);
    }
  }

  public boolean atLeast(Counting other) {
    return compareTo(other) >= 0;
  }

  private Counting or(Counting other) {
    return atLeast(other) ? this : other;
  }

  private Counting atMost(Counting other) {
    return atLeast(other) ? other : this;
  }

  private static Counting of(Expression expression, Depth depth) {
    Expression value = Syntax.bare(expression);
    if (value instanceof UnaryExpr unary) {
      return Syntax.steps(unary) ? of(unary.getExpression(), depth) : NONE;
    }
    if (value instanceof BinaryExpr binary) {
      return ofArithmetic(binary, depth);
    }
    if (value instanceof ConditionalExpr choice) {
      return ofAny(List.of(choice.getThenExpr(), choice.getElseExpr()), depth);
    }
    Expression holder = Syntax.holder(value);
    if (holder instanceof MethodCallExpr call) {
      return ofCall(call, depth);
    }
    return Program.variable(holder).map(variable -> ofVariable(variable, depth)).orElse(NONE);
  }

  private static Counting ofArithmetic(BinaryExpr binary, Depth depth) {
    return switch (binary.getOperator()) {
      case PLUS -> ofAny(Syntax.operands(binary), depth);
      case MINUS ->
          of(binary.getLeft(), depth)
              .or(!depth.namesOnly() && countsDown(binary.getRight()) ? STEPPED : NONE);
      case DIVIDE, REMAINDER -> of(binary.getLeft(), depth);
      default -> NONE;
    };
  }

  /** Whether the expression is stepped down by one somewhere, or is called the attempts left. */
  public static boolean countsDown(Expression expression) {
    Expression value = Syntax.bare(expression);
    Expression counter = value instanceof UnaryExpr unary ? unary.getExpression() : value;

    boolean attemptsLeft =
        BoundWords.runsOut(Syntax.nameOf(counter)) && Names.speaksOfRetry(Syntax.nameOf(counter));
    return attemptsLeft
        || Program.variable(Syntax.holder(counter))
            .filter(
                variable ->
                    !variable.writes(Write.Kind.DOWN).isEmpty() || isPassedOnLessOne(variable))
            .isPresent();
  }

  /** {@code send(row, retries - 1)} in the method that has the parameter. */
  private static boolean isPassedOnLessOne(Variable count) {
    return count.kind() == Variable.Kind.PARAMETER
        && count.mentions().stream()
            .anyMatch(
                mention ->
                    Syntax.parent(mention) instanceof BinaryExpr less
                        && less.getOperator() == BinaryExpr.Operator.MINUS
                        && Syntax.isOffByOne(less)
                        && Syntax.parent(less) instanceof MethodCallExpr call
                        && call.getNameAsString().equals(count.home().name()));
  }

  private static Counting ofCall(MethodCallExpr call, Depth depth) {
    String name = call.getNameAsString();
    if (PassThroughCalls.keepsCount(name)) {
      return ofAny(call.getArguments(), depth);
    }
    if (name.equals("size") && Names.countsFailuresBySize(Syntax.receiverName(call))) {
      return STEPPED;
    }
    boolean lookup = PassThroughCalls.looksUp(name) || PassThroughCalls.iterates(name);
    if (Names.countsAttempts(lookup ? Syntax.receiverName(call) : name)) {
      return NAMED;
    }
    return Names.counts(name) && call.getArguments().isEmpty() ? MAYBE : NONE;
  }

  private static Counting ofVariable(Variable variable, Depth depth) {
    if (Names.countsAttempts(variable.name())) {
      return TypeNames.isPointInTime(variable.typeName()) ? NONE : NAMED;
    }
    if (depth.namesOnly() && variable.kind() != Variable.Kind.LOCAL) {
      return NONE;
    }
    if (Names.isUpperCase(variable.name()) && !variable.typeName().startsWith("Atomic")) {
      return NONE;
    }
    Counting found = variable.writes(Write.Kind.UP).isEmpty() ? NONE : STEPPED;
    if (depth.hops() == 0) {
      return found;
    }
    if (variable.kind() == Variable.Kind.LOCAL) {
      return found.or(ofAny(variable.values(), depth.next()));
    }
    if (variable.declaration().orElse(null) instanceof Parameter parameter) {
      return found.or(ofParameter(parameter, depth.next()));
    }
    Counting copied = ofAny(variable.values(), depth.next());
    return found.or(copied.atLeast(STEPPED) ? STEPPED : NONE);
  }

  private static Counting ofParameter(Parameter parameter, Depth depth) {
    Counting named = Names.counts(parameter.getNameAsString()) ? MAYBE : NONE;
    Node owner = Syntax.parent(parameter);
    if (!(owner instanceof CallableDeclaration<?> callee)) {
      return named;
    }
    Counting passed = NONE;
    boolean called = false;
    for (Callers.Call call : Program.callers(callee).calls()) {
      Expression argument = call.argumentFor(parameter).orElse(null);
      if (argument != null) {
        called = true;
        passed = passed.or(isSuccessor(argument) ? STEPPED : of(argument, depth));
      }
    }
    // The callers of a private method are all known, and they outweigh the name.
    return passed.atMost(STEPPED).or(called && callee.isPrivate() ? NONE : named);
  }

  /** {@code again(n + 1)}: the next attempt, by recursion or by a task that follows itself. */
  private static boolean isSuccessor(Expression argument) {
    return Syntax.bare(argument) instanceof BinaryExpr sum
        && sum.getOperator() == BinaryExpr.Operator.PLUS
        && Syntax.isOne(sum.getRight())
        && Program.variable(sum.getLeft()).isPresent();
  }

  private static Counting ofAny(List<Expression> expressions, Depth depth) {
    Counting best = NONE;
    for (Expression expression : expressions) {
      best = best.or(of(expression, depth));
    }
    return best;
  }
}
