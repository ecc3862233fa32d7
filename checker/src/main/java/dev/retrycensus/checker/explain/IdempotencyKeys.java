package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.retrycensus.checker.discovery.loop.Loop;
import dev.retrycensus.checker.explain.Fact.Topic;
import dev.retrycensus.checker.flow.Branches;
import dev.retrycensus.checker.flow.Calls;
import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.flow.Updates;
import dev.retrycensus.checker.flow.Variable;
import dev.retrycensus.checker.source.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Whether the key that lets a receiver recognise a repeat is the same in every attempt. */
final class IdempotencyKeys {
  private static final Pattern KEY =
      Pattern.compile(
          "(?i).*(idempoten|dedup|client_?(request_?)?token).*|\"?(x-)?(get|set|with)?request[-_]?id\"?");
  private static final Pattern FRESH =
      Pattern.compile(
          "random.*|(new|next|generate|create|fresh)([A-Z].*)?|nanoTime|currentTimeMillis|now|(incrementAndGet|getAndIncrement)");
  private static final int MAX_HOPS = 3;

  private final Loop loop;
  private final Inquiry inquiry;
  private final List<Node> kept = new ArrayList<>();
  private boolean changes;

  IdempotencyKeys(Loop loop, Inquiry inquiry) {
    this.loop = loop;
    this.inquiry = inquiry;
    List<Expression> keys = new ArrayList<>();
    for (Node node : Code.descendants(loop.body())) {
      if (node instanceof Expression expression) {
        keyIn(expression).filter(key -> keys.stream().noneMatch(key::equals)).ifPresent(keys::add);
      }
    }
    keys.forEach(this::judge);
  }

  /** The code that shows one key for all attempts: where it is made, and where it is sent. */
  List<Citation> citations() {
    return changes
        ? List.of()
        : kept.stream().flatMap(node -> SiteNodes.cite(node).stream()).distinct().toList();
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
        call.getArguments().size() == 1 && user.isMethodCallExpr() && isKey(Calls.calledName(user));
    boolean declared =
        mayBeFresh(code)
            && inquiry.declarations().callees(user).stream()
                .anyMatch(callee -> isKey(callee.getParameter(index).getNameAsString()));
    boolean setter =
        code instanceof MethodCallExpr other
            && other.getScope().isPresent()
            && other.getArguments().size() == 1;
    boolean named = isKey(Syntax.nameOf(code)) && !setter;
    return !isLabel(code) && (labelled || set || declared || named)
        ? Optional.of(code)
        : Optional.empty();
  }

  private static boolean mayBeFresh(Expression code) {
    return code.isNameExpr() || code.isMethodCallExpr() || code.isBinaryExpr();
  }

  private static boolean isLabel(Expression code) {
    String text = code.isStringLiteralExpr() ? Code.text(code) : Syntax.nameOf(code);
    return (code.isStringLiteralExpr() || Names.isUpperCase(text))
        && isKey(text)
        && !text.contains(" ");
  }

  private static boolean isKey(String name) {
    return KEY.matcher(name).matches();
  }

  private void judge(Expression key) {
    Optional<Expression> fresh = freshPart(key, MAX_HOPS);
    if (fresh.isPresent()) {
      changes = true;
      inquiry.note(
          Topic.IDEMPOTENCY_KEY,
          "the key is made inside the loop, so it changes with each attempt",
          SiteNodes.statementOf(fresh.get()));
      return;
    }
    Node declaration = Variable.of(Syntax.bare(key)).flatMap(Variable::declaration).orElse(null);
    if (declaration != null && !Syntax.contains(loop.statement(), declaration)) {
      inquiry.note(
          Topic.IDEMPOTENCY_KEY,
          "the key is made outside the loop, so every attempt sends the same",
          declaration);
      if (declaration instanceof VariableDeclarator made && made.getInitializer().isPresent()) {
        kept.add(declaration);
      }
      kept.add(key);
    } else {
      inquiry.note(
          Topic.IDEMPOTENCY_KEY,
          "the key is worked out in each attempt; see that it comes out the same",
          SiteNodes.statementOf(key));
    }
  }

  /** What makes the value differ from one attempt to the next, if anything in the loop does. */
  private Optional<Expression> freshPart(Expression value, int hops) {
    for (Expression part : Branches.within(value, Expression.class)) {
      if (part instanceof MethodCallExpr call && isFresh(call)) {
        return Optional.of(value);
      }
      Variable variable =
          part.isNameExpr() || part.isFieldAccessExpr() ? Variable.of(part).orElse(null) : null;
      if (variable == null || hops == 0) {
        continue;
      }
      if (Updates.increments(variable).stream()
          .anyMatch(step -> Syntax.contains(loop.statement(), step))) {
        return Optional.of(value);
      }
      for (Expression assigned : Updates.assignedValues(variable)) {
        Optional<Expression> fresh =
            Syntax.contains(loop.body(), assigned) && !isLazy(assigned, variable)
                ? freshPart(assigned, hops - 1)
                : Optional.empty();
        if (fresh.isPresent()) {
          return fresh;
        }
      }
    }
    return Optional.empty();
  }

  private boolean isFresh(MethodCallExpr call) {
    return FRESH.matcher(call.getNameAsString()).matches()
        || inquiry.declarations().callees(call).stream()
            .anyMatch(callee -> Syntax.mentions(callee, "randomUUID"::equals));
  }

  /** {@code if (key == null) key = fresh();} makes the key once. */
  private static boolean isLazy(Expression assigned, Variable key) {
    return Branches.enclosing(assigned, IfStmt.class::isInstance).orElse(null)
            instanceof IfStmt choice
        && Code.text(choice.getCondition()).equals(key.name() + " == null");
  }
}
