package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Goes outwards from shared retry code, for as long as its callers only pass their own values on.
 */
final class Givers {
  /** A call so many helpers out counts as the one that gives the values. */
  static final int MOST_HOPS = 8;

  private final Tree tree;
  private final Handed handed;
  private final boolean isPolicy;
  private final Predicate<Span> isInTree;
  private final Map<Point, Sharing.Giver> givers = new LinkedHashMap<>();

  /** The calls that give an operation to the code's own object, or to static code, and no value. */
  private final Set<Point> plainUses = new LinkedHashSet<>();

  /** The same, on another object. */
  private final Set<Point> objectUses = new LinkedHashSet<>();

  private final Set<Field> settings = new LinkedHashSet<>();

  /**
   * The methods by which an object is handed an operation, with the calls that lead on from each.
   */
  private final Map<Procedure, List<Point>> entries = new LinkedHashMap<>();

  private boolean isCutOff;
  private boolean hasPlainObjects;

  /** What a method is asked for by the code that it leads to. */
  private record Step(
      Procedure method, Set<Integer> operation, Set<Integer> values, List<Point> inward) {}

  /** {@code isPolicy} if the code makes a library's policy, which needs no operation in sight. */
  Givers(Tree tree, Handed handed, boolean isPolicy, Predicate<Span> isInTree) {
    this.tree = tree;
    this.handed = handed;
    this.isPolicy = isPolicy;
    this.isInTree = isInTree;
    settings.addAll(handed.values().fields());
  }

  Sharing search() {
    Procedure host = handed.values().host();
    boolean holdsOperation = !handed.operation().fields().isEmpty();
    if (isPolicy
        && (!handed.values().isGiven()
            || (handed.operation().parameters().isEmpty() && !makesPolicy(host)))) {
      return Sharing.NONE;
    }
    if (!holdsOperation || !handed.values().parameters().isEmpty()) {
      follow(
          new Step(host, handed.operation().parameters(), handed.values().parameters(), List.of()));
    }
    Set<Point> own = new LinkedHashSet<>();
    if (!settings.isEmpty()
        && (!objectUses.isEmpty() || (plainUses.isEmpty() && givers.isEmpty()))) {
      GivenObjects objects = new GivenObjects(tree, settings, entries, isInTree);
      // Its objects have the values, whoever calls them.
      isCutOff = objects.isCutOff() || (isCutOff && !handed.values().parameters().isEmpty());
      objects.givers().forEach(giver -> givers.putIfAbsent(giver.call(), giver));
      own.addAll(objects.withoutValues());
      hasPlainObjects = !own.isEmpty();
      objectUses.removeIf(
          use -> objects.givers().stream().anyMatch(giver -> giver.uses().contains(use)));
    }
    plainUses.addAll(objectUses);
    List<Point> uses = plainUses.stream().filter(use -> isInTree.test(use.span())).toList();
    own.addAll(uses);
    CallPath path =
        givers.isEmpty() || isCutOff
            ? CallPath.ANY
            : own.isEmpty()
                ? null
                : new CallPath(
                    own,
                    Set.of(),
                    settings.stream()
                        .findFirst()
                        .filter(any -> hasPlainObjects)
                        .map(field -> new CallPath.Made(null, field.owner()))
                        .orElse(null));
    return new Sharing(List.copyOf(givers.values()), path, uses, isCutOff);
  }

  /** Returns whether the method has callers. */
  private boolean follow(Step step) {
    entries.putIfAbsent(step.method(), step.inward());
    List<Point> callers =
        callersOf(
            step.method(), step.inward(), step.method().isStatic() || !step.values().isEmpty());
    callers.forEach(caller -> visit(caller, step));
    return !callers.isEmpty();
  }

  private void visit(Point caller, Step step) {
    Instruction.Call call = (Instruction.Call) caller.instruction();
    List<Point> inward = Stream.concat(Stream.of(caller), step.inward().stream()).toList();
    List<Local> given =
        argumentsAt(call, step.method(), step.values()).stream()
            .filter(value -> !startsCount(caller, value))
            .toList();
    Origins values = Origins.of(caller.procedure(), given, any -> true);
    Origins operation = operationAt(caller, step);
    boolean isOnSelf = call.receiver() == null || isSelf(caller, call.receiver());
    boolean passesValues = !values.parameters().isEmpty() || (given.isEmpty() && isOnSelf);
    boolean isHelper =
        !operation.parameters().isEmpty() || (isPolicy && makesPolicy(values.host()));
    if ((isHelper && passesValues) || !isInTree.test(caller.span())) {
      Step outer = new Step(values.host(), operation.parameters(), values.parameters(), inward);
      if (inward.size() < MOST_HOPS
          && (isInTree.test(caller.span()) || !given.isEmpty() || isOnSelf)
          && follow(outer)) {
        return;
      }
      // An overload that nothing calls gives no values, and has no operation.
      if (inward.size() < MOST_HOPS || !isInTree.test(caller.span())) {
        return;
      }
    }
    if (!given.isEmpty() || isFromDependency(step)) {
      Set<Point> points = new LinkedHashSet<>(inward);
      points.addAll(madeFor(values));
      Stream.ofNullable(call.receiver())
          .forEach(object -> points.addAll(madeFor(Origins.ofSame(caller.procedure(), object))));
      givers.putIfAbsent(
          caller,
          new Sharing.Giver(
              caller,
              given.stream()
                  .flatMap(
                      value -> caller.procedure().body().definitionsOf(value).stream().limit(1))
                  .toList(),
              new CallPath(points, Set.of(), null),
              usesThrough(operation, inward),
              Sharing.operationAt(caller, tree).orElse(null)));
    } else if (isOnSelf || settings.isEmpty()) {
      plainUses.addAll(
          operation.parameters().isEmpty() ? List.of(caller) : usesThrough(operation, inward));
    } else {
      objectUses.add(caller);
    }
  }

