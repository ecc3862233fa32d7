package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Set;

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
  private static final Set<String> KEEPS_COUNT =
      Words.set(
          "min max clamp abs toIntExact valueOf nextInt nextLong log sqrt ceil floor round power"
              + " pow2 square");

  /** Judges a counter, or one that is shifted by a constant, clamped or copied. */
  public static Counting of(Expression expression) {
    return of(expression, new Reach(MAX_HOPS, false));
  }

  /** As {@code of(expression) == NAMED}, without a look at any other member. */
  public static boolean isNamed(Expression expression) {
    return of(expression, new Reach(MAX_HOPS, true)) == NAMED;
  }

  /** How many copies to follow, and whether anything less than a name is of interest. */
  private record Reach(int hops, boolean namesOnly) {
    Reach next() {
      return new Reach(hops - 1, namesOnly);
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

  private static Counting of(Expression expression, Reach reach) {
    Expression value = Syntax.bare(expression);
    if (value instanceof UnaryExpr unary) {
      return Updates.steps(unary) ? of(unary.getExpression(), reach) : NONE;
    }
    if (value instanceof BinaryExpr binary) {
      return ofArithmetic(binary, reach);
    }
    if (value instanceof ConditionalExpr choice) {
      return ofAny(List.of(choice.getThenExpr(), choice.getElseExpr()), reach);
    }
    Expression holder = Syntax.holder(value);
    if (holder instanceof MethodCallExpr call) {
      return ofCall(call, reach);
    }
    return Variable.of(holder).map(variable -> ofVariable(variable, reach)).orElse(NONE);
  }

  private static Counting ofArithmetic(BinaryExpr binary, Reach reach) {
    return switch (binary.getOperator()) {
      case PLUS -> ofAny(Syntax.operands(binary), reach);
      case MINUS ->
          of(binary.getLeft(), reach)
              .or(!reach.namesOnly() && countsDown(binary.getRight()) ? STEPPED : NONE);
      case DIVIDE, REMAINDER -> of(binary.getLeft(), reach);
      default -> NONE;
    };
  }

  /** Whether the expression is stepped down by one somewhere, or is called the attempts left. */
  public static boolean countsDown(Expression expression) {
    Expression value = Syntax.bare(expression);
    Expression counter = value instanceof UnaryExpr unary ? unary.getExpression() : value;
    Words name = Words.of(Syntax.nameOf(counter));
    boolean attemptsLeft =
        (name.has("left") || name.has("remaining")) && Names.speaksOfRetry(Syntax.nameOf(counter));
    return attemptsLeft
        || Variable.of(Syntax.holder(counter)).filter(Updates::isDecremented).isPresent();
  }

  private static Counting ofCall(MethodCallExpr call, Reach reach) {
    String name = call.getNameAsString();
    if (KEEPS_COUNT.contains(name)) {
      return ofAny(call.getArguments(), reach);
    }
    if (name.equals("size") && Names.countsFailuresBySize(Syntax.receiverName(call))) {
      return STEPPED;
    }
    boolean lookup = name.matches("get|getOrDefault|merge|compute");
    if (Names.countsAttempts(lookup ? Syntax.receiverName(call) : name)) {
      return NAMED;
    }
    return Names.counts(name) && call.getArguments().isEmpty() ? MAYBE : NONE;
  }

  private static Counting ofVariable(Variable variable, Reach reach) {
    if (Names.countsAttempts(variable.name())) {
      return NAMED;
    }
    if (reach.namesOnly() && variable.kind() != Variable.Kind.LOCAL) {
      return NONE;
    }
    if (Names.isUpperCase(variable.name()) && !variable.typeName().startsWith("Atomic")) {
      return NONE;
    }
    Counting found = Updates.increments(variable).isEmpty() ? NONE : STEPPED;
    if (reach.hops() == 0) {
      return found;
    }
    if (variable.kind() == Variable.Kind.LOCAL) {
      return found.or(ofAny(Updates.assignedValues(variable), reach.next()));
    }
    if (variable.declaration().orElse(null) instanceof Parameter parameter) {
      return found.or(ofParameter(parameter, reach.next()));
    }
    Counting copied = ofAny(Updates.assignedValues(variable), reach.next());
    return found.or(copied.atLeast(STEPPED) ? STEPPED : NONE);
  }

  private static Counting ofParameter(Parameter parameter, Reach reach) {
    Counting named = Names.counts(parameter.getNameAsString()) ? MAYBE : NONE;
    Node owner = Syntax.parent(parameter);
    if (!(owner instanceof CallableDeclaration<?> callee)) {
      return named;
    }
    int index = callee.getParameters().indexOf(parameter);
    Counting passed = NONE;
    boolean called = false;
    for (Expression call : Calls.reaching(callee)) {
      if (call instanceof NodeWithArguments<?> arguments) {
        Expression argument = arguments.getArgument(index);
        called = true;
        passed = passed.or(isSuccessor(argument) ? STEPPED : of(argument, reach));
      }
    }
    // The callers of a private method are all known, and they outweigh the name.
    return passed.atMost(STEPPED).or(called && callee.isPrivate() ? NONE : named);
  }

  /** {@code again(n + 1)}: the next attempt, by recursion or by a task that follows itself. */
  private static boolean isSuccessor(Expression argument) {
    return Syntax.bare(argument) instanceof BinaryExpr sum
        && sum.getOperator() == BinaryExpr.Operator.PLUS
        && Updates.isOne(sum.getRight())
        && Variable.of(sum.getLeft()).isPresent();
  }

  private static Counting ofAny(List<Expression> expressions, Reach reach) {
    Counting best = NONE;
    for (Expression expression : expressions) {
      best = best.or(of(expression, reach));
    }
    return best;
  }
}
