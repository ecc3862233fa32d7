package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.ControlFlow.Vertex;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds the graph of a {@link ControlFlow}, from the end of the code to its start. */
final class FlowBuilder {
  /** A finally block is built once for each way through it; past so many vertices, no more. */
  private static final int MOST_VERTICES = 200_000;

  private final Node function;
  private final IdentityHashMap<Node, Vertex> vertices = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Vertex> breaks = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Vertex> continues = new IdentityHashMap<>();
  private final Vertex exit;
  private int size;

  FlowBuilder(Node function) {
    this.function = function;
    this.exit = new Vertex(function);
  }

  /** The vertex at which each statement, condition and catch clause begins. */
  Map<Node, Vertex> build() {
    Branches.body(function).ifPresent(body -> build(body, exit));
    return vertices;
  }

  private Vertex build(Statement statement, Vertex next) {
    Vertex vertex = vertex(statement);
    breaks.put(statement, next);
    if (statement instanceof BlockStmt block) {
      vertex.next.add(sequence(block.getStatements(), next));
    } else if (statement instanceof IfStmt choice) {
      Vertex otherwise = choice.getElseStmt().map(branch -> build(branch, next)).orElse(next);
      vertex.next.add(
          branch(runs(choice.getCondition()), build(choice.getThenStmt(), next), otherwise));
    } else if (Syntax.isLoop(statement)) {
      vertex.next.add(loop(new Loop(statement), next));
    } else if (statement instanceof SwitchStmt choice) {
      vertex.next.add(cases(choice, next));
    } else if (statement instanceof TryStmt guarded) {
      Vertex after = guarded.getFinallyBlock().map(block -> build(block, next)).orElse(next);
      guarded
          .getCatchClauses()
          .forEach(clause -> vertex(clause).next.add(build(clause.getBody(), after)));
      vertex.next.add(sequence(guarded.getResources(), build(guarded.getTryBlock(), after)));
    } else if (statement instanceof LabeledStmt labelled) {
      vertex.next.add(build(labelled.getStatement(), next));
    } else if (statement instanceof SynchronizedStmt locked) {
      vertex.next.add(build(locked.getBody(), next));
    } else {
      addHandlers(vertex);
      if (!statement.isThrowStmt()) {
        vertex.next.add(jump(statement, next));
      }
    }
    return vertex;
  }

  private Vertex sequence(List<? extends Node> parts, Vertex next) {
    Vertex first = next;
    for (int i = parts.size() - 1; i >= 0; i--) {
      Vertex after = first;
      if (parts.get(i) instanceof Statement statement) {
        first = build(statement, after);
      } else {
        first = runs(parts.get(i));
        first.next.add(after);
      }
    }
    return first;
  }

  private Vertex loop(Loop loop, Vertex next) {
    Statement statement = loop.statement();
    Vertex head = loop.condition().map(this::runs).orElseGet(() -> new Vertex(statement));
    Vertex again =
        statement instanceof ForStmt counted ? sequence(counted.getUpdate(), head) : head;
    continues.put(statement, again);
    Vertex body = build(loop.body(), again);
    if (loop.condition().isPresent()) {
      branch(head, body, next);
    } else if (statement instanceof ForEachStmt each) {
      head.next.addAll(List.of(sequence(List.of(each.getVariable()), body), next));
      return sequence(List.of(each.getIterable()), head);
    } else {
      head.next.add(body);
    }
    return statement instanceof ForStmt counted
        ? sequence(counted.getInitialization(), head)
        : statement.isDoStmt() ? body : head;
  }

  private Vertex cases(SwitchStmt choice, Vertex next) {
    Vertex selector = runs(choice.getSelector());
    Vertex following = next;
    for (int i = choice.getEntries().size() - 1; i >= 0; i--) {
      SwitchEntry entry = choice.getEntry(i);
      boolean fallsThrough = entry.getType() == SwitchEntry.Type.STATEMENT_GROUP;
      following = sequence(entry.getStatements(), fallsThrough ? following : next);
      selector.next.add(following);
    }
    if (choice.getEntries().stream().noneMatch(entry -> entry.getLabels().isEmpty())) {
      selector.next.add(next);
    }
    return selector;
  }

  /** Where control goes after a simple statement, by way of the finally blocks that it leaves. */
  private Vertex jump(Statement statement, Vertex next) {
    if (!(statement.isReturnStmt() || statement.isBreakStmt() || statement.isContinueStmt())) {
      return next;
    }
    Node target = Branches.targetOf(statement).orElse(function);
    Vertex goal = (statement.isContinueStmt() ? continues : breaks).getOrDefault(target, exit);
    Deque<BlockStmt> outermostFirst = new ArrayDeque<>();
    for (Node inner = statement;
        inner != null && !Code.isSame(inner, target);
        inner = Syntax.parent(inner)) {
      if (Syntax.parent(inner) instanceof TryStmt guarded
          && guarded.getFinallyBlock().isPresent()
          && !Code.isSame(guarded.getFinallyBlock().get(), inner)) {
        outermostFirst.push(guarded.getFinallyBlock().get());
      }
    }
    for (BlockStmt block : outermostFirst) {
      goal = size < MOST_VERTICES ? build(block, goal) : goal;
    }
    return goal;
  }

  private static Vertex branch(Vertex test, Vertex yes, Vertex no) {
    test.isCondition = true;
    test.next.addAll(List.of(yes, no));
    return test;
  }

  private Vertex runs(Node code) {
    Vertex vertex = vertex(code);
    addHandlers(vertex);
    return vertex;
  }

  /** A throw goes to the clause that surely takes it, and a call to any. */
  private void addHandlers(Vertex vertex) {
    List<CatchClause> clauses = Exceptions.clausesAround(vertex.code);
    if (vertex.code instanceof ThrowStmt thrown) {
      clauses = Exceptions.catcherOf(thrown).stream().toList();
    } else if (!clauses.isEmpty()
        && (!Calls.callsAnything(vertex.code) || isOnItsWayOut(vertex.code))) {
      clauses = List.of();
    }
    clauses.stream().map(vertices::get).filter(Objects::nonNull).forEach(vertex.handlers::add);
  }

  /** What a branch calls before it throws or breaks is no attempt, and is taken not to fail. */
  private static boolean isOnItsWayOut(Node code) {
    return Syntax.parent(code) instanceof BlockStmt branch
        && Syntax.parent(branch) instanceof IfStmt
        && Branches.leaves(branch)
        && (Branches.last(branch).isThrowStmt() || !Calls.callsAnything(Branches.last(branch)));
  }

  private Vertex vertex(Node code) {
    size++;
    Vertex vertex = new Vertex(code);
    vertices.putIfAbsent(code, vertex);
    return vertex;
  }
}
