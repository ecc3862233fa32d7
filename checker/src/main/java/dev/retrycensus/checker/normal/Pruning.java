package dev.retrycensus.checker.normal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes out of a graph every step that no effect depends on, by its value or by its choice of a
 * way. Of all the work between two steps that stay, there remains where its failures lead.
 */
final class Pruning {
  private final Graph graph;
  private final List<Step> steps;
  private final Map<Step, List<Step>> predecessors;
  private final Map<Slot, List<Step>> stores = new HashMap<>();

  /** For each local, the steps before which its stores are known to be needed. */
  private final Map<Slot, Set<Step>> searched = new HashMap<>();

  private final Set<Step> needed = new HashSet<>();
  private final Deque<Step> pending = new ArrayDeque<>();

  /** For each step, the needed ones that can come first, itself included. */
  private final Map<Step, Set<Way>> ahead = new HashMap<>();

  /** {@code caught} names the failure that leads there; empty if none has to. */
  private record Way(String caught, Step step) {
    boolean isNormal() {
      return caught.isEmpty();
    }
  }

  private Pruning(Graph graph) {
    this.graph = graph;
    steps = graph.steps();
    predecessors = Graph.predecessors(steps);
    for (Step step : steps) {
      if (step.target != null) {
        stores.computeIfAbsent(step.target, key -> new ArrayList<>()).add(step);
      }
    }
  }

  static void in(Graph graph) {
    new Pruning(graph).run();
  }

  private void run() {
    steps.stream()
        .filter(
            step -> step.kind == Step.Kind.EFFECT || step.kind == Step.Kind.END || step.isPinned)
        .forEach(this::need);
    do {
      while (!pending.isEmpty()) {
        Step reader = pending.pop();
        reader.reads().forEach(slot -> needStores(slot, reader));
      }
      lookAhead();
      steps.stream()
          .filter(step -> step.kind == Step.Kind.TEST && !needed.contains(step) && decides(step))
          .forEach(this::need);
    } while (!pending.isEmpty());
    Map<Step, Step> shortcuts = new HashMap<>();
    for (Step step : steps) {
      if (needed.contains(step) || step.equals(graph.entry)) {
        step.next.replaceAll(next -> shortcuts.computeIfAbsent(next, this::shortcut));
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

  /**
   * Within the attempt, a test that counts nothing only says how much work is done, or whether that
   * fails.
   */
  private boolean decides(Step test) {
    boolean isOfTheOperation = test.isInAttempt && test.concern != Step.Concern.COUNT;
    return test.next.stream()
            .map(
                next ->
                    waysFrom(next).stream()
                        .filter(way -> way.isNormal() || !isOfTheOperation)
                        .collect(Collectors.toSet()))
            .filter(ways -> !ways.isEmpty())
            .distinct()
            .count()
        > 1;
  }

  private void lookAhead() {
    record Visit(Step step, Way way) {}
    ahead.clear();
    Deque<Visit> visits = new ArrayDeque<>();
    for (Step goal : steps) {
      if (needed.contains(goal)) {
        ahead.put(goal, Set.of(new Way("", goal)));
        visits.add(new Visit(goal, new Way("", goal)));
      }
      while (!visits.isEmpty()) {
        Visit visit = visits.remove();
        for (Step earlier : predecessors.getOrDefault(visit.step(), List.of())) {
          for (int i = 0; i < earlier.next.size() && !needed.contains(earlier); i++) {
            Way way = visit.way().isNormal() ? new Way(earlier.caughtAt(i), goal) : visit.way();
            if (earlier.next.get(i).equals(visit.step())
                && ahead.computeIfAbsent(earlier, key -> new LinkedHashSet<>()).add(way)) {
              visits.add(new Visit(earlier, way));
            }
          }
        }
      }
    }
  }

  /** A failure that leads where success does, or that only ends the retry, is as good as none. */
  private List<Way> waysFrom(Step step) {
    Set<Way> all = ahead.getOrDefault(step, Set.of());
    List<Way> ways =
        all.stream()
            .filter(
                way ->
                    way.isNormal()
                        || !(way.step().givesUp() || all.contains(new Way("", way.step()))))
            .sorted(Comparator.comparing(Way::caught))
            .toList();
    return ways.isEmpty()
        ? all.stream().limit(1).map(way -> new Way("", way.step())).toList()
        : ways;
  }

  private Step shortcut(Step from) {
    List<Way> ways = waysFrom(from);
    if (ways.stream().allMatch(Way::isNormal)) {
      return ways.isEmpty() ? Step.label() : ways.get(0).step();
    }
    Step work = Step.work();
    for (Way way : ways) {
      work.next.add(way.step());
      if (!way.isNormal()) {
        work.caught.add(way.caught());
      }
    }
    return work;
  }
}
