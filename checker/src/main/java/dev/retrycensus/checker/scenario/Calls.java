package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.KeyedSettings;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Failure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds what a call runs, and enters that if {@link Relevance} says so. */
final class Calls {
  /** The most frames between two rounds. */
  static final int MOST_FRAMES = 100;

  private final Run run;

  /** The objects that are made for other retries of the same class. */
  private final Set<Object> others = new HashSet<>();

  Calls(Run run) {
    this.run = run;
  }

  Value call(Invocation call) {
    run.entries.calling(call);
    run.variables.calling(call);
    Optional<Value> given = run.variables.inPlaceOf(call);
    if (given.isPresent()) {
      return given.get();
    }
    Value receiver = call.receiver();
    boolean mayWork =
        receiver == null
            || !receiver.isKnown()
            || receiver.content() instanceof Instance
            || receiver.content() instanceof Closure;
    if (mayWork && isFirstAttempt(call.frame(), call.call())) {
      call.frame().goal = null;
      run.beginRound();
    }
    if (call.callee().dispatch() == Callee.Dispatch.NEW) {
      return construct(call);
    }
    if (receiver != null && receiver.content() instanceof Closure) {
      return run.functions.onFunction(call, receiver);
    }
    Optional<Value> setting = setting(call);
    if (setting.isPresent()) {
      return setting.get();
    }
    Value self = selfFor(call);
    if (self != null
        && self.content() instanceof Instance object
        && call.callee().dispatch() == Callee.Dispatch.VIRTUAL) {
      List<Procedure> own = object.type().dispatch(call.callee(), call.arity());
      return own.isEmpty() ? run.opaque.outside(call) : run(Overloads.best(own, call), self, call);
    }
    boolean isOfOutside =
        receiver != null
            && receiver.isKnown()
            && !(receiver.content() instanceof Failure || receiver.content() instanceof Symbol);
    if (isOfOutside || call.callee().targets().isEmpty()) {
      Value result = run.opaque.outside(call);
      if (run.machine.round() != null && !result.isKnown() && Vocabulary.takesItem(call.call())) {
        result = result.obscured();
        run.trace.taken.add(result.content());
      }
      return result;
    }
    if (call.callee().targets().size() > 1 && run.relevance.isNeeded(call)) {
      call.arguments().forEach(run::need);
    }
    return self == null || call.callee().dispatch() == Callee.Dispatch.EXACT
        ? run(Overloads.best(call.callee().targets(), call), self, call)
        : run.dispatch.onUnknown(call, self);
  }

  /** The frame that a call on the way to the retry makes; empty if it runs other code. */
  Optional<Frame> frameFor(Procedure procedure, Invocation call) {
    Value self =
        call.callee().dispatch() == Callee.Dispatch.NEW
            ? allocate(call)
            : procedure.isStatic() ? null : selfFor(call);
    if (self != null
        && call.callee().dispatch() == Callee.Dispatch.VIRTUAL
        && self.isKnown()
        && !(self.content() instanceof Symbol)
        && !(self.content() instanceof Instance object
            && object.type().dispatch(call.callee(), call.arity()).contains(procedure))) {
      return Optional.empty();
    }
    if (self != null && others.contains(self.content())) {
      return Optional.empty();
    }
    List<Procedure> overloads = call.callee().targets();
    if (overloads.contains(procedure) && !Overloads.best(overloads, call).equals(procedure)) {
      return Optional.empty();
    }
    Frame frame = frameOf(procedure, self, call.frame());
    run.machine.bind(frame, call.arguments());
    return Optional.of(frame);
  }

  /** A call before the loop of what the loop calls again is the first attempt. */
  boolean isFirstAttempt(Frame frame, Instruction instruction) {
    Loop loop = run.subject.repetition().loop();
    return loop != null
        && run.trace.rounds.isEmpty()
        && frame.equals(run.root)
        && instruction instanceof Instruction.Call call
        && run.relevance.isRepeatedIn(loop, frame.procedure, call);
  }

