package dev.retrycensus.checker.java.eval;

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
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import dev.retrycensus.checker.java.eval.Value.Gap;
import dev.retrycensus.checker.java.eval.Value.Origin;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Evaluates expressions. A clamp or a jitter that is not known is left out, with a note; any other
 * operand that is not known makes the result unknown.
 */
final class Evaluator {
  /** The key under which a frame holds the result of the call that is its site. */
  static final String SITE_RESULT = "<site>";

  private static final Set<String> BY_PRODUCTS = Words.set("total sum elapsed spent jitter random");

  private final Attempt attempt;
  private final Frame frame;

  Evaluator(Attempt attempt) {
    this(attempt, new Frame(null, 1));
  }

  Evaluator(Attempt attempt, Frame frame) {
    this.attempt = attempt;
    this.frame = frame;
  }

  Value evaluate(Expression expression) {
    if (!frame.isSite(expression)) {
      return compute(expression);
    }
    Value given = frame.get(SITE_RESULT);
    Value value = (given == null ? compute(expression) : given).with(Origin.DELAY);
    frame.passSite();
    attempt.reach(value);
    return value;
  }

  private Value compute(Expression expression) {
    if (expression instanceof EnclosedExpr enclosed) {
      return evaluate(enclosed.getInner());
    } else if (expression instanceof CastExpr cast) {
      return convert(evaluate(cast.getExpression()), cast.getTypeAsString());
    } else if (expression instanceof UnaryExpr unary) {
      return unary(unary);
    } else if (expression instanceof BinaryExpr binary) {
      Value left = evaluate(binary.getLeft());
      return operate(binary, binary.getOperator(), left, evaluate(binary.getRight()));
    } else if (expression instanceof ConditionalExpr choice) {
      return choose(choice);
    } else if (expression instanceof AssignExpr assignment) {
      return assign(assignment);
    } else if (expression instanceof VariableDeclarationExpr locals) {
      locals.getVariables().forEach(this::declare);
    } else if (expression instanceof NameExpr || expression instanceof FieldAccessExpr) {
      return read(expression);
    } else if (expression instanceof ArrayAccessExpr element) {
      return element(element, evaluate(element.getName()), evaluate(element.getIndex()));
    } else if (expression instanceof ArrayCreationExpr array
        && array.getInitializer().isPresent()) {
      return evaluate(array.getInitializer().get());
    } else if (expression instanceof ArrayInitializerExpr array) {
      return Value.of(array.getValues().stream().map(this::evaluate).toList());
    } else if (expression instanceof MethodCallExpr || expression instanceof ObjectCreationExpr) {
      return new Invocations(attempt, frame, this).evaluate(expression);
    } else if (expression instanceof LiteralExpr literal) {
      return Jdk.literal(literal);
    }
    return Value.unknown(expression);
  }

  Value read(Expression operand) {
    Value own = frame.get(Frame.key(operand));
    if (own != null) {
      return own;
    }
    Object constant = Jdk.constant(Code.text(operand));
    if (constant != null) {
      return Value.of(constant);
    }
    if (operand instanceof FieldAccessExpr access
        && access.getNameAsString().equals("length")
        && evaluate(access.getScope()).content() instanceof List<?> table) {
      return Value.of(table.size());
    }
    return attempt.operands().of(operand);
  }

  Value element(Expression code, Value table, Value index) {
    if (!(table.content() instanceof List<?> items && index.content() instanceof Integer at)) {
      return unknown(code, List.of(table, index));
    }
    if (at < 0) {
      attempt.sawNegativeExponent();
    }
    if (at < 0 || at >= items.size()) {
      throw new ArithmeticException("index " + at + " is outside the table");
    }
    Value item = convert((Value) items.get(at), attempt.operands().elementTypeOf(code));
    return item.with(index.origin()).in(table.unit());
  }

  private Value unary(UnaryExpr unary) {
    Value operand = evaluate(unary.getExpression());
    if (unary.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      return operand.content() instanceof Boolean truth ? operand.holding(!truth) : operand;
    }
    return switch (unary.getOperator()) {
      case MINUS -> operate(unary, BinaryExpr.Operator.MINUS, Value.of(0), operand);
      case PREFIX_INCREMENT -> operate(unary, BinaryExpr.Operator.PLUS, operand, Value.of(1));
      case PREFIX_DECREMENT -> operate(unary, BinaryExpr.Operator.MINUS, operand, Value.of(1));
      case BITWISE_COMPLEMENT -> operate(unary, BinaryExpr.Operator.XOR, operand, Value.of(-1));
      default -> operand;
    };
  }

