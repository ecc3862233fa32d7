package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.type.Type;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.model.Schedule;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Evaluates expressions. An operand that is not known makes the result unknown. */
final class Expressions {
  private static final int LONGEST_ARRAY = 10_000;
  private static final Memo<BinaryExpr, Boolean> COUNTS =
      new Memo<>(
          sum -> Syntax.isOffByOne(sum) && Counting.of(sum.getLeft()).atLeast(Counting.STEPPED));

  private final Run run;
  final Operators operators;

  Expressions(Run run) {
    this.run = run;
    this.operators = new Operators(run);
  }

  Value evaluate(Expression expression, Frame frame) {
    run.step();
    Trace.Round round = run.round();
    if (round == null || !frame.isRetry() || !Code.isSame(expression, run.subject.slice().site())) {
      return compute(expression, frame);
    }
    round.passedSite = true;
    if (run.subject.slice().isRepetition()) {
      return compute(expression, frame);
    }
    Value value = compute(expression, frame).with(Trait.SITE);
    if (run.trace.reply != null) {
      run.trace.reply.read();
      // A constant that is declared out of sight still names the header, wherever it is passed.
      value =
          value.isKnown() || expression.isMethodCallExpr()
              ? value
              : value.holding(run.trace.reply.probing.name());
    }
    run.sawDelay(value);
    return value;
  }

  /**
   * The value of a condition. In the retry it is always known: what the code leaves open is chosen.
   */
  Value test(Expression condition, Frame frame) {
    Value value = evaluate(condition, frame);
    if (!frame.isRetry() || isConnective(condition)) {
      return value;
    }
    boolean truth = run.choices.decide(condition, value);
    if (!value.isKnown()
        && Program.variable(condition)
            .filter(flag -> flag.kind() == Variable.Kind.LOCAL)
            .isPresent()) {
      // A flag that is tested twice has one value.
      run.variables.store(condition, new Cell(value.holding(truth)), frame);
    }
    return value.holding(truth);
  }

  /** {@code &&}, {@code ||}, {@code !}, or parentheses around a condition. */
  static boolean isConnective(Expression code) {
    return isLogical(code)
        || (code instanceof EnclosedExpr enclosed
            && (isLogical(Syntax.bare(enclosed)) || isTested(enclosed)));
  }

  /**
   * {@code instanceof}, or a case with a type. It is known of an exception, and of the model's
   * answers.
   */
  Value matches(Value value, Type type, Optional<SimpleName> variable) {
    String wanted = TypeName.of(type).simple();
    Object content = value.content();
    variable.ifPresent(name -> run.variables.bindPattern(name.asString(), value));
    if (content instanceof Schedule answer) {
      return value.holding(answer.getClass().getSimpleName().equals(wanted));
    }
    return content instanceof Jump.Thrown thrown && thrown.types.contains(wanted)
        ? Value.of(true)
        : Value.outcome(null);
  }

  /** A cast, or the conversion on assignment. */
  Value convert(Value value, String type, Node at) {
    return operators.convert(value, type, at);
  }

  /**
   * An argument or an initializer, which is only worked out if it is needed, unless it may change
   * till then.
   */
  Cell cellFor(Expression code, Frame frame, UnaryOperator<Value> fit) {
    boolean changes =
        !Write.in(code).isEmpty()
            || Syntax.mentionsVariable(
                code,
                variable ->
                    (frame.isRetry() || !variable.outlivesCall())
                        && !variable.isFinalField()
                        && !variable.writes().isEmpty());
    return changes
        ? new Cell(fit.apply(evaluate(code, frame)))
        : new Cell(() -> fit.apply(evaluate(code, frame)));
  }

