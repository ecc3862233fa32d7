package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gets a run to a procedure. Where the slice needs what its callers pass, the run starts in one of
 * them, and goes forwards from there.
 */
final class Entries {
  /** How many callers out a value is followed. */
  static final int MOST_HOPS = 12;

  /** The most calls of one procedure that are each a case. */
  static final int MOST_CALLERS = 100;

  /** An object is followed less far, since all constructions of its class can stand for it. */
  private static final int MOST_HOPS_FOR_AN_OBJECT = 5;

  private static final int MOST_CALLERS_FOR_AN_OBJECT = 12;

  private final Run run;
  private final Deque<Procedure> chain = new ArrayDeque<>();
  private final Map<Frame, Consumer<Invocation>> atCall = new HashMap<>();
  private final Map<Frame, Consumer<Value>> atValue = new HashMap<>();

  /** The code has done what it was run for. */
  private static final class Arrived extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Frame frame;

    Arrived(Frame frame) {
      super(null, null, false, false);
      this.frame = frame;
    }
  }

  Entries(Run run) {
    this.run = run;
  }

  /** Hands {@code work} a frame of the procedure, with its parameters bound. */
  void open(Procedure procedure, Consumer<Frame> work) {
    chain.push(procedure);
    try {
      Optional<Point> creation =
          procedure.kind() == Procedure.Kind.LAMBDA ? procedure.creation() : Optional.empty();
      if (creation.isPresent()) {
        valueAt(creation.get(), made -> work.accept(frameOf(procedure, made)));
        return;
      }
      callersOf(procedure)
          .match(
              callers ->
                  callers.isEmpty()
                      ? Search.of(callers)
                      : pick(procedure, callers, caller -> "from " + caller.span().symbol()),
              cutoff -> new Search.Stopped<Point>(cutoff))
          .<Runnable>match(
              picked ->
                  picked.isEmpty()
                      ? () -> unopened(procedure, null, work)
                      : () -> through(picked.get(0), procedure, work),
              cutoff -> () -> unopened(procedure, cutoff, work))
          .run();
    } finally {
      chain.pop();
    }
  }

  /** Runs the code up to and including an instruction, and hands its value to {@code work}. */
  void valueAt(Point point, Consumer<Value> work) {
    steer(
        point,
        frame ->
            atValue.put(
                frame,
                value -> {
                  work.accept(value);
                  throw new Arrived(frame);
                }));
  }

  /** As {@link #valueAt}, for several definitions of one block. */
  void valuesAt(List<Point> points, BiConsumer<Point, Value> work) {
    Point last = Collections.max(points, Comparator.comparingInt(Point::index));
    steer(
        last,
        frame ->
            atValue.put(
                frame,
                value -> {
                  points.forEach(
                      point ->
                          work.accept(
                              point,
                              point.equals(last)
                                  ? value
                                  : frame.get(
                                      ((Instruction.Definition) point.instruction()).target())));
                  throw new Arrived(frame);
                }));
  }

  /** As {@link #valueAt}, but the procedure then goes on, and so may set the object up. */
  Value objectAt(Point point) {
    Cell made = new Cell(Value.NONE);
    Deque<Procedure> outer = new ArrayDeque<>(chain);
    chain.clear();
    try {
      open(
          point.procedure(),
          frame -> {
            frame.goal = point;
            atValue.put(frame, value -> made.value = value);
            try {
              run.enter(frame);
            } catch (Thrown | Setup.RetryBegins over) {
              // The object is as its maker left it.
            }
          });
    } finally {
      chain.addAll(outer);
    }
    if (made.value.equals(Value.NONE)) {
      throw new Trace.Stop(Trace.End.DEAD_END);
    }
    return made.value;
  }

  /** Called before each call; it does not return if that is the next step to the retry. */
  void calling(Invocation invocation) {
    Frame frame = invocation.frame();
    Consumer<Invocation> step =
        frame.goal != null && frame.goal.is(invocation.call()) ? atCall.remove(frame) : null;
    if (step != null) {
      step.accept(invocation);
    }
  }

  /** Called after each instruction of a frame that has a goal. */
  void passed(Frame frame, Instruction instruction, Value value) {
    if (frame.goal != null && frame.goal.is(instruction) && atValue.containsKey(frame)) {
      frame.goal = null;
      Objects.requireNonNull(atValue.remove(frame)).accept(value);
    }
  }

  /** A run that started further out might see what another object, or a static field, is given. */
  Value furtherOut() {
    Procedure start = run.trace.start;
    return start == null
        ? Value.NONE
        : Value.unknown(new Gap.Unfollowed(new Dependency.Callers(start, true)));
  }

  /** One of the options, unless the case refuses to take any. */
  <T> Search<T> pick(Object key, List<T> options, Function<T, String> name) {
    if (options.size() > 1) {
      run.constructions.isAmbiguous();
    }
    return run.plan.picks().among(key, options, name, run.trace.picks);
  }

  /** Whether the code starts another attempt, and so brings no values of its own. */
  boolean comesBack(Point use) {
    Repetition repetition = run.subject.repetition();
    return repetition.kind() == Repetition.Kind.REENTRY && repetition.marks().contains(use);
  }

  /** None unless the slice needs them. */
  private Search<Point> callersOf(Procedure procedure) {
    Slice slice = run.subject.slice();
    boolean needsValue = slice.has(new Dependency.Callers(procedure, false));
    if (!needsValue && !slice.has(new Dependency.Callers(procedure, true))) {
      return Search.of(List.of());
    }
    Search<Point> all =
        run.subject
            .assumptions()
            .path()
            .callersOf(procedure, run.subject.tree().program())
            .match(
                found ->
                    Search.of(
                        ofPolicy(
                            TestHelpers.leftOutOf(found, run.subject).stream()
                                .filter(use -> !chain.contains(use.procedure()) && !comesBack(use))
                                .toList(),
                            procedure)),
                Search.Stopped::new);
    int count = all.match(List::size, cutoff -> Integer.MAX_VALUE);
    if (!needsValue) {
      boolean isNear =
          count <= MOST_CALLERS_FOR_AN_OBJECT && chain.size() <= MOST_HOPS_FOR_AN_OBJECT;
      return isNear && (count < 2 || run.plan.picks().refusal().isEmpty())
          ? all
          : Search.of(List.of());
    }
    if (count > 0 && chain.size() > MOST_HOPS) {
      return Search.stopped(
          procedure.span(), "the value comes through more than " + MOST_HOPS + " callers");
    }
    return count > MOST_CALLERS && all instanceof Search.Complete
        ? Search.stopped(
            procedure.span(), procedure.name() + " has more than " + MOST_CALLERS + " callers")
        : all;
  }

  /** Where the policy was not followed to any of the calls, the runs tell whether it gets there. */
  private List<Point> ofPolicy(List<Point> uses, Procedure callee) {
    List<Point> own = uses.stream().filter(use -> isOfPolicy(use, callee)).toList();
    return own.isEmpty() && uses.size() <= MOST_CALLERS_FOR_AN_OBJECT ? uses : own;
  }

  private boolean isOfPolicy(Point use, Procedure callee) {
    Policy policy = run.subject.policy();
    return policy == null
        || run.constructions.isMaking()
        || !policy.type().isA(callee.owner())
        || use.span().path().equals(callee.span().path())
        || policy.isUse().test(use.span());
  }

  private void through(Point caller, Procedure procedure, Consumer<Frame> work) {
    if (!(caller.instruction() instanceof Instruction.Call)) {
      valueAt(caller, reference -> work.accept(frameOf(procedure, reference)));
      return;
    }
    steer(
        caller,
        frame ->
            atCall.put(
                frame,
                invocation -> {
                  Frame callee =
                      run.calls
                          .frameFor(procedure, invocation)
                          .orElseThrow(() -> new Trace.Stop(Trace.End.DEAD_END));
                  try {
                    work.accept(callee);
                  } catch (Thrown gaveUp) {
                    run.trace.escaped = gaveUp;
                    if (run.trace.rounds.isEmpty()) {
                      throw new Trace.Stop(Trace.End.DEAD_END);
                    }
                  }
                  throw new Arrived(frame);
                }));
  }

  private void steer(Point goal, Consumer<Frame> prepare) {
    open(
        goal.procedure(),
        frame -> {
          frame.goal = goal;
          prepare.accept(frame);
          try {
            run.enter(frame);
          } catch (Arrived arrived) {
            if (arrived.frame.equals(frame)) {
              return;
            }
            throw arrived;
          }
          throw new Trace.Stop(Trace.End.DEAD_END);
        });
  }

  /** Nothing is known of what a function is called with. */
  private Frame frameOf(Procedure procedure, Value function) {
    Frame frame =
        function.content() instanceof Closure.Lambda lambda
            ? new Frame(procedure, lambda.self, lambda.captured, null)
            : new Frame(
                procedure,
                function.content() instanceof Closure.Reference bound && bound.receiver != null
                    ? bound.receiver
                    : Value.NONE,
                null,
                null);
    run.machine.bind(
        frame,
        procedure.parameters().stream()
            .map(one -> Value.unknown(new Gap.Setting(one.name(), false)))
            .toList());
    return frame;
  }

  /** For a procedure that the run starts in. {@code cutoff} says why not in a caller. */
  private void unopened(Procedure procedure, @Nullable Cutoff cutoff, Consumer<Frame> work) {
    if (run.constructions.isOwnCode()) {
      run.trace.start = procedure;
    }
    Value self = null;
    if (procedure.kind() == Procedure.Kind.CONSTRUCTOR) {
      self = run.heap.allocate(procedure.owner(), Value.NONE, Map.of());
    } else if (procedure.creation().isPresent()) {
      self = run.constructions.anyOf(procedure.owner(), Value.NONE);
    } else if (!procedure.isStatic()) {
      self = Value.unknown(new Gap.Unfollowed(new Dependency.Callers(procedure, true)));
    }
    Frame frame =
        new Frame(
            procedure,
            self,
            self != null && self.content() instanceof Instance object ? object.captured() : null,
            null);
    run.machine.bind(
        frame,
        procedure.parameters().stream().map(one -> parameter(procedure, one, cutoff)).toList());
    work.accept(frame);
  }

  /** What a parameter is that no call in the run has passed. */
  Value parameter(Procedure procedure, Declaration.Parameter parameter, @Nullable Cutoff cutoff) {
    Dependency callers = new Dependency.Callers(procedure, false);
    boolean isConstructor = procedure.kind() == Procedure.Kind.CONSTRUCTOR;
    if (TypeNames.isException(parameter.type()) && !run.constructions.isMaking()) {
      return Value.lacking(Gap.Plain.FAILURE, parameter, List.of());
    }
    if (!run.subject.slice().has(callers)) {
      // Another parameter of the procedure has a gap of the same kind, but another value.
      return Value.lacking(new Gap.Unfollowed(callers), parameter, List.of());
    }
    Optional<Value> injected =
        isConstructor
            ? run.standIns.settings().binding().anywhere(procedure, parameter)
            : run.standIns.settings().injection().injected(procedure, parameter);
    if (injected.isPresent()) {
      return injected.get();
    }
    if (Vocabulary.namesPresent(parameter.name(), parameter.type())) {
      return run.machine.clock.now(Vocabulary.unitOf(parameter.name()));
    }
    boolean isUnused =
        cutoff == null
            && !procedure.name().equals("main")
            && procedure.annotations().stream().allMatch(Vocabulary::onlyDocuments)
            && !(isConstructor
                && !procedure.owner().annotations().stream().allMatch(Vocabulary::onlyDocuments));
    Value unknown = Value.unknown(new Gap.Setting(parameter.name(), isUnused));
    return cutoff == null
        ? unknown
        : Value.lacking(new Gap.Stopped(cutoff), parameter, List.of(unknown));
  }
}