  Value operate(Expression code, BinaryExpr.Operator operator, Value left, Value right) {
    List<Value> both = List.of(left, right);
    if (operator == BinaryExpr.Operator.AND || operator == BinaryExpr.Operator.OR) {
      Boolean decisive = operator == BinaryExpr.Operator.OR;
      boolean decided = decisive.equals(left.content()) || decisive.equals(right.content());
      Boolean otherwise = (left.isKnown() && right.isKnown()) ? Boolean.valueOf(!decisive) : null;
      return Value.from(decided ? decisive : otherwise, both);
    }
    if (!(left.content() instanceof Number a && right.content() instanceof Number b)) {
      return new Jitter(attempt, frame)
          .without(code, operator, left, right)
          .orElseGet(() -> unknown(code, both));
    }
    boolean sum = operator.asString().matches("[-+]");
    // In `d + d * random()` it is the whole product that is the jitter.
    if (sum
        && left.isDelay()
        && right.isDelay()
        && left.lacks(Gap.Kind.FACTOR) != right.lacks(Gap.Kind.FACTOR)) {
      return left.lacks(Gap.Kind.FACTOR) ? right : left;
    }
    if (operator == BinaryExpr.Operator.LEFT_SHIFT && b.longValue() < 0) {
      attempt.sawNegativeExponent();
    }
    Object result = Arithmetic.apply(operator, a, b, wraps(both));
    Value value = result == null ? unknown(code, both) : Value.from(result, both);
    // A fixed factor may change the unit, as the 1000 in `seconds * 1000` does.
    boolean scales = operator.asString().matches("\\*|<<");
    return value
        .in(sum || (scales && left.varies() && left.unit() == null) ? right.unit() : null)
        .in(sum || (scales && right.varies() && right.unit() == null) ? left.unit() : null);
  }

  private Value choose(ConditionalExpr choice) {
    Value condition = evaluate(choice.getCondition());
    boolean skipped = condition.isDelay() && !attempt.clamps();
    if (condition.content() instanceof Boolean truth && !skipped) {
      Value taken = evaluate(truth ? choice.getThenExpr() : choice.getElseExpr());
      if (frame.holdsSite(choice) && !frame.isPastSite()) {
        frame.passSite();
        return taken.with(Origin.DELAY);
      }
      return taken.with(Value.from(null, List.of(condition, taken)).origin());
    }
    Value one = evaluate(choice.getThenExpr());
    Value other = evaluate(choice.getElseExpr());
    boolean first =
        frame.holdsSite(choice.getThenExpr()) || one.origin().compareTo(other.origin()) > 0;
    if (!first && !frame.holdsSite(choice.getElseExpr()) && one.origin() == other.origin()) {
      return unknown(choice, List.of(condition, one, other));
    }
    if (!skipped) {
      attempt.leaveOut(choice.getCondition(), condition);
    }
    return first ? one : other;
  }

  private Value assign(AssignExpr assignment) {
    Expression target = assignment.getTarget();
    Value value = evaluate(assignment.getValue());
    Optional<BinaryExpr.Operator> operator = assignment.getOperator().toBinaryOperator();
    if (operator.isPresent()) {
      value = operate(assignment, operator.get(), read(Syntax.bare(target)), value);
    }
    return store(target, frame.isSite(assignment) ? value.with(Origin.DELAY) : value);
  }

  /** The counter is what the forecast sets, and a reset is for a success: neither is followed. */
  Value store(Expression target, Value assigned) {
    String key = Frame.key(target);
    Value old = frame.get(key);
    Value value = convert(assigned, attempt.operands().typeOf(target));
    if (old != null && old.varies() && !value.varies() && !frame.isChosen()) {
      return value;
    }
    if (old != null && old.origin() == Origin.COUNTER && !value.isDelay() && !isBelow(value, old)) {
      return value;
    }
    boolean replaced = old != null && old.varies() && !value.varies();
    return keep(
        key,
        Syntax.nameOf(target),
        old != null && replaced ? value.with(old.origin()).in(old.unit()) : value);
  }

  private static boolean isBelow(Value value, Value old) {
    return value.content() instanceof Number a
        && old.content() instanceof Number b
        && Arithmetic.compare(a, b) < 0;
  }

  private void declare(VariableDeclarator local) {
    String name = local.getNameAsString();
    Value old = frame.get(name);
    boolean isCounter = old != null && old.origin() == Origin.COUNTER;
    if (!isCounter && local.getInitializer().filter(frame::isTouchedBy).isPresent()) {
      keep(
          name,
          name,
          convert(evaluate(local.getInitializer().orElseThrow()), local.getTypeAsString()));
    }
  }

  private Value keep(String key, String name, Value value) {
    Value named = value.in(Units.inName(name));
    frame.put(key, named);
    boolean byProduct =
        Words.of(name).hasAny(BY_PRODUCTS)
            || value.lacks(Gap.Kind.CLOCK)
            || value.lacks(Gap.Kind.RANDOM)
            || value.lacks(Gap.Kind.CODE)
            || value.content() instanceof Boolean;
    if (named.isDelay() && frame.depth() == 0 && frame.isPastSite() && !byProduct) {
      attempt.reach(named);
    }
    return named;
  }

  Value convert(Value value, String type) {
    return value.content() instanceof Number number
        ? value.holding(Arithmetic.convert(number, type, wraps(List.of(value))))
        : value;
  }

  Consumer<String> wraps(List<Value> operands) {
    return operands.stream().anyMatch(Value::varies) ? attempt::wrapped : how -> {};
  }

  /** If every operand is known, then it is the code itself that the forecast cannot run. */
  static Value unknown(Expression code, List<Value> operands) {
    List<Value> causes = new ArrayList<>(operands);
    if (operands.stream().allMatch(Value::isKnown)) {
      causes.add(Value.unknown(code));
    }
    return Value.from(null, causes);
  }
}
