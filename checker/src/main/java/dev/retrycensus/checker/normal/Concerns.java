package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.normal.Step.Concern;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Says of each test what it asks about, and whether it is a part of the attempt. */
final class Concerns {
  private final Map<Slot, Concern> ofSlots = new HashMap<>(Map.of(Slot.TIME, Concern.COUNT));

  private Concerns() {}

  /** {@code counts} are the slots that code outside the graph may count the attempts in. */
  static void mark(Graph graph, Predicate<Slot> counts) {
    List<Step> steps = graph.steps();
    Set<Step> leadingOn = leadingToAnEffect(steps);
    for (Step step : steps) {
      step.isInAttempt = false;
      for (Activation.Catch guard : step.guards) {
        step.isInAttempt =
            step.isInAttempt
                || (guard.handler().takesFailures()
                    && leadingOn.contains(Graph.pastLabels(guard.entry())));
      }
      // What is thrown at a clause that only gives up is no failure of the attempt.
      if (step.kind == Step.Kind.WORK
          && step.next.size() == step.caught.size()
          && !step.next.isEmpty()
          && step.next.stream().noneMatch(leadingOn::contains)) {
        step.becomes(step.next.get(0));
      }
    }
    Concerns concerns = new Concerns();
    steps.stream()
        .flatMap(step -> step.reads().stream())
        .filter(counts)
        .forEach(slot -> concerns.ofSlots.put(slot, Concern.COUNT));
    concerns.follow(steps.stream().filter(step -> step.kind == Step.Kind.SET).toList());
    for (Step step : steps) {
      step.concern = concerns.of(step.shape);
      // How another class makes up its mind about its own state is no matter, as long as it may go
      // either way.
      if (step.kind == Step.Kind.TEST
          && step.isRemote
          && step.concern == Concern.OTHER
          && step.shape.size > 3) {
        step.shape = Sources.STATE.from(step.shape.ownSources());
      }
    }
  }

  /** A loop inside the attempt has counts too, but gives them all their values itself. */
  private void follow(List<Step> stores) {
    Set<Slot> outlasting =
        stores.stream()
            .filter(store -> !store.isInAttempt)
            .map(store -> store.target)
            .collect(Collectors.toSet());
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Step store : stores) {
        Slot slot = Objects.requireNonNull(store.target);
        boolean moves =
            store.shape.reads(slot)
                || (store.shape.constant instanceof Boolean && slot.kind == Slot.Kind.LOCAL);
        Concern concern =
            moves && (outlasting.contains(slot) || slot.origin != null)
                ? Concern.COUNT
                : of(store.shape);
        if (concern.compareTo(ofSlots.getOrDefault(slot, Concern.OTHER)) > 0) {
          ofSlots.put(slot, concern);
          changed = true;
        }
      }
    }
  }

  private Concern of(Shape shape) {
    Concern most = Concern.OTHER;
    boolean namesStatus = false;
    for (Shape part : shape.allParts()) {
      Concern own =
          part.slot != null
              ? ofSlots.getOrDefault(part.slot, Concern.OTHER)
              : part.equals(Shapes.DELAY)
                  ? Concern.COUNT
                  : part.equals(Shapes.FAILURE)
                      ? Concern.FAILURE
                      : part.equals(Shapes.RESULT) ? Concern.RESULT : Concern.OTHER;
      most = own.compareTo(most) > 0 ? own : most;
      namesStatus |= part.constant instanceof Integer code && code >= 400 && code < 600;
    }
    return namesStatus && most != Concern.OTHER ? Concern.COUNT : most;
  }

  private static Set<Step> leadingToAnEffect(List<Step> steps) {
    Map<Step, List<Step>> predecessors = Graph.predecessors(steps);
    Set<Step> found =
        steps.stream()
            .filter(
                step -> step.kind == Step.Kind.EFFECT && !step.shape.equals(CallSteps.INTERRUPTS))
            .collect(Collectors.toCollection(HashSet::new));
    Deque<Step> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      predecessors.getOrDefault(pending.pop(), List.of()).stream()
          .filter(found::add)
          .forEach(pending::push);
    }
    return found;
  }
}
