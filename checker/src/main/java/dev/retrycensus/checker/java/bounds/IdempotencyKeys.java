package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.LoopKeys;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether the key that lets a receiver recognise a repeat is the same in every attempt. */
final class IdempotencyKeys extends Search {
  private final Loop loop;
  private final LoopKeys rule;
  private final List<Node> kept = new ArrayList<>();
  private boolean changes;

  IdempotencyKeys(Loop loop) {
    this.loop = loop;
    this.rule = new LoopKeys(loop.statement());
    rule.sentIn(loop.body()).forEach(this::judge);
  }

  /** The code that shows one key for all attempts: where it is made, and where it is sent. */
  List<Citation> citations() {
    return changes
        ? List.of()
        : kept.stream().flatMap(node -> Citations.of(node).stream()).distinct().toList();
  }

  private void judge(Expression key) {
    Optional<Expression> fresh = rule.renewal(key);
    if (fresh.isPresent()) {
      changes = true;
      note(
          Topic.IDEMPOTENCY_KEY,
          "the key is made inside the loop, so it changes with each attempt",
          Branches.statementOf(fresh.get()));
      return;
    }
    Node declaration =
        Program.variable(Syntax.bare(key)).flatMap(Variable::declaration).orElse(null);
    if (declaration != null && !Syntax.contains(loop.statement(), declaration)) {
      note(
          Topic.IDEMPOTENCY_KEY,
          "the key is made outside the loop, so every attempt sends the same",
          declaration);
      if (declaration instanceof VariableDeclarator made && made.getInitializer().isPresent()) {
        kept.add(declaration);
      }
      kept.add(key);
    } else {
      note(
          Topic.IDEMPOTENCY_KEY,
          "the key is worked out in each attempt; see that it comes out the same",
          Branches.statementOf(key));
    }
  }
}