  private Value compute(Expression expression, Frame frame) {
    if (expression instanceof NameExpr || expression instanceof FieldAccessExpr) {
      return run.variables.read(expression, frame);
    } else if (expression instanceof MethodCallExpr call) {
      return run.invocations.call(call, frame);
    } else if (expression instanceof BinaryExpr binary) {
      return binary(binary, frame);
    } else if (expression instanceof LiteralExpr) {
      Value literal =
          expression.isNullLiteralExpr()
              ? Value.NULL
              : Program.constant(expression).map(Value::of).orElse(Value.UNKNOWN);
      return frame.isRetry() ? literal : literal.at(Value.Origin.at(expression, ""));
    } else if (expression instanceof EnclosedExpr enclosed) {
      return isTested(enclosed)
          ? test(enclosed.getInner(), frame)
          : evaluate(enclosed.getInner(), frame);
    } else if (expression instanceof CastExpr cast) {
      return convert(evaluate(cast.getExpression(), frame), cast.getTypeAsString(), cast);
    } else if (expression instanceof UnaryExpr unary) {
      return unary(unary, frame);
    } else if (expression instanceof AssignExpr assignment) {
      return assign(assignment, frame);
    } else if (expression instanceof VariableDeclarationExpr locals) {
      locals.getVariables().forEach(local -> run.variables.declare(local, frame));
    } else if (expression instanceof ConditionalExpr choice) {
      return choose(choice, frame);
    } else if (expression instanceof SwitchExpr choice) {
      Statements.Exit exit = run.statements.select(choice, frame);
      return exit == null ? Value.UNKNOWN : exit.value();
    } else if (expression instanceof ObjectCreationExpr creation) {
      return run.invocations.construct(creation, frame);
    } else if (expression instanceof LambdaExpr || expression instanceof MethodReferenceExpr) {
      return Value.of(new Value.Closure(expression, frame));
    } else if (expression instanceof ThisExpr || expression instanceof SuperExpr) {
      return Value.of(run.variables.self(expression, frame));
    } else if (expression instanceof ArrayAccessExpr element) {
      Value array = evaluate(element.getName(), frame);
      return Holders.element(run, element, array, evaluate(element.getIndex(), frame));
    } else if (expression instanceof ArrayInitializerExpr array) {
      String type = elementType(array);
      return Value.of(
          new Value.Holder(
              "[]",
              array.getValues().stream()
                  .map(item -> cellFor(item, frame, value -> convert(value, type, item)))
                  .toList()));
    } else if (expression instanceof ArrayCreationExpr array) {
      return array
          .getInitializer()
          .map(items -> evaluate(items, frame))
          .orElseGet(() -> emptyArray(array, frame));
    } else if (expression instanceof InstanceOfExpr test) {
      return matches(evaluate(test.getExpression(), frame), test.getType(), test.getName());
    }
    return Value.UNKNOWN;
  }

  private Value binary(BinaryExpr binary, Frame frame) {
    if (!isLogical(binary)) {
      Value left = evaluate(binary.getLeft(), frame);
      Value result =
          operators.apply(binary, binary.getOperator(), left, evaluate(binary.getRight(), frame));
      // `retry(attempt + 1)` counts without a write.
      return frame.isRetry() && COUNTS.of(binary) ? result.with(Trait.VARYING) : result;
    }
    Boolean decisive = binary.getOperator() == BinaryExpr.Operator.OR;
    Value left = test(binary.getLeft(), frame);
    if (decisive.equals(left.content())) {
      return left;
    }
    Value right = test(binary.getRight(), frame);
    return Value.from(
        left.isKnown() || decisive.equals(right.content()) ? right.content() : null,
        List.of(left, right));
  }

  private Value unary(UnaryExpr unary, Frame frame) {
    Value operand =
        isLogical(unary)
            ? test(unary.getExpression(), frame)
            : evaluate(unary.getExpression(), frame);
    Write step = Write.at(unary).orElse(null);
    if (step == null) {
      return operand.holding(Arithmetic.apply(unary.getOperator(), operand.content()));
    }
    Value next =
        operators.apply(
            unary,
            step.kind() == Write.Kind.UP ? BinaryExpr.Operator.PLUS : BinaryExpr.Operator.MINUS,
            operand,
            Value.of(1));
    Value stored = run.variables.write(step, next, frame);
    return unary.getOperator().isPrefix()
        ? stored
        : frame.isRetry() ? operand.with(Trait.VARYING) : operand;
  }