  private Optional<Value> setting(Invocation call) {
    KeyedSettings settings = run.standIns.settings();
    Optional<Value> key = settings.keyOfOption(call);
    if (key.isPresent()) {
      return key;
    }
    Optional<Supplier<Value>> declared = settings.byDeclaration(call);
    if (declared.isPresent()) {
      return Optional.of(
          run.relevance.isNeeded(call)
              ? declared.get().get()
              : Value.unknown(new Gap.Unfollowed(new Dependency.Result(call.call()))));
    }
    return isGivenKey(call) ? settings.declared(call) : Optional.empty();
  }

  /** Whether the call may only look a setting up: its own code scales nothing. */
  private boolean isGivenKey(Invocation call) {
    if (call.arity() != 1
        || !run.relevance.isNeeded(call)
        || call.callee().targets().isEmpty()
        || !TypeNames.isAmount(call.callee().resultType())) {
      return false;
    }
    if (OpaqueCalls.isConstant(call.argument(0))) {
      run.need(call.argument(0));
    }
    return call.callee().targets().stream()
        .flatMap(one -> one.body().points().stream())
        .noneMatch(
            point ->
                point.instruction() instanceof Instruction.Assign assign
                    && assign.value() instanceof Expression.Binary binary
                    && !binary.operator().equates()
                    && !binary.operator().orders());
  }

  private @Nullable Value selfFor(Invocation call) {
    Callee callee = call.callee();
    if (callee.dispatch() == Callee.Dispatch.EXACT) {
      return call.frame().self;
    }
    if (call.receiver() != null) {
      return Machine.contentOf(call.receiver());
    }
    if (callee.targets().isEmpty()) {
      return callee.owner().isEmpty() ? call.frame().self : null;
    }
    Procedure declared = callee.targets().get(0);
    return declared.isStatic() ? null : run.heap.selfOf(call.frame(), declared.owner());
  }

  private Value construct(Invocation call) {
    if (call.callee().type().filter(Type::hasSource).isEmpty()) {
      return run.opaque.outside(call);
    }
    Value object = allocate(call);
    if (run.relevance.needsConstructor(call, (Instance) object.content())
        && !call.callee().targets().isEmpty()) {
      enter(
          frameOf(Overloads.best(call.callee().targets(), call), object, call.frame()),
          call.arguments(),
          call);
    }
    Round round = run.machine.round();
    if (round != null) {
      call.arguments().forEach(round::sawDelay);
      run.trace.handsSiteOut |= call.anyArgument(one -> one.has(Trait.SITE));
    }
    return object;
  }

  private Value allocate(Invocation call) {
    Value object =
        run.heap.allocate(
            call.callee().type().orElseThrow(),
            call.frame().self,
            call.frame().capture(call.call().captures()));
    // The code of a generated builder has no place on a path.
    if (!call.frame().procedure.owner().equals(call.callee().type().orElseThrow())
        && run.subject.assumptions().path().isOthers(call.call())) {
      others.add(object.content());
    }
    return object;
  }

  Value run(Procedure procedure, @Nullable Value self, Invocation call) {
    if (!procedure.hasBody()) {
      return run.opaque.outside(call);
    }
    return run.relevance.enters(procedure, call)
        ? enter(
            frameOf(procedure, procedure.isStatic() ? null : self, call.frame()),
            call.arguments(),
            call)
        : run.skipped.skip(List.of(procedure), call);
  }

  Value enter(Frame frame, List<Value> arguments, Invocation call) {
    Frame root = run.root;
    if (frame.depth - (root == null ? 0 : root.depth) > MOST_FRAMES) {
      return run.skipped.unfollowed(
          call, Cutoff.at(call.span(), "calls nest more than " + MOST_FRAMES + " deep"));
    }
    run.heap.entering(call.call());
    if (run.machine.round() != null) {
      run.trace.called(call.call(), frame.procedure);
    }
    int count = frame.procedure.parameters().size();
    List<Value> given = new ArrayList<>(arguments);
    // What outside code passes to a callback is what the operation gave.
    while (given.size() < count && !frame.procedure.isVarArgs()) {
      given.add(Value.fresh(Set.of(Gap.Plain.FAILURE)));
    }
    run.machine.bind(frame, given);
    return run.enter(frame);
  }

  static Frame frameOf(Procedure procedure, @Nullable Value self, Frame caller) {
    return new Frame(
        procedure,
        self,
        self != null && self.content() instanceof Instance object ? object.captured() : null,
        caller);
  }
}
