package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.BoundTypes;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** For an object that a run has not seen made, runs one of the constructions that the tree has. */
final class Constructions {
  /** The most constructions of one class that are each a case. */
  static final int MOST_CONSTRUCTIONS = 48;

  private static final int MOST_NESTED_CONSTRUCTIONS = 12;
  private final Run run;
  private final Map<Type, Value> anyOf = new LinkedHashMap<>();

  /** The objects that constructions stand in for while those are being run. */
  private final Deque<Value> wanted = new ArrayDeque<>();

  /** The objects from which those that are being made take their settings. */
  private final Map<Type, Value> originals = new HashMap<>();

  private int making;

  private boolean isMakingTask;

  Constructions(Run run) {
    this.run = run;
  }

  /** Whether the run is at the construction of an object, or the initializers of a class. */
  boolean isMaking() {
    return making > 0;
  }

  /**
   * Where several constructions would do, following the very object is better, if it can be done.
   */
  void isAmbiguous() {
    for (Value object : wanted) {
      if (run.needObject(object)) {
        throw new Trace.Stop(Trace.End.CUT);
      }
    }
  }

  /** Whether a later run may know more of the object. */
  boolean mayFollow(Value object) {
    for (Gap gap : object.gaps()) {
      if (gap instanceof Gap.Unfollowed open
          && !(open.dependency() instanceof Dependency.Callers)
          && !run.subject.slice().has(open.dependency())) {
        return true;
      }
    }
    return false;
  }

  boolean hasMade(Type type) {
    return madeFor(type).isPresent();
  }

  boolean hasAnyOf(Type type) {
    Policy policy = run.subject.policy();
    return madeFor(type).isPresent()
        || path().making(type).isPresent()
        || (policy != null && policy.standsIn() && policy.type().isA(type));
  }

  /**
   * The object that stands for all of its class which the run has not seen made.
   *
   * @param object the one that it is wanted for
   */
  Value anyOf(Type type, Value object) {
    Policy policy = run.subject.policy();
    boolean isOfItsClass = policy != null && (policy.type().isA(type) || type.isA(policy.type()));
    Optional<Point> given =
        policy != null && isOfItsClass && policy.standsIn()
            ? Optional.of(policy.made())
            : path().making(type);
    if (isOfItsClass && run.subject.isInSight() && run.needObject(object)) {
      // The code on the way to the retry may set the policy up, or bring another.
      return object;
    }
    Optional<Value> known = madeFor(type).or(() -> Optional.ofNullable(anyOf.get(type)));
    if (known.equals(Optional.of(Value.NONE)) && !originals.containsKey(type)) {
      // One object of the class makes another, perhaps with its own settings.
      originals.put(type, Value.NONE);
      originals.put(type, made(() -> construct(type, true), true));
    }
    if (known.isPresent()) {
      return known.get().isKnown() ? known.get() : originals.getOrDefault(type, known.get());
    }
    anyOf.put(type, Value.NONE);
    wanted.push(given.isPresent() ? Value.NONE : object);
    boolean wasMakingTask = isMakingTask;
    isMakingTask |= isTask(type);
    try {
      Value made =
          made(
              () -> given.map(run.entries::objectAt).orElseGet(() -> construct(type, false)),
              (given.isEmpty() || policy == null) && !isTask(type));
      if (!made.isKnown()) {
        run.need(made);
      }
      anyOf.put(type, made);
      return made;
    } finally {
      isMakingTask = wasMakingTask;
      wanted.pop();
    }
  }

  /** Runs code whose objects other code may have used since, unless they are the run's own. */
  <T> T made(Supplier<T> work, boolean areShared) {
    int before = run.heap.objects().size();
    making++;
    try {
      return run.aside(work);
    } finally {
      making--;
      run.heap.objects().stream().skip(before).forEach(object -> object.isShared |= areShared);
    }
  }

  /**
   * The code that starts the retry's task may set static fields, so it runs before they are read.
   */
  void makeTask() {
    Frame root = run.root;
    if (making == 0
        && root != null
        && root.self != null
        && !root.self.isKnown()
        && isTask(root.procedure.owner())
        && run.subject.slice().reach() == Slice.Reach.FAR) {
      anyOf(root.procedure.owner(), root.self);
    }
  }

  /** A task is made as its retry begins, so no other code comes between the two. */
  private boolean isTask(Type type) {
    Repetition repetition = run.subject.repetition();
    return repetition.kind() == Repetition.Kind.REENTRY
        && type.equals(repetition.root().owner())
        && Cycles.isCallback(repetition.root());
  }

  private CallPath path() {
    return run.subject.assumptions().path();
  }

  private Optional<Value> madeFor(Type type) {
    for (Value one : anyOf.values()) {
      if (one.content() instanceof Instance object && object.type().isA(type)) {
        return Optional.of(one);
      }
    }
    return Optional.empty();
  }

