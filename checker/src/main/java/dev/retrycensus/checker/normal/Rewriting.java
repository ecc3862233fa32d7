package dev.retrycensus.checker.normal;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives one graph to all ways of writing the same flow of control. */
final class Rewriting {
  /** The effect at the top of the loop that makes the attempts. */
  static final Shape ROUND = Shape.of("round");

  private static final int MOST_PASSES = 12;
  private static final int MOST_SWAPS = 40;

  private final Graph graph;
  private boolean changed;

  private Rewriting(Graph graph) {
    this.graph = graph;
  }

  static void toNormalForm(Graph graph) {
    boolean changed = true;
    for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
      Propagation.in(graph);
      int before = graph.steps().size();
      Pruning.in(graph);
      changed = before != graph.steps().size();
      changed |= new Rewriting(graph).run();
    }
  }

  /**
   * Gives each branch of a conditional, and each return of a helper, its own copy of the step that
   * uses its value.
   */
  static void thread(Graph graph) {
    Rewriting rewriting = new Rewriting(graph);
    graph.steps().forEach(rewriting::thread);
    graph.steps().forEach(rewriting::split);
  }

  private boolean run() {
    graph.steps().forEach(this::thread);
    graph.steps().forEach(this::split);
    graph.steps().forEach(this::dropRound);
    merge();
    graph.steps().forEach(this::dropEscapes);
    graph.steps().forEach(this::dropDetour);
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
        && step.shape.equals(ROUND)
        && !Graph.reachable(
                step.next.get(0), later -> later.kind == Step.Kind.EFFECT && !later.equals(step))
            .contains(step)) {
      replace(step, step.next.get(0));
    }
  }

  private void thread(Step store) {
    Slot slot = store.target;
    if (store.kind != Step.Kind.SET
        || slot == null
        || slot.kind == Slot.Kind.SHARED
        || store.shape.reads(slot)) {
      return;
    }
    Step user = Graph.pastLabels(store.next.get(0));
    boolean isFlag = store.shape.constant instanceof Boolean && user.kind == Step.Kind.TEST;
    if ((slot.kind == Slot.Kind.TEMPORARY || isFlag) && user.shape.reads(slot)) {
      Step copy =
          user.with(
              Shapes.substituted(user.shape, read -> read.equals(slot) ? store.shape : null),
              user.next);
      store.next.set(0, copy);
      changed = true;
      thread(copy);
    }
  }

  /** A test whose answer is known is none, and one of the opposite swaps its ways. */
  private void split(Step step) {
    if (step.kind == Step.Kind.TEST && step.shape.constant instanceof Boolean known) {
      replace(step, step.next.get(known ? 0 : 1));
    } else if (step.kind == Step.Kind.TEST && step.shape.label.equals(Shapes.NOT)) {
      step.shape = Shapes.not(step.shape);
      Collections.reverse(step.next);
      changed = true;
    }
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
    while (!step.caught.isEmpty()
        && step.next.size() > 1
        && step.next.get(step.next.size() - 1).givesUp()) {
      step.caught.remove(step.caught.size() - 1);
      step.next.remove(step.next.size() - 1);
      changed = true;
    }
  }

  /** A check that only decides whether the retry starts at all, or how the code ends after it. */
  private void dropDetour(Step step) {
    if (step.kind != Step.Kind.TEST
        || !graph.onlyStartsRetry
        || step.concern.compareTo(Step.Concern.FAILURE) >= 0) {
      return;
    }
    List<Step> ways =
        step.next.stream()
            .sorted(
                Comparator.comparing((Step way) -> way.kind == Step.Kind.END)
                    .thenComparing(Step::givesUp))
            .toList();
    if (ways.get(1).kind == Step.Kind.END
        && !Graph.reachable(ways.get(0), any -> false).contains(step)) {
      replace(step, ways.get(0));
    }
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
              branch(second, onward, branch(first, way, second.next.get(onward), common), common));
          return true;
        }
        if (first.target != null
            && second.target != null
            && areIndependent(first, second)
            && predecessors.getOrDefault(second, List.of()).size() == 1) {
          replace(first, second.with(second.shape, List.of(first.with(first.shape, second.next))));
          return true;
        }
      }
    }
    return false;
  }

  private static boolean areIndependent(Step one, Step other) {
    Slot first = Objects.requireNonNull(one.target);
    Slot second = Objects.requireNonNull(other.target);
    return !first.equals(second) && !one.shape.reads(second) && !other.shape.reads(first);
  }

  private static Step branch(Step test, int way, Step there, Step otherwise) {
    return test.with(test.shape, way == 0 ? List.of(there, otherwise) : List.of(otherwise, there));
  }

  private void replace(Step step, Step other) {
    step.becomes(other);
    changed = true;
  }
}
