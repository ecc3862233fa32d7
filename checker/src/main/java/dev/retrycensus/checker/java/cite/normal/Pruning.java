package dev.retrycensus.checker.java.cite.normal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Takes out of some graphs every step that no effect depends on, by its value or by its choice of a
 * way.
 */
final class Pruning {
  private final List<Step> steps = new ArrayList<>();
  private final Map<Step, List<Step>> predecessors;
  private final Map<Slot, List<Step>> stores = new HashMap<>();

  /** For each local, the steps before which its stores are known to be needed. */
  private final Map<Slot, Set<Step>> searched = new HashMap<>();

  private final Set<Step> needed = new HashSet<>();
  private final Deque<Step> pending = new ArrayDeque<>();

  private Pruning(List<Graph> graphs) {
    graphs.forEach(graph -> steps.addAll(graph.steps()));
    predecessors = Graph.predecessors(steps);
    steps.stream()
        .filter(step -> step.target != null)
        .forEach(
            step ->
                stores
                    .computeIfAbsent(Objects.requireNonNull(step.target), key -> new ArrayList<>())
                    .add(step));
  }

  /** The graphs go together, since one may read a field that another writes. */
  static void in(List<Graph> graphs) {
    new Pruning(graphs).run();
  }

  private void run() {
    steps.stream()
        .filter(
            step -> step.kind == Step.Kind.EFFECT || step.kind == Step.Kind.END || step.isPinned)
        .forEach(this::need);
    Map<Step, Set<Step>> ahead;
    do {
      while (!pending.isEmpty()) {
        Step reader = pending.pop();
        reader.reads().forEach(slot -> needStores(slot, reader));
      }
      ahead = nextNeeded();
      for (Step step : steps) {
        if (step.next.stream().map(ahead::get).distinct().count() > 1) {
          need(step);
        }
      }
    } while (!pending.isEmpty());
    for (Step step : steps) {
      if (!needed.contains(step) && step.kind != Step.Kind.PASS) {
        step.becomes(ahead.getOrDefault(step, Set.of()).stream().findAny().orElse(step));
      }
    }
  }

  private void need(Step step) {
    if (needed.add(step)) {
      pending.push(step);
    }
  }

  private void needStores(Slot slot, Step reader) {
    if (slot.kind == Slot.Kind.SHARED) {
      stores.getOrDefault(slot, List.of()).forEach(this::need);
      return;
    }
    Set<Step> seen = searched.computeIfAbsent(slot, key -> new HashSet<>());
    Deque<Step> way =
        new ArrayDeque<>(
            stores.containsKey(slot) ? predecessors.getOrDefault(reader, List.of()) : List.of());
    while (!way.isEmpty()) {
      Step step = way.pop();
      if (step.kind == Step.Kind.SET && slot.equals(step.target)) {
        need(step);
      } else if (seen.add(step)) {
        way.addAll(predecessors.getOrDefault(step, List.of()));
      }
    }
  }

  /** For each step, the needed ones that can come first, itself included. */
  private Map<Step, Set<Step>> nextNeeded() {
    Map<Step, Set<Step>> ahead = new HashMap<>();
    for (Step goal : needed) {
      ahead.put(goal, Set.of(goal));
      Deque<Step> way = new ArrayDeque<>(predecessors.getOrDefault(goal, List.of()));
      while (!way.isEmpty()) {
        Step step = way.pop();
        if (!needed.contains(step)
            && ahead.computeIfAbsent(step, key -> new HashSet<>()).add(goal)) {
          way.addAll(predecessors.getOrDefault(step, List.of()));
        }
      }
    }
    return ahead;
  }
}