  /** {@code isOriginal} leaves out the constructions that an object of the same class makes. */
  private Value construct(Type type, boolean isOriginal) {
    Program program = run.subject.tree().program();
    if (making > MOST_NESTED_CONSTRUCTIONS) {
      return stopped(
          Cutoff.at(
              run.subject.site().code(),
              "its settings lie more than " + MOST_NESTED_CONSTRUCTIONS + " objects away"));
    }
    return program
        .constructions(type)
        .match(
            all -> {
              List<Point> own =
                  path().among(TestHelpers.leftOutOf(all, run.subject)).stream()
                      .filter(
                          made ->
                              !run.entries.comesBack(made) && !copiesItself(made, type, isOriginal))
                      .toList();
              List<BoundTypes.Place> places = run.injection.placesOf(type, own);
              if (own.isEmpty() && places.isEmpty()) {
                return run.injection.make(type, null);
              }
              if (own.size() > MOST_CONSTRUCTIONS) {
                isAmbiguous();
                return stopped(
                    Cutoff.at(
                        own.get(0).span(),
                        type.name() + " is made in more than " + MOST_CONSTRUCTIONS + " places"));
              }
              List<Procedure> unmade = unmadeBelow(type, all);
              return run.entries
                  .pick(List.of(type, isOriginal), makers(places, own, unmade), Maker::name)
                  .match(one -> one.get(0).work().get(), Constructions::stopped);
            },
            cutoff -> {
              isAmbiguous();
              return stopped(cutoff);
            });
  }

  /**
   * The constructors of the subclasses that nothing in the tree makes, and that change what their
   * class does.
   */
  private List<Procedure> unmadeBelow(Type type, List<Point> constructions) {
    Set<Type> made =
        constructions.stream()
            .flatMap(point -> Instruction.callIn(point.instruction()).stream())
            .flatMap(call -> call.callee().type().stream())
            .collect(Collectors.toSet());
    return !path().equals(CallPath.ANY)
        ? List.of()
        : run.subject.tree().program().outermostConstructors(type).stream()
            .filter(
                constructor ->
                    !constructor.owner().equals(type)
                        && !made.contains(constructor.owner())
                        && constructor.creation().isEmpty())
            .filter(
                constructor ->
                    constructor.owner().methods(any -> true).stream()
                        .anyMatch(
                            own ->
                                own.owner().equals(constructor.owner())
                                    && !type.methods(own.name()::equals).isEmpty()))
            .toList();
  }

  private record Maker(String name, Supplier<Value> work) {}

  private List<Maker> makers(
      List<BoundTypes.Place> places, List<Point> constructions, List<Procedure> unmade) {
    List<Maker> all = new ArrayList<>();
    boolean isOnPath = constructions.stream().anyMatch(path().points()::contains);
    for (BoundTypes.Place place : places) {
      if (!isOnPath || constructions.stream().anyMatch(made -> run.injection.isOf(place, made))) {
        all.add(new Maker(place.name(), () -> run.injection.objectAt(place, constructions)));
      }
    }
    for (Point made : constructions) {
      if (places.stream().noneMatch(place -> run.injection.isOf(place, made))) {
        all.add(
            new Maker(
                "from " + made.span().symbol(),
                () -> run.injection.adopted(run.entries.objectAt(made))));
      }
    }
    for (Procedure constructor : unmade) {
      if (places.stream().noneMatch(place -> place.type().equals(constructor.owner()))) {
        all.add(
            new Maker(
                "as " + constructor.owner().name(),
                () -> run.injection.construct(constructor, null)));
      }
    }
    return all;
  }

  /** An object's copy of itself starts with no values of its own, unless it is given some. */
  private boolean copiesItself(Point made, Type type, boolean evenIfGiven) {
    Procedure maker = made.procedure();
    if (maker.kind() != Procedure.Kind.METHOD || maker.isStatic() || !maker.owner().isA(type)) {
      return false;
    }
    if (!maker.parameters().isEmpty()) {
      isAmbiguous();
    }
    return evenIfGiven || maker.parameters().isEmpty();
  }

  private static Value stopped(Cutoff cutoff) {
    return Value.unknown(new Gap.Stopped(cutoff));
  }

  /** Whether the code that is running is the retry's own, or makes the task that it runs as. */
  boolean isOwnCode() {
    return making == 0 || (making == 1 && isMakingTask);
  }

  /** Runs code that stands in for what was done to this object. */
  void wanting(Value object, Runnable work) {
    wanted.push(object);
    try {
      work.run();
    } finally {
      wanted.pop();
    }
  }

  /** Runs code that is the same whichever object is wanted. */
  void wantingNone(Runnable work) {
    Deque<Value> outer = new ArrayDeque<>(wanted);
    wanted.clear();
    try {
      work.run();
    } finally {
      wanted.addAll(outer);
    }
  }
}
