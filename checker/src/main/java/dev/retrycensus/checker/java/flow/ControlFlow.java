package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.index.Memo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways through one method or lambda: branches, loops, break, continue, try, catch and finally.
 * A vertex is a simple statement, a condition, a loop's head or a catch clause.
 */
public final class ControlFlow {
  private static final Memo<Node, ControlFlow> GRAPH = new Memo<>(ControlFlow::new);

  /** {@code next} of a condition holds the way for true, then the way for false. */
  static final class Vertex {
    final Node code;
    final List<Vertex> next = new ArrayList<>(2);

    /** The catch clauses that may take what the code throws. */
    final List<Vertex> handlers = new ArrayList<>(0);

    boolean isCondition;

    Vertex(Node code) {
      this.code = code;
    }
  }

  /** A place, with the values that boolean locals were given on the way there. */
  private record State(Vertex vertex, Map<Variable, Boolean> flags) {}

  private final Map<Node, Vertex> vertices;

  private ControlFlow(Node function) {
    vertices = new FlowBuilder(function).build();
  }

  /** For a method, a constructor, an initializer or a lambda. */
  public static ControlFlow of(Node function) {
    return GRAPH.of(function);
  }

  /** For the function that holds the node. */
  public static ControlFlow around(Node node) {
    return of(Branches.function(node).orElseGet(node::findRootNode));
  }

  /** Whether one piece of code can run after another, without {@code barrier} in between. */
  public boolean leads(Node from, Node to, @Nullable Node barrier) {
    Vertex start = vertexOf(from);
    Vertex goal = vertexOf(to);
    if (start == null
        || goal == null
        || (start.equals(goal) && Syntax.begin(to).isAfter(Syntax.end(from)))) {
      return true;
    }
    Vertex stop = barrier == null ? null : vertexOf(barrier);
    return reaches(successors(start), goal::equals, vertex -> !vertex.equals(stop));
  }

  /** Whether the goal can run once the condition of an if or a loop has had this value. */
  public boolean leads(Expression condition, boolean value, Node goal) {
    return leads(condition, value, goal, any -> true);
  }

  /** The same, before a loop around both has gone on to its next round. */
  public boolean leadsInRound(Expression condition, boolean value, Node goal) {
    Vertex top =
        Branches.enclosing(goal, outer -> Syntax.isLoop(outer) && Syntax.contains(outer, condition))
            .map(loop -> vertices.get(new Loop((Statement) loop).body()))
            .orElse(null);
    return leads(condition, value, goal, vertex -> !vertex.equals(top));
  }

  private boolean leads(Expression condition, boolean value, Node goal, Predicate<Vertex> allowed) {
    Vertex test = vertices.get(condition);
    Vertex end = vertexOf(goal);
    return test == null
        || end == null
        || reaches(List.of(test.next.get(value ? 0 : 1)), end::equals, allowed);
  }

  /**
   * Whether the loop can start another round once this statement or catch clause has been entered.
   */
  public boolean goesRound(Node code, Loop loop) {
    Vertex start = vertices.get(code);
    return start != null && goesRound(start, loop);
  }

  /** The same, once the condition of an if in the loop has had this value. */
  public boolean goesRound(Expression condition, boolean value, Loop loop) {
    Vertex test = vertices.get(condition);
    return test != null && goesRound(test.next.get(value ? 0 : 1), loop);
  }

  /** False only where the graph shows that no round follows this code, which may be any node. */
  public boolean mayGoRound(Node code, Loop loop) {
    Vertex start = vertexOf(code);
    return start == null || !isIn(start, loop) || goesRound(start, loop);
  }

  private boolean goesRound(Vertex start, Loop loop) {
    Vertex top = vertices.get(loop.body());
    return isIn(start, loop)
        && reaches(List.of(start), vertex -> vertex.equals(top), vertex -> isIn(vertex, loop));
  }

  private static boolean isIn(Vertex vertex, Loop loop) {
    return Syntax.contains(loop.statement(), vertex.code);
  }

  private @Nullable Vertex vertexOf(Node node) {
    for (Node outer = node; outer != null; outer = Syntax.parent(outer)) {
      Vertex vertex = vertices.get(outer);
      if (vertex != null) {
        return vertex;
      }
    }
    return null;
  }

  /** A condition is not taken the way that a flag, set on the way to it, rules out. */
  private static boolean reaches(
      List<Vertex> starts, Predicate<Vertex> goal, Predicate<Vertex> allowed) {
    Map<Vertex, Map<Variable, Boolean>> seen = new HashMap<>();
    Deque<State> pending = new ArrayDeque<>();
    starts.forEach(start -> pending.add(new State(start, Map.of())));
    while (!pending.isEmpty()) {
      State state = pending.remove();
      Vertex vertex = state.vertex();
      if (goal.test(vertex)) {
        return true;
      }
      // Where two ways meet, only the flags that they agree on are known.
      Map<Variable, Boolean> before = seen.get(vertex);
      Map<Variable, Boolean> flags = before == null ? state.flags() : agreed(before, state.flags());
      if (allowed.test(vertex) && !flags.equals(before)) {
        seen.put(vertex, flags);
        Map<Variable, Boolean> after = after(vertex.code, flags);
        for (int way = 0; way < vertex.next.size(); way++) {
          if (!vertex.isCondition || mayBe((Expression) vertex.code, way == 0, flags)) {
            pending.add(new State(vertex.next.get(way), after));
          }
        }
        vertex.handlers.forEach(handler -> pending.add(new State(handler, flags)));
      }
    }
    return false;
  }

  private static List<Vertex> successors(Vertex vertex) {
    return Stream.concat(vertex.next.stream(), vertex.handlers.stream()).toList();
  }

  private static Map<Variable, Boolean> agreed(
      Map<Variable, Boolean> one, Map<Variable, Boolean> other) {
    Map<Variable, Boolean> both = new HashMap<>(one);
    both.entrySet().retainAll(other.entrySet());
    return both;
  }

  private static Map<Variable, Boolean> after(Node code, Map<Variable, Boolean> flags) {
    if (!(code instanceof ExpressionStmt statement
            && statement.getExpression() instanceof AssignExpr assignment)
        || (flags.isEmpty() && !assignment.getValue().isBooleanLiteralExpr())) {
      return flags;
    }
    Map<Variable, Boolean> after = new HashMap<>(flags);
    Program.variable(assignment.getTarget())
        .ifPresent(
            flag -> {
              after.remove(flag);
              if (assignment.getValue() instanceof BooleanLiteralExpr value
                  && assignment.getOperator() == AssignExpr.Operator.ASSIGN) {
                after.put(flag, value.getValue());
              }
            });
    return after;
  }

  private static boolean mayBe(Expression condition, boolean value, Map<Variable, Boolean> flags) {
    if (condition instanceof BooleanLiteralExpr literal) {
      return literal.getValue() == value;
    }
    return flags.isEmpty()
        || Term.of(condition, value).stream()
            .noneMatch(
                term ->
                    term.when().isEmpty()
                        && Program.variable(term.atom())
                            .map(flags::get)
                            .equals(Optional.of(!term.holds())));
  }
}
