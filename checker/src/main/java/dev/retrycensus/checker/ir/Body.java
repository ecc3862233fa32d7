package dev.retrycensus.checker.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The control-flow graph of one procedure. */
public final class Body {
  private final List<Block> blocks;
  private final List<Loop> loops;
  private final List<Local> parameters;
  private final int slots;
  private final List<Point> points = new ArrayList<>();
  private final ControlFlowGraph graph;
  private final Map<Local, Boolean> fromParameter = new HashMap<>();
  private final Map<Local, List<Point>> definitions = new HashMap<>();
  private final Map<Local, List<Point>> uses = new HashMap<>();

  Body(
      Procedure procedure,
      List<Block> blocks,
      List<Loop> loops,
      List<Local> parameters,
      int slots) {
    this.blocks = List.copyOf(blocks);
    this.loops = List.copyOf(loops);
    this.parameters = List.copyOf(parameters);
    this.slots = slots;
    this.graph = new ControlFlowGraph(this.blocks);
    for (Block block : blocks) {
      for (int i = 0; i < block.instructions.size(); i++) {
        points.add(new Point(procedure, block, i));
      }
    }
  }

  /** The first is the entry. */
  public List<Block> blocks() {
    return blocks;
  }

  public List<Loop> loops() {
    return loops;
  }

  public List<Local> parameters() {
    return parameters;
  }

  public int slots() {
    return slots;
  }

  public List<Point> points() {
    return points;
  }

  public ControlFlowGraph graph() {
    return graph;
  }

  /** The instructions that give the local a value. */
  public List<Point> definitionsOf(Local local) {
    index();
    return definitions.getOrDefault(local, List.of());
  }

  /** The instructions that read the local. */
  public List<Point> usesOf(Local local) {
    index();
    return uses.getOrDefault(local, List.of());
  }

  private void index() {
    if (!definitions.isEmpty() || !uses.isEmpty()) {
      return;
    }
    for (Point point : points) {
      if (point.instruction() instanceof Instruction.Definition step) {
        definitions.computeIfAbsent(step.target(), key -> new ArrayList<>(1)).add(point);
      }
      List<Local> operands = point.instruction().operands();
      for (Local read : operands.size() < 2 ? operands : new LinkedHashSet<>(operands)) {
        uses.computeIfAbsent(read, key -> new ArrayList<>(1)).add(point);
      }
    }
  }

  /** The instruction that gives an expression its value. */
  public Optional<Point> valueOf(Span expression) {
    return points.stream()
        .filter(
            point ->
                point.instruction() instanceof Instruction.Definition
                    && point.span().equals(expression))
        .findFirst();
  }

  /** As {@link #valueOf}, or else the first instruction within the code. */
  public Optional<Point> pointOf(Span code) {
    return valueOf(code)
        .or(() -> points.stream().filter(point -> code.contains(point.span())).findFirst());
  }

  /** Whether some way of giving the local its value starts at a parameter. */
  public boolean dependsOnParameter(Local local) {
    return fromParameter.computeIfAbsent(
        local, key -> !Collections.disjoint(sourcesOf(Set.of(key), any -> true), parameters));
  }

  /** The locals that these may be made from, themselves included, by steps that pass the test. */
  public Set<Local> sourcesOf(Collection<Local> locals, Predicate<Point> isFollowed) {
    Set<Local> sources = new LinkedHashSet<>(locals);
    Deque<Local> pending = new ArrayDeque<>(sources);
    while (!pending.isEmpty()) {
      definitionsOf(pending.remove()).stream()
          .filter(isFollowed)
          .flatMap(step -> step.instruction().operands().stream())
          .filter(sources::add)
          .forEach(pending::add);
    }
    return sources;
  }

  @Override
  public String toString() {
    return Printer.of(this);
  }
}
