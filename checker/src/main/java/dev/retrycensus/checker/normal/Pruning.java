package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.source.Memoized;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes out of a graph every step that no effect depends on, by its value or by its choice of a
 * way. Of all the work between two steps that stay, there remains where its failures lead.
 */
final class Pruning {
  private static final Comparator<Way> BY_FAILURE = Comparator.comparing(Way::caught);

  private final Graph graph;
  private final List<Step> steps;
  private final Memoized<Step, Place> places = new Memoized<>(Place::new);
  private final Map<Slot, List<Step>> stores = new HashMap<>();

  /** For each local, the steps before which its stores are known to be needed. */
  private final Map<Slot, Set<Place>> searched = new HashMap<>();

  private final Deque<Step> pending = new ArrayDeque<>();

  /** {@code caught} names the failure that leads there; empty if none has to. */
  private record Way(String caught, Step step) {
    boolean isNormal() {
      return caught.isEmpty();
    }
  }

  private record Edge(Place from, String caught) {}

  /** What is known of one step. */
  private static final class Place {
    final Step step;
    final List<Edge> incoming = new ArrayList<>(2);

    /** The needed steps that can come first, itself included. The ways to one stand together. */
    final List<Way> ahead = new ArrayList<>(2);

    boolean isNeeded;

    Place(Step step) {
      this.step = step;
    }

    /** Returns whether the way is new. */
    boolean add(Way way) {
      for (int i = ahead.size() - 1; i >= 0 && ahead.get(i).step().equals(way.step()); i--) {
        if (ahead.get(i).caught().equals(way.caught())) {
          return false;
        }
      }
      return ahead.add(way);
    }
  }

  private Pruning(Graph graph) {
    this.graph = graph;
    steps = graph.steps();
    for (Step step : steps) {
      if (step.target != null) {
        stores.computeIfAbsent(step.target, key -> new ArrayList<>()).add(step);
      }
      for (int i = 0; i < step.next.size(); i++) {
        places.of(step.next.get(i)).incoming.add(new Edge(places.of(step), step.caughtAt(i)));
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
          .filter(step -> step.kind == Step.Kind.TEST && !places.of(step).isNeeded && decides(step))
          .forEach(this::need);
    } while (!pending.isEmpty());
    Map<Step, Step> shortcuts = new HashMap<>();
    for (Step step : steps) {
      if (places.of(step).isNeeded || step.equals(graph.entry)) {
        step.next.replaceAll(next -> shortcuts.computeIfAbsent(next, this::shortcut));
      }
    }
  }

  private void need(Step step) {
    if (!places.of(step).isNeeded) {
      places.of(step).isNeeded = true;
      pending.push(step);
    }
  }

  private void needStores(Slot slot, Step reader) {
    if (slot.kind == Slot.Kind.SHARED) {
      stores.getOrDefault(slot, List.of()).forEach(this::need);
      return;
    }
    Set<Place> seen = searched.computeIfAbsent(slot, key -> new HashSet<>());
    Deque<Edge> way =
        new ArrayDeque<>(stores.containsKey(slot) ? places.of(reader).incoming : List.of());
    while (!way.isEmpty()) {
      Place place = way.pop().from();
      if (place.step.kind == Step.Kind.SET && slot.equals(place.step.target)) {
        need(place.step);
      } else if (seen.add(place)) {
        way.addAll(place.incoming);
      }
    }
  }

  /**
   * Within the attempt, a test that counts nothing only says how much work is done, or whether that
   * fails.
   */
  private boolean decides(Step test) {
    boolean isOfTheOperation = test.isInAttempt && test.concern != Step.Concern.COUNT;
    Set<Way> first = Set.of();
    for (Step next : test.next) {
      Set<Way> ways = new HashSet<>(waysFrom(next));
      if (isOfTheOperation) {
        ways.removeIf(way -> !way.isNormal());
      }
      if (!ways.isEmpty() && !first.isEmpty() && !ways.equals(first)) {
        return true;
      }
      first = first.isEmpty() ? ways : first;
    }
    return false;
  }

  private void lookAhead() {
    steps.forEach(step -> places.of(step).ahead.clear());
    for (Step goal : steps) {
      if (places.of(goal).isNeeded) {
        lookBackFrom(goal);
      }
    }
  }

  /**
   * Goes backwards from a needed step up to other needed ones, and notes it as ahead of each step
   * on the way.
   */
  private void lookBackFrom(Step goal) {
    record Visit(Place place, Way way) {}
    Deque<Visit> visits = new ArrayDeque<>();
    visits.add(new Visit(places.of(goal), new Way("", goal)));
    places.of(goal).ahead.add(visits.element().way());
    while (!visits.isEmpty()) {
      Visit visit = visits.remove();
      for (Edge edge : visit.place().incoming) {
        Way way =
            visit.way().isNormal() && !edge.caught().isEmpty()
                ? new Way(edge.caught(), goal)
                : visit.way();
        if (!edge.from().isNeeded && edge.from().add(way)) {
          visits.add(new Visit(edge.from(), way));
        }
      }
    }
  }

  /** A failure that leads where success does, or that only ends the retry, is as good as none. */
  private List<Way> waysFrom(Step step) {
    List<Way> all = places.of(step).ahead;
    Set<Step> bySuccess = new HashSet<>();
    for (Way way : all) {
      if (way.isNormal()) {
        bySuccess.add(way.step());
      }
    }
    List<Way> ways = new ArrayList<>(all.size());
    for (Way way : all) {
      if (way.isNormal() || !(way.step().givesUp() || bySuccess.contains(way.step()))) {
        ways.add(way);
      }
    }
    ways.sort(BY_FAILURE);
    return ways.isEmpty() && !all.isEmpty() ? List.of(new Way("", all.get(0).step())) : ways;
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
