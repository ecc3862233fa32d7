package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The flow of control through one procedure of a slice, with its helpers inlined. */
final class Graph {

  final Step entry = Step.label();

  /** Where the catch clauses stand, by their labels in {@link Step#caught}. */
  final Map<String, Set<Span>> clauses = new HashMap<>();

  /**
   * Whether its code only starts a retry, so that a test which leads out at once is no part of
   * that.
   */
  boolean onlyStartsRetry;

  /** Those that can be reached, depth first, once the edges skip every label. */
  List<Step> steps() {
    List<Step> all = new ArrayList<>();
    Set<Step> seen = new HashSet<>();
    Deque<Step> pending = new ArrayDeque<>(List.of(entry));
    while (!pending.isEmpty()) {
      Step step = pending.pop();
      if (seen.add(step)) {
        all.add(step);
        step.next.replaceAll(Graph::pastLabels);
        for (int i = step.next.size() - 1; i >= 0; i--) {
          pending.push(step.next.get(i));
        }
      }
    }
    return all;
  }

  static Map<Step, List<Step>> predecessors(List<Step> steps) {
    Map<Step, List<Step>> before = new HashMap<>();
    steps.forEach(
        step ->
            step.next.forEach(
                next -> before.computeIfAbsent(next, key -> new ArrayList<>()).add(step)));
    return before;
  }

  /** The step and those after it; past one that {@code stops}, none. */
  static Set<Step> reachable(Step from, Predicate<Step> stops) {
    Set<Step> seen = new HashSet<>(List.of(from));
    Deque<Step> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Step step = pending.pop();
      if (!stops.test(step)) {
        step.next.stream().filter(seen::add).forEach(pending::push);
      }
    }
    return seen;
  }

  /**
   * Steps are numbered as they are reached, and slots as they are mentioned. {@code inputs} says
   * where a slot's values come from.
   */
  String text(Function<Slot, String> inputs) {
    List<Step> steps = steps();
    Map<Step, Integer> numbers = new HashMap<>();
    steps.forEach(step -> numbers.put(step, numbers.size()));
    Map<Slot, String> names = new HashMap<>();
    Function<Slot, String> name =
        slot -> {
          if (!names.containsKey(slot)) {
            names.put(slot, "$" + names.size() + Shape.numberType(slot.type) + inputs.apply(slot));
          }
          return names.get(slot);
        };
    StringBuilder text = new StringBuilder();
    for (Step step : steps.subList(1, steps.size())) {
      text.append(step.kind)
          .append(' ')
          .append(step.target == null ? "" : name.apply(step.target) + "=")
          .append(step.shape.text(name))
          .append(step.next.stream().map(numbers::get).toList())
          .append(step.caught)
          .append('\n');
    }
    return text.toString();
  }

  static Step pastLabels(Step step) {
    if (step.kind != Step.Kind.PASS) {
      return step;
    }
    Set<Step> passed = new HashSet<>();
    Step at = step;
    while (at.kind == Step.Kind.PASS) {
      if (at.next.isEmpty() || !passed.add(at)) {
        at.kind = Step.Kind.END;
        at.shape = Shape.of("never");
        at.next.clear();
      } else {
        at = at.next.get(0);
      }
    }
    return at;
  }
}
