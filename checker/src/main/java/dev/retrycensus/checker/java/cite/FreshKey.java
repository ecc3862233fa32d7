package dev.retrycensus.checker.java.cite;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.LoopKeys;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.KeyWords;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds an idempotency key that the loop renews. Its witness still resolves, but no longer shows
 * that a replay is safe.
 */
public final class FreshKey {

  private FreshKey() {}

  /** Looks at the keys that the replay's witnesses make or send. */
  public static Optional<String> problem(Entry entry, Construct site, Workspace workspace) {
    Replay replay = entry.replay();
    if (replay == null || replay.basis() != Replay.Basis.IDEMPOTENCY_KEY) {
      return Optional.empty();
    }
    List<Node> cited =
        replay.witnesses().stream()
            .filter(witness -> witness.ref().equals(new Ref(site.path(), site.symbol()).toString()))
            .flatMap(witness -> CodeWitness.cited(witness, workspace).stream())
            .toList();
    Position start = new Position(site.line(), site.column());
    return cited.stream()
        .flatMap(node -> Member.of(node).findAll(Statement.class).stream())
        .filter(statement -> Syntax.isLoop(statement) && Syntax.begin(statement).equals(start))
        .findFirst()
        .flatMap(loop -> renewal(cited, loop, new LoopKeys(loop)))
        .map(
            code ->
                "`"
                    + Code.text(code)
                    + "` stands inside the loop, so each attempt has another key");
  }

  private static Optional<Expression> renewal(List<Node> cited, Statement loop, LoopKeys keys) {
    List<Variable> made =
        cited.stream()
            .flatMap(node -> Branches.within(node, Node.class).stream())
            .filter(node -> makesAKey(node, keys))
            .flatMap(node -> Write.variableOf(node).stream())
            .toList();
    List<Expression> sent =
        cited.stream()
            .filter(node -> Syntax.contains(loop, node))
            .flatMap(node -> keys.sentIn(node).stream())
            .toList();
    // Beside a key that is plainly one, a request id may well be new in each attempt.
    boolean plain = !made.isEmpty() || !sent.stream().allMatch(LoopKeys::mayOnlyTrace);
    return Stream.concat(
            made.stream().map(keys::renewal),
            sent.stream().filter(key -> !plain || !LoopKeys.mayOnlyTrace(key)).map(keys::renewal))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** {@code orderId = create(idempotencyKey)} uses a key, and makes none. */
  private static boolean makesAKey(Node node, LoopKeys keys) {
    Expression value =
        node instanceof AssignExpr assignment
            ? assignment.getValue()
            : node instanceof VariableDeclarator local ? local.getInitializer().orElse(null) : null;
    return value != null
        && keys.sentIn(value).isEmpty()
        && (KeyWords.mayBeKey(Write.variableOf(node).map(Variable::name).orElse(""))
            || isRandom(value));
  }

  /** A random argument among others may be a trace id. */
  private static boolean isRandom(Expression value) {
    return Syntax.mentions(value, KeyWords::makesUuid)
        && Branches.within(value, MethodCallExpr.class).stream()
            .allMatch(
                call ->
                    call.getArguments().isEmpty() || Syntax.receiverName(call).equals("String"));
  }
}
