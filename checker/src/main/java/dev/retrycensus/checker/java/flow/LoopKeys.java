package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.KeyWords;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The idempotency keys that a loop sends, and what makes one differ between its attempts. */
public final class LoopKeys {

  private static final int MAX_HOPS = 3;

  private final Statement loop;

  public LoopKeys(Statement loop) {
    this.loop = loop;
  }

  /** The keys that the code passes on, each once. */
  public List<Expression> sentIn(Node code) {
    List<Expression> keys = new ArrayList<>();
    for (Node node : Code.descendants(code)) {
      if (node instanceof Expression expression) {
        keyIn(expression).filter(key -> !keys.contains(key)).ifPresent(keys::add);
      }
    }
    return keys;
  }

  /** Whether the key goes by a name that ids for tracing have too. */
  public static boolean mayOnlyTrace(Expression key) {
    return key.getParentNode().stream()
        .flatMap(call -> call.getChildNodes().stream())
        .filter(
            part -> Code.isSame(part, key) || !(part instanceof Expression other) || isLabel(other))
        .anyMatch(part -> KeyWords.isRequestId(nameOrText(part)));
  }

  /** The code in the loop that gives this key another value, if there is any. */
  public Optional<Expression> renewal(Expression key) {
    return Program.variable(key).map(this::renewal).orElseGet(() -> freshPart(key, MAX_HOPS));
  }

  /** The same for the variable that holds a key. */
  public Optional<Expression> renewal(Variable key) {
    boolean madeBefore =
        key.initializer().filter(first -> !first.isLiteralExpr() && !repeats(first)).isPresent();
    return freshValue(key, MAX_HOPS)
        .or(
            () ->
                key.writes().stream()
                    .map(Write::code)
                    .filter(write -> madeBefore && repeats(write) && !isLazy(write, key))
                    .findFirst());
  }

  /** A variable that is named as a key, or what is passed under such a name. */
  private Optional<Expression> keyIn(Expression code) {
    if (!(Syntax.parent(code) instanceof NodeWithArguments<?> call)
        || Syntax.argumentIndex(call, code) < 0
        || (call instanceof MethodCallExpr method && Calls.makesText(method))) {
      return Optional.empty();
    }
    int index = Syntax.argumentIndex(call, code);
    Expression user = call instanceof Expression expression ? expression : code;
    boolean labelled = index > 0 && isLabel(call.getArgument(index - 1));
    boolean set =
        call.getArguments().size() == 1
            && user.isMethodCallExpr()
            && KeyWords.isKey(Calls.calledName(user));
    boolean declared =
        mayBeFresh(code)
            && Program.callees(user).stream()
                .anyMatch(
                    callee ->
                        index < callee.getParameters().size()
                            && KeyWords.isKey(callee.getParameter(index).getNameAsString()));
    boolean setter =
        code instanceof MethodCallExpr other
            && other.getScope().isPresent()
            && other.getArguments().size() == 1;
    boolean named = KeyWords.isKey(Syntax.nameOf(code)) && !setter;
    return !isLabel(code) && (labelled || set || declared || named)
        ? Optional.of(code)
        : Optional.empty();
  }

  private static boolean mayBeFresh(Expression code) {
    return code.isNameExpr() || code.isMethodCallExpr() || code.isBinaryExpr();
  }

  private static boolean isLabel(Expression code) {
    String text = nameOrText(code);
    return (code.isStringLiteralExpr() || Names.isUpperCase(text))
        && KeyWords.isKey(text)
        && !text.contains(" ");
  }

  private Optional<Expression> freshPart(Expression value, int hops) {
    for (Expression part : Branches.within(value, Expression.class)) {
      if (part instanceof MethodCallExpr call && isFresh(call)) {
        return Optional.of(value);
      }
      if (hops > 0 && (part.isNameExpr() || part.isFieldAccessExpr())) {
        Optional<Expression> fresh =
            Program.variable(part).flatMap(source -> freshValue(source, hops));
        if (fresh.isPresent()) {
          return fresh.map(made -> Write.at(made).isPresent() ? value : made);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Expression> freshValue(Variable variable, int hops) {
    return Stream.concat(
            variable.writes(Write.Kind.UP).stream().map(Write::code).filter(this::repeats),
            variable.values().stream()
                .filter(value -> repeats(value) && !isLazy(value, variable))
                .flatMap(value -> freshPart(value, hops - 1).stream()))
        .findFirst();
  }

  private boolean isFresh(MethodCallExpr call) {
    return KeyWords.makesFreshValue(call.getNameAsString())
        || Program.callees(call).stream()
            .anyMatch(callee -> Syntax.mentions(callee, KeyWords::makesUuid));
  }

  private boolean repeats(Node code) {
    return Syntax.contains(loop, code)
        && !(loop instanceof ForStmt counted
            && counted.getInitialization().stream()
                .anyMatch(first -> Syntax.contains(first, code)));
  }

  /** {@code if (key == null) key = fresh();} makes the key once, as does {@code attempt == 0}. */
  private boolean isLazy(Expression assigned, Variable key) {

    return Branches.enclosing(assigned, IfStmt.class::isInstance).orElse(null)
            instanceof IfStmt choice
        && repeats(choice)
        && Syntax.contains(choice.getThenStmt(), assigned)
        && Branches.enclosing(choice, CatchClause.class::isInstance).filter(this::repeats).isEmpty()
        && holdsOnce(Syntax.bare(choice.getCondition()), key);
  }

  private static boolean holdsOnce(Expression condition, Variable key) {
    if (condition instanceof BinaryExpr test && test.getOperator() == BinaryExpr.Operator.EQUALS) {
      boolean unset =
          (test.getLeft().isNullLiteralExpr() || test.getRight().isNullLiteralExpr())
              && Syntax.operands(test).stream()
                  .anyMatch(side -> Program.variable(side).filter(key::equals).isPresent());
      return unset
          || (test.getLeft().isNameExpr()
              && test.getRight().isLiteralExpr()
              && Program.number(test.getRight()).orElse(2) <= 1);
    }
    return condition instanceof MethodCallExpr call
        ? call.getNameAsString().equals("isEmpty") && Syntax.receiverName(call).equals(key.name())
        : KeyWords.saysFirstTime(Syntax.nameOf(condition));
  }

  private static String nameOrText(Node part) {
    return part instanceof StringLiteralExpr text
        ? text.getValue()
        : part instanceof SimpleName name
            ? name.getIdentifier()
            : part instanceof Expression code ? Syntax.nameOf(code) : "";
  }
}
