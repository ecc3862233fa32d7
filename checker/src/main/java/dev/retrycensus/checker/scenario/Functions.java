package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs functions that are values: lambdas, method references and objects that serve as one. */
final class Functions {
  private final Run run;

  Functions(Run run) {
    this.run = run;
  }

  Value apply(Value function, List<Value> arguments, Invocation by) {
    Object content = function.content();
    boolean isTask = run.failures.isGuarding() && !function.equals(by.receiver());
    if (content instanceof Closure.Lambda lambda) {
      Frame frame = new Frame(lambda.procedure, lambda.self, lambda.captured, by.frame());
      frame.isTask = isTask;
      return run.calls.enter(frame, arguments, by);
    }
    if (content instanceof Closure.Native own) {
      return own.code.apply(arguments);
    }
    if (content instanceof Closure.Reference reference) {
      Frame maker = reference.maker;
      Frame frame = new Frame(maker.procedure, maker.self, maker.captured, by.frame());
      frame.isTask = isTask;
      Value result = referenced(reference, frame, arguments);
      List.copyOf(run.trace.callees.getOrDefault(reference.call.target(), Set.of()))
          .forEach(callee -> run.trace.called(by.call(), callee));
      return result;
    }
    Optional<Procedure> callback =
        content instanceof Instance object ? callbackOf(object) : Optional.empty();
    if (callback.isPresent()) {
      Frame frame = Calls.frameOf(callback.get(), function, by.frame());
      frame.isTask = isTask;
      return run.calls.enter(frame, arguments, by);
    }
    if (run.machine.round() != null) {
      run.failures.at(by.on(function), true);
    }
    return Value.lacking(run.opaque.answerOf(by.on(function)), new Object(), List.of(function));
  }

  /** Whether the function, or a method of the object, is on the way to the site. */
  boolean leadsToSite(Value task) {
    Repetition repetition = run.subject.repetition();
    Object content = task.content();
    if (content instanceof Closure.Lambda lambda) {
      return repetition.passes(lambda.procedure);
    }
    if (content instanceof Closure.Reference reference) {
      return reference.call.callee().targets().stream().anyMatch(repetition::passes);
    }
    return repetition.kind() == Repetition.Kind.REENTRY
        && ((content instanceof Instance object
                && markedMethodsOf(object.type()).findAny().isPresent())
            || (!task.isKnown() && run.root != null && task.equals(run.root.self)));
  }

  /** Of an object's methods, the one that outside code calls after a failure. */
  private Optional<Procedure> callbackOf(Instance object) {
    return markedMethodsOf(object.type())
        .min(
            Comparator.comparing(
                    (Procedure method) ->
                        !object.type().callbacks().contains(method)
                            && method.annotation("Override").isEmpty())
                .thenComparing(Vocabulary::takesSuccess))
        .or(() -> object.type().callbacks().stream().findFirst());
  }

  /**
   * The object for a task that is the retry's own, and of which the run has seen no construction.
   */
  Value resolved(Value task) {
    Frame root = run.root;
    return !task.isKnown() && root != null && task.equals(root.self)
        ? run.constructions.anyOf(root.procedure.owner(), task)
        : task;
  }

  private Stream<Procedure> markedMethodsOf(Type type) {
    return Stream.concat(
            Stream.of(run.subject.repetition().root()),
            run.subject.repetition().marks().stream().map(Point::procedure))
        .filter(
            method ->
                method.kind() == Procedure.Kind.METHOD
                    && !method.isStatic()
                    && type.isA(method.owner()))
        .filter(
            method ->
                method.annotation("Override").isPresent()
                    || method.creation().isPresent()
                    || type.callbacks().contains(method));
  }

  Value onFunction(Invocation call, Value function) {
    List<Procedure> declared = call.callee().targets();
    if (!declared.isEmpty() && declared.get(0).hasBody()) {
      return run.calls.run(Overloads.best(declared, call), function, call);
    }
    Optional<Value> combined =
        declared.isEmpty() && call.name().matches("andThen|compose|negate|and|or")
            ? run.standIns.call(call)
            : Optional.empty();
    if (combined.isPresent()) {
      return combined.get();
    }
    if (function.content() instanceof Closure.Lambda lambda
        && !run.relevance.enters(lambda.procedure, call)) {
      return run.skipped.skip(List.of(lambda.procedure), call);
    }
    Value result = apply(function, Overloads.widened(call, run.machine.operators), call);
    return run.machine.operators.convert(result, Overloads.resultType(call), call.span());
  }

  private Value referenced(Closure.Reference reference, Frame frame, List<Value> arguments) {
    Callee callee = reference.call.callee();
    boolean shifts =
        reference.receiver == null
            && callee.dispatch() == Callee.Dispatch.VIRTUAL
            && !arguments.isEmpty()
            && (callee.targets().isEmpty()
                ? StandIns.takesReceiver(callee, arguments.get(0))
                : callee.targets().stream().noneMatch(Procedure::isStatic));
    return run.calls.call(
        shifts
            ? new Invocation(
                reference.call, frame, arguments.get(0), arguments.subList(1, arguments.size()))
            : new Invocation(reference.call, frame, reference.receiver, arguments));
  }
}
