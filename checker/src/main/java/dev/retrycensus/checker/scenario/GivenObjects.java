package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The objects of a class that repeats what it is handed, each with the values that it is made with.
 */
final class GivenObjects {
  /** How many factories and builders out an object is followed. */
  private static final int MOST_HOPS = 3;

  private final Tree tree;
  private final Type type;
  private final Map<Point, List<Point>> uses;
  private final Predicate<Span> isInTree;
  private final Set<Procedure> closed = new HashSet<>();
  private final List<Sharing.Giver> givers = new ArrayList<>();
  private final Set<Point> withoutValues = new LinkedHashSet<>();

  /**
   * @param settings the fields that hold the values
   * @param uses the calls that hand such an object an operation, with the calls that lead on from
   *     each
   */
  GivenObjects(
      Tree tree, Set<Field> settings, Map<Point, List<Point>> uses, Predicate<Span> isInTree) {
    this.tree = tree;
    this.type = settings.iterator().next().owner();
    this.uses = uses;
    this.isInTree = isInTree;
    uses.keySet()
        .forEach(use -> closed.addAll(((Instruction.Call) use.instruction()).callee().targets()));
    settings.stream().flatMap(tree.fields()::allStores).map(Point::procedure).forEach(closed::add);
    tree.program()
        .constructions(type)
        .match(all -> all, cutoff -> List.<Point>of())
        .forEach(made -> visit(made, List.of()));
  }

  List<Sharing.Giver> givers() {
    return givers;
  }

  /** Where objects are made that keep the defaults of their class. */
  Set<Point> withoutValues() {
    return withoutValues;
  }

  /** {@code inward} are the steps of its making within the factories that this one calls. */
  private void visit(Point first, List<Point> inward) {
    if (!(first.instruction() instanceof Instruction.Call)) {
      return;
    }
    Point made = lastStepFrom(first);
    Procedure maker = made.procedure();
    List<Point> steps = stepsTo(made);
    List<Local> given = steps.stream().flatMap(GivenObjects::settingsAt).toList();
    Origins values = Origins.of(maker, given, any -> true);
    List<Point> points =
        Stream.of(steps, inward, List.copyOf(values.calls())).flatMap(List::stream).toList();
    boolean isFactory = type.lineage().contains(maker.resultType()) && Flows.reachesReturn(made);
    boolean isOwnCode =
        Stream.of(type, type.outer().orElse(type))
            .anyMatch(
                home ->
                    home.equals(maker.owner()) || maker.owner().outer().equals(Optional.of(home)));
    if (isFactory
        && (!values.parameters().isEmpty()
            || (isOwnCode && (given.isEmpty() || values.isGiven()))
            || !isInTree.test(made.span()))) {
      List<Point> callers =
          tree.program().callers(maker).match(all -> all, cutoff -> List.<Point>of());
      if (inward.stream().map(Point::procedure).distinct().count() < MOST_HOPS
          && (isOwnCode || !callers.isEmpty())) {
        callers.stream()
            .filter(caller -> !points.contains(caller) && !Flows.isByNameAlone(caller))
            .forEach(caller -> visit(caller, points));
        return;
      }
    }
    if (!isInTree.test(made.span())) {
      return;
    }
    if (given.isEmpty() && isInTree.test(type.fields().get(0).span())) {
      withoutValues.addAll(points);
      return;
    }
    List<Point> own =
        Flows.invocationsOf(tree, made).stream().filter(uses::containsKey).distinct().toList();
    Set<Point> path = new LinkedHashSet<>(points);
    own.forEach(
        use -> path.addAll(Objects.requireNonNull(uses.get(use)).stream().skip(1).toList()));
    givers.add(
        new Sharing.Giver(
            made,
            given.stream()
                .flatMap(value -> maker.body().definitionsOf(value).stream().limit(1))
                .toList(),
            new CallPath(path, closed, new CallPath.Made(made, type)),
            own,
            Stream.concat(steps.stream(), own.size() == 1 ? own.stream() : Stream.empty())
                .filter(step -> uses.isEmpty() || uses.containsKey(step))
                .flatMap(step -> Sharing.operationAt(step, tree).stream())
                .findFirst()
                .orElse(null)));
  }

  /** The end of the chain of setters that begins here. */
  private Point lastStepFrom(Point step) {
    Local result = ((Instruction.Call) step.instruction()).target();
    return step.procedure().body().usesOf(result).stream()
        .filter(
            next ->
                next.instruction() instanceof Instruction.Call call
                    && result.equals(call.receiver())
                    && !uses.containsKey(next)
                    && call.callee().targets().stream()
                        .anyMatch(
                            setter ->
                                type.lineage().contains(setter.resultType())
                                    || (setter.resultType().isEmpty()
                                        && setter.owner().equals(type))))
        .findFirst()
        .map(this::lastStepFrom)
        .orElse(step);
  }

  /** The calls of the chain, of a builder that it starts from, and those that set the object up. */
  private List<Point> stepsTo(Point made) {
    Procedure maker = made.procedure();
    Set<Point> steps = new LinkedHashSet<>(List.of(made));
    for (int before = 0; before != steps.size(); ) {
      before = steps.size();
      for (Point step : List.copyOf(steps)) {
        Instruction.Call call = (Instruction.Call) step.instruction();
        if (call.receiver() != null) {
          steps.addAll(
              Origins.ofSame(maker, call.receiver()).calls().stream()
                  .filter(one -> one.procedure().equals(maker))
                  .toList());
        }
        for (Local holder : Flows.holdersOf(maker, call.target(), false)) {
          maker.body().usesOf(holder).stream()
              .filter(
                  use ->
                      use.instruction() instanceof Instruction.Call setter
                          && holder.equals(setter.receiver())
                          && !uses.containsKey(use)
                          && (!step.equals(made)
                              || setter.callee().targets().stream().anyMatch(closed::contains)))
              .forEach(steps::add);
        }
      }
    }
    return steps.stream().sorted(Comparator.comparingInt(maker.body().points()::indexOf)).toList();
  }

  private static Stream<Local> settingsAt(Point step) {
    Instruction.Call call = (Instruction.Call) step.instruction();
    return IntStream.range(0, call.arguments().size())
        .filter(
            index ->
                call.callee().targets().stream()
                    .anyMatch(
                        callee ->
                            index < callee.parameters().size()
                                && Handed.isSetting(callee.parameters().get(index).type())))
        .mapToObj(call.arguments()::get);
  }
}
