package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.FakeTime;
import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import java.util.List;
import java.util.Optional;

/** Finds the method that a call runs on an object whose class the run does not know. */
final class Dispatch {
  /** The most implementations of one method that are each a case. */
  static final int MOST_IMPLEMENTATIONS = 8;

  private final Run run;

  Dispatch(Run run) {
    this.run = run;
  }

  /** The receiver's class is only worth finding out if its implementations can matter. */
  Value onUnknown(Invocation call, Value self) {
    Callee callee = call.callee();
    Procedure declared = Overloads.best(callee.targets(), call);
    if (declared.isStatic()) {
      return run.calls.run(declared, null, call);
    }
    if (!run.relevance.isWorthDispatch(call, self)) {
      return run.skipped.skip(List.of(), call);
    }
    Search<Procedure> search = callee.implementations();
    List<Procedure> all = search.match(found -> found, cutoff -> List.of());
    List<Procedure> fitting =
        FakeTime.leftOutOf(
            callee.targets().size() == 1
                ? all
                : all.stream()
                    .filter(one -> !callee.targets().contains(one) || one.equals(declared))
                    .toList(),
            run.subject::effectsOf);
    boolean mayBeLambda = !declared.hasBody() && declared.owner().isFunctional();
    if (search instanceof Search.Complete && fitting.size() == 1 && !mayBeLambda) {
      return run.calls.run(fitting.get(0), self, call);
    }
    if (search instanceof Search.Complete && fitting.isEmpty()) {
      // Its name makes it a wait only if the lambda behind it cannot be found.
      boolean isNamedAsWait =
          mayBeLambda && run.subject.tree().effects().roleOf(call.call()) == OutsideCode.Role.WAITS;
      return isNamedAsWait && run.needObject(self) ? call.unknown() : run.opaque.outside(call);
    }
    if (!self.isOutcome()
        && ((mayBeLambda
                && !run.failures.canFail(call.frame())
                && (run.isAftermath || call.arity() > 0 || !callee.isDiscarded()))
            || run.relevance.entersAny(fitting, call))) {
      if (run.needObject(self)) {
        return call.unknown();
      }
      return dispatched(call, self, declared, fitting, search);
    }
    Optional<Procedure> marked =
        fitting.stream().filter(run.subject.repetition()::passes).findFirst();
    return marked.isPresent() && run.machine.round() != null
        ? run.calls.run(marked.get(), self, call)
        : run.skipped.skip(fitting, call);
  }

  private Value dispatched(
      Invocation call,
      Value self,
      Procedure declared,
      List<Procedure> all,
      Search<Procedure> search) {
    Type type =
        call.callee().type().filter(own -> own.isA(declared.owner())).orElse(declared.owner());
    List<Procedure> marked = all.stream().filter(run.subject.repetition()::passes).toList();
    if (run.constructions.hasAnyOf(type)
        || (call.receiver() == null && search instanceof Search.Complete)) {
      Value any = run.constructions.anyOf(type, self);
      if (any.content() instanceof Instance object
          && !object.type().dispatch(call.callee(), call.arity()).isEmpty()) {
        return run.calls.run(
            Overloads.best(object.type().dispatch(call.callee(), call.arity()), call), any, call);
      }
    }
    List<Procedure> options = marked.isEmpty() ? all : marked;
    Search<Procedure> picked =
        search instanceof Search.Stopped
            ? search
            : options.size() > MOST_IMPLEMENTATIONS
                ? Search.stopped(
                    declared.span(),
                    declared.name() + " has more than " + MOST_IMPLEMENTATIONS + " implementations")
                : run.entries.pick(
                    options.stream().map(Procedure::owner).toList(),
                    options,
                    method -> "with " + method.owner().name());
    return picked.match(
        one -> run.calls.run(one.get(0), self, call),
        cutoff -> run.skipped.unfollowed(call, cutoff));
  }
}