  /** A dependency's own defaults have no site, so the call that takes them is one. */
  private boolean isFromDependency(Step step) {
    return !isInTree.test(step.method().span()) && (settings.isEmpty() || step.method().isStatic());
  }

  /**
   * Where the method that makes the call has the operation from, also within a lambda that wraps
   * it.
   */
  private Origins operationAt(Point caller, Step step) {
    Origins work = Handed.workOf(Origins.none(caller.procedure()).host(), tree);
    if (!step.operation().isEmpty()) {
      Instruction.Call call = (Instruction.Call) caller.instruction();
      work.parameters()
          .retainAll(
              Origins.of(
                      caller.procedure(),
                      argumentsAt(call, step.method(), step.operation()),
                      any -> true)
                  .parameters());
    }
    return work;
  }

  /** The calls that hand their operation to a method which has the values. */
  private List<Point> usesThrough(Origins operation, List<Point> inward) {
    List<Point> uses = new ArrayList<>();
    for (Point caller :
        operation.parameters().isEmpty()
            ? List.<Point>of()
            : callersOf(operation.host(), inward, operation.host().isStatic())) {
      Origins outer =
          operationAt(caller, new Step(operation.host(), operation.parameters(), Set.of(), inward));
      uses.addAll(
          outer.parameters().isEmpty() || inward.size() >= MOST_HOPS
              ? List.of(caller)
              : usesThrough(outer, Stream.concat(Stream.of(caller), inward.stream()).toList()));
    }
    return uses.stream().distinct().toList();
  }

  /** The calls that make some values, also where a field holds them. */
  private List<Point> madeFor(Origins values) {
    return Stream.concat(
            values.calls().stream(),
            values.fields().stream()
                .filter(field -> !TypeNames.holdsSetting(field.type()))
                .flatMap(field -> tree.fields().allStores(field))
                .flatMap(
                    store ->
                        Origins.of(store.procedure(), store.instruction().operands(), any -> true)
                            .calls()
                            .stream()))
        .toList();
  }

  /** A method of an object may have a name such as {@code run}, which half of the tree mentions. */
  private List<Point> callersOf(Procedure method, List<Point> inward, boolean isWorthIt) {
    List<Point> all =
        (isWorthIt ? tree.program().everyCaller(method) : tree.program().callers(method))
            .match(
                found -> found,
                cutoff -> {
                  isCutOff = true;
                  return List.of();
                });
    return all.stream()
        .filter(
            caller ->
                caller.instruction() instanceof Instruction.Call call
                    && !handed.cycle().contains(caller)
                    && !inward.contains(caller)
                    && !Origins.none(caller.procedure()).host().equals(method)
                    && (!Flows.isByNameAlone(caller)
                        || (Vocabulary.speaksOfRetry(
                                call.callee().name() + " " + call.callee().receiverName())
                            && Sharing.operationAt(caller, tree).isPresent())))
        .toList();
  }

  /** The 0 or 1 with which a recursion starts to count. */
  private boolean startsCount(Point caller, Local value) {
    List<Point> definitions = caller.procedure().body().definitionsOf(value);
    return !handed.cycle().isEmpty()
        && ((Instruction.Call) caller.instruction())
            .callee()
            .targets()
            .contains(handed.values().host())
        && definitions.size() == 1
        && definitions.get(0).instruction() instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Const start
        && (start.value().equals(0) || start.value().equals(1));
  }

  private static boolean makesPolicy(Procedure method) {
    return method.kind() == Procedure.Kind.METHOD && Vocabulary.speaksOfRetry(method.resultType());
  }

  private static boolean isSelf(Point caller, Local receiver) {
    return caller.procedure().body().definitionsOf(receiver).stream()
        .anyMatch(
            one ->
                one.instruction() instanceof Instruction.Assign assign
                    && assign.value() instanceof Expression.This);
  }

  private static List<Local> argumentsAt(
      Instruction.Call call, Procedure callee, Set<Integer> positions) {
    int last = callee.parameters().size() - 1;
    return IntStream.range(0, call.arguments().size())
        .filter(index -> positions.contains(Math.min(index, last)))
        .mapToObj(call.arguments()::get)
        .toList();
  }
}
