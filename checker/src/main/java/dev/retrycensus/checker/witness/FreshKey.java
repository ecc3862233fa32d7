package dev.retrycensus.checker.witness;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.source.Code;
import dev.retrycensus.checker.source.Workspace;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Replay;
import dev.retrycensus.registry.Witness;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Internal: a witness resolves anywhere in its member, but the making of an idempotency key proves
 * the opposite once it has slipped into the loop.
 */
public final class FreshKey {
  /** Assigned, with a prefix or without; a random argument may be a trace id. */
  private static final Pattern RANDOM_VALUE = Pattern.compile("^[^(]*=[^(]*randomUUID\\(");

  private FreshKey() {}

  public static Optional<String> problem(Entry entry, Site loop, Workspace workspace) {
    Replay replay = entry.replay();
    if (replay == null || replay.basis() != Replay.Basis.IDEMPOTENCY_KEY) {
      return Optional.empty();
    }
    return replay.witnesses().stream()
        .filter(witness -> witness.ref().equals(Ref.to(loop.id()).toString()))
        .filter(FreshKey::makesAKey)
        .filter(
            witness ->
                CodeWitness.cited(witness, workspace).stream()
                    .anyMatch(node -> runsEachTime(node, loop)))
        .findFirst()
        .map(w -> "`" + w.code() + "` stands inside the loop, so each attempt has another key");
  }

  private static boolean makesAKey(Witness witness) {
    String code = witness.code();
    return code != null && RANDOM_VALUE.matcher(String.join("", Code.tokens(code))).find();
  }

  /** Under an {@code if}, the key may be made once, on the first attempt. */
  private static boolean runsEachTime(Node node, Site loop) {
    Position start = new Position(loop.line(), loop.column());
    for (Node outer = node; outer != null && !(outer instanceof IfStmt); ) {
      if (Syntax.isLoop(outer) && Syntax.begin(outer).equals(start)) {
        return !Code.isSame(outer, node) && !isInInitializer(node, outer);
      }
      outer = Syntax.parent(outer);
    }
    return false;
  }

  private static boolean isInInitializer(Node node, Node loop) {
    return loop instanceof ForStmt counted
        && counted.getInitialization().stream().anyMatch(first -> Syntax.contains(first, node));
  }
}
