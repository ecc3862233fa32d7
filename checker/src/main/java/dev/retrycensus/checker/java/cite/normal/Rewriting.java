package dev.retrycensus.checker.java.cite.normal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives one graph to all ways of writing the same flow of control. */
final class Rewriting {
  /** The effect at the top of the loop that makes the attempts. */
  static final String ROUND = "round";

  private static final int MOST_PASSES = 12;
  private static final int MOST_SWAPS = 40;

  private final Graph graph;
  private boolean changed;

  private Rewriting(Graph graph) {
    this.graph = graph;
  }

  static void toNormalForm(List<Graph> graphs) {
    Pruning.in(graphs);
    boolean changed = true;
    for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
      graphs.forEach(Propagation::in);
      long before = size(graphs);
      Pruning.in(graphs);
      changed = before != size(graphs);
      for (Graph graph : graphs) {
        changed |= new Rewriting(graph).run();
      }
    }
  }

  private static long size(List<Graph> graphs) {
    return graphs.stream().mapToLong(graph -> graph.steps().size()).sum();
  }

  private boolean run() {
    graph.steps().forEach(this::split);
    graph.steps().forEach(this::dropRound);
    merge();
    graph.steps().forEach(this::dropEscapes);
    dropRepeatedFailures();
    dropDetours();
    boolean wasChanged = changed;
    // The order of tests is settled last, once nothing else stands between them.
    int swaps = 0;
    while (!wasChanged && swaps < MOST_SWAPS && swapOne()) {
      swaps++;
    }
    return changed;
  }

  /**
   * Where a wait shows that the loop goes round, it is no matter at which point the code enters it.
   */
  private void dropRound(Step step) {
    if (step.kind == Step.Kind.EFFECT
        && step.shape.label.equals(ROUND)
        && !Graph.reachable(
                step.next.get(0), later -> later.kind == Step.Kind.EFFECT && !later.equals(step))
            .contains(step)) {
      replace(step, step.next.get(0));
    }
  }

  /** One test for each operand of {@code &&}, {@code ||} and {@code !}. */
  private void split(Step step) {
    if (step.kind != Step.Kind.TEST) {
      return;
    }
    Shape truth = step.shape;
    Step yes = step.next.get(0);
    Step no = step.next.get(1);
    List<Shape> parts = truth.operands.stream().map(part -> part.from(truth.ownSources())).toList();
    if (truth.constant instanceof Boolean known) {
      replace(step, known ? yes : no);
    } else if (truth.label.equals(Shapes.NOT)) {
      replace(step, test(parts.get(0), no, yes));
    } else if (truth.label.equals(Shapes.AND)) {
      replace(step, test(parts.get(0), test(parts.get(1), yes, no), no));
    } else if (truth.label.equals(Shapes.OR)) {
      replace(step, test(parts.get(0), yes, test(parts.get(1), yes, no)));
    }
  }

  private Step test(Shape truth, Step yes, Step no) {
    Step test = Step.test(truth, yes, no);
    split(test);
    return test;
  }

  /** Steps that do the same, and go on in the same way, are one. */
  private void merge() {
    List<Step> steps = graph.steps();
    Map<Step, Integer> classes =
        classify(steps, step -> Arrays.asList(step.kind, step.shape, step.target, step.caught));
    for (long count = 0; count != classes.values().stream().distinct().count(); ) {
      count = classes.values().stream().distinct().count();
      Map<Step, Integer> coarser = classes;
      classes =
          classify(
              steps,
              step ->
                  Stream.concat(Stream.of(step), step.next.stream()).map(coarser::get).toList());
    }
    Map<Integer, Step> firsts = new HashMap<>();
    for (Step step : steps) {
      Step first = firsts.putIfAbsent(classes.get(step), step);
      if (first != null) {
        first.shape = first.shape.from(step.shape.sources());
        replace(step, first);
      }
    }
  }

  private static Map<Step, Integer> classify(List<Step> steps, Function<Step, List<?>> trait) {
    Map<List<?>, Integer> numbers = new HashMap<>();
    Map<Step, Integer> classes = new HashMap<>();
    steps.forEach(
        step ->
            classes.put(step, numbers.computeIfAbsent(trait.apply(step), key -> numbers.size())));
    return classes;
  }

  /** A last catch clause that only gives up is as good as none. */
  private void dropEscapes(Step step) {
    while (!step.caught.isEmpty() && isEscape(step.next.get(step.next.size() - 1))) {
      step.caught.remove(step.caught.size() - 1);
      step.next.remove(step.next.size() - 1);
      changed = true;
    }
  }

  private static boolean isEscape(Step step) {
    return step.kind == Step.Kind.END && step.shape.label.equals(Lowering.GIVES_UP);
  }

  /**
   * How many calls and checks make up the operation is no matter, if all fail to the same place
   * with the same counts.
   */
  private void dropRepeatedFailures() {
    List<Step> steps = graph.steps();
    Map<Step, List<Step>> predecessors = Graph.predecessors(steps);
    Map<Step, Step> redundant = new HashMap<>();
    for (Step step : steps) {
      boolean isCheck = step.kind == Step.Kind.TEST && step.shape.isOpaque();
      Step earlier =
          (isCheck || step.kind == Step.Kind.WORK) ? workBefore(step, predecessors) : null;
      if (earlier != null && isCheck) {
        IntStream.range(0, 2)
            .filter(way -> earlier.handlers().contains(step.next.get(way)))
            .findFirst()
            .ifPresent(way -> redundant.put(step, step.next.get(1 - way)));
      } else if (earlier != null && failsAlike(earlier, step)) {
        redundant.put(step, step.next.get(0));
      }
    }
    redundant.forEach(this::replace);
  }

  /** The operation that every way to the step comes from, with no store and no effect since. */
  private static @Nullable Step workBefore(Step step, Map<Step, List<Step>> predecessors) {
    Step found = null;
    Set<Step> seen = new HashSet<>(List.of(step));
    Deque<Step> way = new ArrayDeque<>(seen);
    while (!way.isEmpty()) {
      Step later = way.pop();
      for (Step earlier : predecessors.getOrDefault(later, List.of())) {
        if (earlier.kind == Step.Kind.WORK
            && !earlier.handlers().contains(later)
            && (found == null || failsAlike(found, earlier))) {
          found = earlier;
        } else if (earlier.kind != Step.Kind.TEST
            && !(earlier.kind == Step.Kind.SET && earlier.shape.isFresh())) {
          return null;
        } else if (seen.add(earlier)) {
          way.push(earlier);
        }
      }
    }
    return found;
  }

  private static boolean failsAlike(Step one, Step other) {
    return one.caught.equals(other.caught) && one.handlers().equals(other.handlers());
  }

  /** A check that only decides whether the retry starts at all. */
  private void dropDetours() {
    for (Step step : graph.steps()) {
      boolean mayGo =
          step.kind == Step.Kind.TEST
              && (graph.detours == Graph.Detours.OUTSIDE_LOOP
                  || (graph.detours == Graph.Detours.OPAQUE && step.shape.isOpaque()));
      for (int way = 0; mayGo && step.kind == Step.Kind.TEST && way < 2; way++) {
        Step other = step.next.get(1 - way);
        Set<Step> after =
            step.next.get(way).kind == Step.Kind.END
                ? Graph.reachable(other, any -> false)
                : Set.of();
        if (!after.contains(step)
            && after.stream()
                .anyMatch(
                    later ->
                        later.kind == Step.Kind.EFFECT
                            && (graph.detours == Graph.Detours.OPAQUE || isOnCycle(later)))) {
          replace(step, other);
        }
      }
    }
  }

  private static boolean isOnCycle(Step step) {
    return step.next.stream().anyMatch(next -> Graph.reachable(next, any -> false).contains(step));
  }

  /**
   * Two tests in a row with one way in common can change places, and so can two stores that do not
   * touch each other.
   */
  private boolean swapOne() {
    List<Step> steps = graph.steps();
    Map<Step, List<Step>> predecessors = Graph.predecessors(steps);
    for (Step first : steps) {
      for (int way = 0; way < first.next.size() && first.kind != Step.Kind.PASS; way++) {
        Step second = first.next.get(way);
        if (second.kind != first.kind || second.shape.key().compareTo(first.shape.key()) >= 0) {
          continue;
        }
        if (first.kind == Step.Kind.TEST && second.next.contains(first.next.get(1 - way))) {
          Step common = first.next.get(1 - way);
          int onward = second.next.get(0).equals(common) ? 1 : 0;
          replace(
              first,
              branch(
                  second.shape,
                  onward,
                  branch(first.shape, way, second.next.get(onward), common),
                  common));
          return true;
        }
        if (first.target != null
            && second.target != null
            && areIndependent(first, second)
            && predecessors.getOrDefault(second, List.of()).size() == 1) {
          replace(first, store(second, store(first, second.next.get(0))));
          return true;
        }
      }
    }
    return false;
  }

  private static boolean areIndependent(Step one, Step other) {
    Slot first = Objects.requireNonNull(one.target);
    Slot second = Objects.requireNonNull(other.target);
    return !first.equals(second)
        && !one.shape.reads(second)
        && !other.shape.reads(first)
        && !one.passesTime()
        && !other.passesTime();
  }

  private static Step store(Step like, Step next) {
    Step copy = new Step(like.kind, like.shape, like.target);
    copy.isPinned = like.isPinned;
    copy.next.add(next);
    return copy;
  }

  private static Step branch(Shape truth, int way, Step there, Step otherwise) {
    return way == 0 ? Step.test(truth, there, otherwise) : Step.test(truth, otherwise, there);
  }

  private void replace(Step step, Step other) {
    step.becomes(other);
    changed = true;
  }
}
