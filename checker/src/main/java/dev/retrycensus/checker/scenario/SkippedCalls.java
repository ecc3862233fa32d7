package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.List;
import java.util.Optional;

/** What a call of the tree gives, and may have done, when a run does not enter it. */
final class SkippedCalls {
  private final Run run;

  SkippedCalls(Run run) {
    this.run = run;
  }

  /** What a call gives that is not entered. It may be the attempt, and fail. */
  Value skip(List<Procedure> callees, Invocation call) {
    Value unfollowed = Value.unknown(new Gap.Unfollowed(new Dependency.Result(call.call())));
    Value result = Value.from(null, call.call(), List.of(unfollowed));
    for (Value operand : call.operands()) {
      result = result.like(operand);
    }
    for (Value argument : call.arguments()) {
      run.opaque.mayChange(argument, unfollowed);
    }
    Round round = run.machine.round();
    if (round == null) {
      return result;
    }
    call.arguments().forEach(round::sawDelay);
    run.trace.handsSiteOut |= result.has(Trait.SITE);
    if (run.plan.has(Plan.Option.FOLLOW_FAILURE_TESTS)
        && call.anyArgument(one -> one.isOutcome() || one.has(Trait.STATUS))
        && !call.callee().isDiscarded()
        && TypeNames.isBoolean(call.callee().resultType())) {
      run.need(unfollowed);
    }
    Optional<Cutoff> cutoff =
        call.callee().implementations() instanceof Search.Stopped<Procedure> stopped
            ? Optional.of(stopped.cutoff())
            : Optional.empty();
    boolean works = callees.isEmpty();
    boolean isWorthResult = !callees.isEmpty();
    for (Procedure callee : callees) {
      Effects effects = run.subject.effectsOf(callee);
      cutoff = cutoff.isPresent() ? cutoff : Optional.ofNullable(effects.cutoff());
      works |= effects.works();
      isWorthResult &= run.relevance.isWorthResult(effects, call);
    }
    Value receiver = call.receiver();
    boolean isOfOutcome = receiver != null && receiver.isOutcome();
    if (cutoff.isPresent()
        && run.isAftermath
        && !isOfOutcome
        && !call.anyArgument(run.functions::leadsToSite)) {
      mayDoAnything(callees, cutoff.get());
    }
    run.failures.at(call, works || cutoff.isPresent());
    if (cutoff.isPresent() && run.opaque.handsOver(call)) {
      return run.opaque.answer(call);
    }
    boolean isOpaque = !isWorthResult || isOfOutcome || run.relevance.isNeeded(call);
    return isOpaque ? run.opaque.answer(call) : result;
  }

  /** For a call that had to be entered, and could not be. */
  Value unfollowed(Invocation call, Cutoff cutoff) {
    Value unknown = Value.lacking(new Gap.Stopped(cutoff), new Object(), List.of());
    call.operands().forEach(operand -> run.opaque.mayChange(operand, unknown));
    if (run.machine.round() != null) {
      run.failures.at(call, true);
      if (run.isAftermath) {
        mayDoAnything(List.of(), cutoff);
      }
    }
    return call.operands().stream().reduce(unknown, Value::like);
  }

  /** It may wait, and may write any field whose writers it is not known to keep away from. */
  private void mayDoAnything(List<Procedure> callees, Cutoff cutoff) {
    Value unknown = Value.unknown(new Gap.Stopped(cutoff));
    if (run.subject.isInSight()
        && run.trace.reply == null
        && (callees.isEmpty()
            || callees.stream().anyMatch(run.subject.tree().effects()::mayWait))) {
      run.machine.clock.sleep(unknown);
    }
    run.heap.spoil(
        field ->
            run.trace.kept.contains(field)
                && writers(field).stream()
                    .map(Point::procedure)
                    .anyMatch(
                        writer ->
                            !run.trace.entered.contains(writer)
                                && run.subject.tree().effects().mayCall(callees, writer)),
        unknown);
  }

  private List<Point> writers(Field field) {
    return run.subject.tree().program().writers(field).match(all -> all, cutoff -> List.of());
  }

  /** For a call that may or may not be made. */
  void blur(Instruction.Call call, List<Value> operands, Value because) {
    if (run.relevance.mayWrite(call, operands)) {
      call.callee()
          .implementations()
          .match(all -> all, cutoff -> call.callee().targets())
          .forEach(callee -> blur(callee, because));
    }
  }

  void blur(Procedure procedure, Value because) {
    if (run.relevance.hasMutableFields()) {
      Effects effects = run.subject.tree().effects().of(procedure);
      run.heap.spoil(
          field ->
              (!field.isFinal() && effects.writes(field))
                  || (run.subject.slice().containers().contains(field) && effects.reads(field)),
          because);
    }
  }
}