  private Value assign(AssignExpr assignment, Frame frame) {
    Write write = Write.at(assignment).orElseThrow();
    if (!frame.isRetry() && write.kind() == Write.Kind.SET && Branches.isDiscarded(assignment)) {
      run.variables.store(
          write.target(),
          cellFor(assignment.getValue(), frame, value -> run.variables.fit(value, write.target())),
          frame);
      return Value.UNKNOWN;
    }
    BinaryExpr.Operator operator = assignment.getOperator().toBinaryOperator().orElse(null);
    Value old = operator == null ? Value.UNKNOWN : evaluate(assignment.getTarget(), frame);
    Value value = evaluate(assignment.getValue(), frame);
    value = operator == null ? value : operators.apply(assignment, operator, old, value);
    return run.variables.write(
        write,
        Code.isSame(assignment, run.subject.slice().site()) ? value.with(Trait.SITE) : value,
        frame);
  }

  private Value choose(ConditionalExpr choice, Frame frame) {
    Value condition = test(choice.getCondition(), frame);
    if (!(condition.content() instanceof Boolean truth)) {
      return condition;
    }
    Value taken = evaluate(truth ? choice.getThenExpr() : choice.getElseExpr(), frame);
    // A number takes the wider of the two branches' types.
    Expression other = truth ? choice.getElseExpr() : choice.getThenExpr();
    String otherType =
        Program.constant(other)
            .filter(Number.class::isInstance)
            .map(number -> Arithmetic.typeOf((Number) number))
            .or(() -> Program.variable(other).map(Variable::typeName))
            .orElse("");
    if (taken.content() instanceof Number number && TypeNames.isNumber(otherType)) {
      taken =
          taken.holding(Arithmetic.promote(number, Arithmetic.convert(0, otherType, lost -> {})));
    }
    taken = condition.has(Trait.VARYING) ? taken.with(Trait.VARYING) : taken;
    return condition.has(Trait.SITE)
            || (frame.isRetry() && Syntax.contains(choice, run.subject.slice().site()))
        ? taken.with(Trait.SITE)
        : taken;
  }

  private Value emptyArray(ArrayCreationExpr array, Frame frame) {
    Value length =
        array
            .getLevels()
            .get(0)
            .getDimension()
            .map(size -> evaluate(size, frame))
            .orElse(Value.UNKNOWN);
    if (!(length.content() instanceof Integer size) || size < 0 || size > LONGEST_ARRAY) {
      return length.holding(null);
    }
    Value zero = Sources.defaultOf(array.getElementType().asString());
    return Value.of(
        new Value.Holder("[]", Stream.generate(() -> new Cell(zero)).limit(size).toList()));
  }

  /** In an array of longs, the literal 100 is a long. */
  private static String elementType(ArrayInitializerExpr array) {
    Node owner = array.getParentNode().orElseThrow();
    return owner instanceof ArrayCreationExpr made
        ? made.getElementType().asString()
        : owner instanceof VariableDeclarator ? Variable.declaredBy(owner).elementType() : "";
  }

  private static boolean isLogical(Expression code) {
    return (code instanceof BinaryExpr both
            && (both.getOperator() == BinaryExpr.Operator.AND
                || both.getOperator() == BinaryExpr.Operator.OR))
        || (code instanceof UnaryExpr not
            && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT);
  }

  private static boolean isTested(EnclosedExpr enclosed) {
    Node user = enclosed.getParentNode().orElseThrow();
    return user instanceof EnclosedExpr around
        ? isTested(around)
        : (user instanceof NodeWithCondition<?> test && Code.isSame(test.getCondition(), enclosed))
            || user instanceof ForStmt
            || (user instanceof Expression outer && isLogical(outer));
  }
}
