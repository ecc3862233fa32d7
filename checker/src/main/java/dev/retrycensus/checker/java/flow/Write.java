package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Code that gives a variable a value, in any spelling: an assignment, a step, a store in an atomic.
 *
 * @param value what is assigned, added or stored; null for a step that names no amount
 */
public record Write(Expression code, Expression target, Kind kind, @Nullable Expression value) {
  private static final Memo<Node, List<Write>> WITHIN =
      new Memo<>(
          code ->
              Branches.within(code, Expression.class).stream()
                  .flatMap(node -> at(node).stream())
                  .toList());

  /** What it does with the old value. */
  public enum Kind {
    /** Replaces it. */
    SET,
    /** {@code n++}, {@code n += 1}, {@code n = min(n + 1, 50)}, {@code n.incrementAndGet()}. */
    UP,
    DOWN,
    /** Builds on it in any other way. */
    UPDATE
  }

  /** The write that this very node is. */
  public static Optional<Write> at(Node node) {
    if (node instanceof AssignExpr assignment) {
      return Optional.of(
          new Write(assignment, assignment.getTarget(), kindOf(assignment), assignment.getValue()));
    }
    if (node instanceof UnaryExpr unary && Syntax.steps(unary)) {
      Kind kind = unary.getOperator().asString().equals("++") ? Kind.UP : Kind.DOWN;
      return Optional.of(new Write(unary, unary.getExpression(), kind, null));
    }
    return node instanceof MethodCallExpr call && PassThroughCalls.writes(call.getNameAsString())
        ? call.getScope().map(target -> ofCall(call, target))
        : Optional.empty();
  }

  /** The writes in a piece of code, outside its lambdas, in source order. */
  public static List<Write> in(Node code) {
    return WITHIN.of(code);
  }

  /** The variable that a write or a declarator gives a value. */
  public static Optional<Variable> variableOf(Node node) {
    return node instanceof VariableDeclarator
        ? Optional.of(Variable.declaredBy(node))
        : at(node).flatMap(Write::variable);
  }

  /** The write, if any, to this mention of a variable or to an element of it. */
  static Optional<Write> to(Expression mention) {
    Node parent = Syntax.parent(mention);
    if (parent instanceof ArrayAccessExpr element && Code.isSame(element.getName(), mention)) {
      return to(element);
    }
    return parent == null
        ? Optional.empty()
        : at(parent).filter(write -> Code.isSame(write.target, mention));
  }

  public Optional<Variable> variable() {
    return Program.variable(Syntax.holder(target));
  }

  /** Whether it counts by one, up or down. */
  public boolean isStep() {
    return kind == Kind.UP || kind == Kind.DOWN;
  }

  private static Kind kindOf(AssignExpr assignment) {
    boolean one = Syntax.isOne(assignment.getValue());
    return switch (assignment.getOperator()) {
      case ASSIGN -> ofNewValue(assignment.getValue(), assignment.getTarget());
      case PLUS -> one ? Kind.UP : Kind.UPDATE;
      case MINUS -> one ? Kind.DOWN : Kind.UPDATE;
      default -> Kind.UPDATE;
    };
  }

  private static Write ofCall(MethodCallExpr call, Expression target) {
    Words name = Words.of(call.getNameAsString());
    Expression value = call.getArguments().getLast().orElse(null);
    Kind kind;
    if (value == null) {
      kind = name.has("increment") ? Kind.UP : Kind.DOWN;
    } else if (name.has("set")) {
      kind = ofNewValue(value, target);
    } else {
      kind = name.has("add") && name.has("get") && Syntax.isOne(value) ? Kind.UP : Kind.UPDATE;
    }
    return new Write(call, target, kind, value);
  }

  private static Kind ofNewValue(Expression value, Expression target) {
    String name = Syntax.nameOf(Syntax.holder(target));
    Kind kind = Kind.SET;
    for (Node part : Code.descendants(value)) {
      if (part instanceof Expression old
          && (old.isNameExpr() || old.isFieldAccessExpr())
          && Syntax.nameOf(old).equals(name)
          && Program.variable(old).equals(Program.variable(Syntax.holder(target)))) {
        Expression read =
            Syntax.parent(old) instanceof Expression outer && Code.isSame(Syntax.holder(outer), old)
                ? outer
                : old;
        if (Syntax.parent(read) instanceof BinaryExpr sum && Syntax.isOffByOne(sum)) {
          return sum.getOperator() == BinaryExpr.Operator.PLUS ? Kind.UP : Kind.DOWN;
        }
        kind = Kind.UPDATE;
      }
    }
    return kind;
  }

  /** Whether it starts a count anew that other code builds on. */
  public boolean isReset() {
    return kind == Kind.SET
        && variable()
            .filter(
                variable -> variable.writes().stream().anyMatch(other -> other.kind != Kind.SET))
            .isPresent();
  }
}
