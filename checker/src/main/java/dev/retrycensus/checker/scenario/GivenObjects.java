package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
  private final Set<Field> settings;
  private final Map<Procedure, List<Point>> entries;
  private final Predicate<Span> isInTree;
  private final Set<Procedure> closed = new HashSet<>();
  private final List<Sharing.Giver> givers = new ArrayList<>();
  private final Set<Point> withoutValues = new LinkedHashSet<>();
  private boolean isCutOff;

  /**
   * @param settings the fields that hold the values
   * @param entries the methods by which such an object is handed an operation, with the calls that
   *     lead on from each
   */
  GivenObjects(
      Tree tree,
      Set<Field> settings,
      Map<Procedure, List<Point>> entries,
      Predicate<Span> isInTree) {
    this.tree = tree;
    this.type = settings.iterator().next().owner();
    this.settings = settings;
    this.entries = entries;
    this.isInTree = isInTree;

    settings.stream().flatMap(tree.fields()::allStores).map(Point::procedure).forEach(closed::add);
    tree.program()
        .constructions(type)
        .match(
            List::stream,
            cutoff ->
                tree.program().outermostConstructors(type).stream()
                    .flatMap(constructor -> callersOf(constructor).stream()))
        .forEach(made -> visit(made, List.of()));
  }

  /** Whether there may be more objects. */
  boolean isCutOff() {
    return isCutOff;
  }

  private List<Point> callersOf(Procedure maker) {
    return tree.program()
        .everyCaller(maker)
        .match(
            all -> all,
            cutoff -> {
              isCutOff = true;
              return List.of();
            });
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
    List<Local> given = steps.stream().flatMap(this::settingsAt).toList();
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
      List<Point> callers = callersOf(maker);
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
    List<Point> calls = Flows.invocationsOf(tree, made);
    List<Point> own = calls.stream().filter(this::isUse).distinct().toList();
    Set<Point> path = new LinkedHashSet<>(points);
    path.addAll(calls);
    own.stream()
        .flatMap(use -> targetsAt(use).stream())
        .forEach(entry -> path.addAll(entries.getOrDefault(entry, List.of())));
    givers.add(
        new Sharing.Giver(
            made,
            given.stream()
                .flatMap(value -> maker.body().definitionsOf(value).stream().limit(1))
                .toList(),
            new CallPath(path, closed, new CallPath.Made(made, type)),
            own,
            Stream.concat(steps.stream(), own.size() == 1 ? own.stream() : Stream.empty())
                .filter(step -> entries.isEmpty() || isUse(step))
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
                    && !isUse(next)
                    && targetsAt(next).stream()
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
                          && !isUse(use)
                          && (!step.equals(made)
                              || setter.callee().targets().stream().anyMatch(closed::contains)))
              .forEach(steps::add);
        }
      }
    }
    return steps.stream().sorted(Comparator.comparingInt(maker.body().points()::indexOf)).toList();
  }

  private boolean isUse(Point call) {
    return targetsAt(call).stream()
        .filter(method -> method.hasBody() && type.isA(method.owner()))
        .anyMatch(
            method ->
                !Collections.disjoint(tree.effects().of(method).procedures(), entries.keySet()));
  }

  /** For a call on such an object. Declared types do not show what a generated builder gives. */
  private List<Procedure> targetsAt(Point point) {
    Instruction.Call call = (Instruction.Call) point.instruction();
    return call.callee().targets().isEmpty() && call.callee().type().isEmpty()
        ? type.dispatch(call.callee(), call.arguments().size())
        : call.callee().targets();
  }

  private Stream<Local> settingsAt(Point step) {
    List<Local> arguments = ((Instruction.Call) step.instruction()).arguments();
    return IntStream.range(0, arguments.size())
        .filter(
            index ->
                targetsAt(step).stream().anyMatch(callee -> isSetting(callee, index, MOST_HOPS)))
        .mapToObj(arguments::get);
  }

  /**
   * Whether a parameter goes into one of the fields, or into a builder that is to make the object.
   */
  private boolean isSetting(Procedure callee, int index, int hops) {
    if (!callee.hasBody()
        || index >= callee.parameters().size()
        || !mayBeSetting(callee.parameters().get(index).type())) {
      return false;
    }
    Set<Local> holders = Flows.holdersOf(callee, callee.body().parameters().get(index), true);
    boolean isBuilder =
        !callee.owner().isA(type)
            && !type.isA(callee.owner())
            && callee.kind() == Procedure.Kind.METHOD
            && !callee.isStatic();
    return holders.stream()
        .flatMap(holder -> callee.body().usesOf(holder).stream())
        .map(Point::instruction)
        .anyMatch(
            use ->
                use instanceof Instruction.StoreField store
                    ? isBuilder || store.field().field().filter(settings::contains).isPresent()
                    : hops > 0
                        && use instanceof Instruction.Call call
                        && IntStream.range(0, call.arguments().size())
                            .filter(at -> holders.contains(call.arguments().get(at)))
                            .anyMatch(
                                at ->
                                    call.callee().targets().stream()
                                        .anyMatch(inner -> isSetting(inner, at, hops - 1))));
  }

  /** The constructor of an anonymous class declares no types. */
  private boolean mayBeSetting(String declared) {
    return declared.isEmpty()
        || Handed.isSetting(declared)
        || settings.stream().anyMatch(field -> field.type().equals(declared));
  }
}
