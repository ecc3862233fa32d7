package dev.retrycensus.checker.normal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Puts the value of a variable in the place of each read that can see no other, so that it makes no
 * difference which values have a name.
 */
final class Propagation {
  private static final int MOST_PASSES = 12;
  private static final int LARGEST_VALUE = 200;

  private Propagation() {}

  static void in(Graph graph) {
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      boolean changed = false;
      for (Map.Entry<Step, Map<Slot, Shape>> known : knownValues(graph).entrySet()) {
        Shape before = known.getKey().shape;
        known.getKey().shape = Shapes.substituted(before, known.getValue()::get);
        changed |= !before.equals(known.getKey().shape);
      }
      if (!changed) {
        return;
      }
    }
  }

  /** What holds before each step, by whichever way it is reached. */
  private static Map<Step, Map<Slot, Shape>> knownValues(Graph graph) {
    Map<Step, Map<Slot, Shape>> before = new HashMap<>(Map.of(graph.steps().get(0), Map.of()));
    Deque<Step> pending = new ArrayDeque<>(before.keySet());
    while (!pending.isEmpty()) {
      Step step = pending.remove();
      Map<Slot, Shape> after = after(step, Objects.requireNonNull(before.get(step)));
      for (Step next : step.next) {
        Map<Slot, Shape> old = before.get(next);
        Map<Slot, Shape> shared = new HashMap<>(old == null ? after : old);
        shared.entrySet().removeIf(value -> !value.getValue().equals(after.get(value.getKey())));
        if (old == null || shared.size() < old.size()) {
          before.put(next, shared);
          pending.add(next);
        }
      }
    }
    return before;
  }

  private static Map<Slot, Shape> after(Step step, Map<Slot, Shape> before) {
    Map<Slot, Shape> known = new HashMap<>(before);
    Slot target = step.target;
    if (step.passesTime()) {
      known.values().removeIf(value -> value.reads(Slot.TIME));
    }
    if (step.kind == Step.Kind.SET && target != null) {
      known.remove(target);
      known.values().removeIf(value -> value.reads(target));
      if (target.kind != Slot.Kind.SHARED
          && !step.shape.reads(target)
          && step.shape.size <= LARGEST_VALUE) {
        known.put(target, step.shape);
      }
    }
    return known;
  }
}
