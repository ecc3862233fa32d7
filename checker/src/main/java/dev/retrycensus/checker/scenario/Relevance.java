package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls of the tree a run enters: those that lead to the site, may wait, may change
 * or test what the slice reads, or give a result that it needs. No name plays a part.
 */
final class Relevance {

  private final Run run;

  Relevance(Run run) {
    this.run = run;
  }

  boolean enters(Procedure callee, Invocation call) {
    if (callee.kind() == Procedure.Kind.INITIALIZER) {
      for (Field field : slice().fields()) {
        if (!field.isStatic()
            && callee.owner().isA(field.owner())
            && callee.mayMention(field.name())) {
          return true;
        }
      }
      return false;
    }
    if (callee.kind() == Procedure.Kind.CONSTRUCTOR) {
      return true;
    }
    return run.machine.round() == null ? entersInSetup(callee, call) : entersInRound(callee, call);
  }

  /** Before the attempt has failed, a method is the operation if any implementation of it is. */
  boolean entersAny(List<Procedure> implementations, Invocation call) {
    if (run.machine.round() == null || run.isAftermath) {
      return isNeeded(call) || implementations.stream().anyMatch(one -> enters(one, call));
    }
    return implementations.stream().anyMatch(run.subject.repetition()::passes)
        || (implementations.stream().allMatch(one -> isWorthResult(effects(one), call))
            && (isNeeded(call) || implementations.stream().anyMatch(one -> enters(one, call))));
  }

  boolean needsConstructor(Invocation call, Instance object) {
    for (Field field : slice().fields()) {
      if (!field.isStatic() && object.type().isA(field.owner())) {
        return true;
      }
    }
    boolean isOfSite = run.trace.reply != null && call.anyArgument(one -> one.has(Trait.SITE));
    return isOfSite
        || call.callee().targets().stream()
            .anyMatch(
                one ->
                    (run.machine.round() != null && run.subject.repetition().passes(one))
                        || (mayWrite(call.call(), call.arguments()) && changes(effects(one))));
  }

  boolean isNeeded(Invocation call) {
    return slice().has(new Dependency.Result(call.call()));
  }

  /** False for a call of the setup that is sure to be skipped, whichever class answers it. */
  boolean isWorthDispatch(Invocation call, Value self) {
    return run.machine.round() != null
        || isNeeded(call)
        || mayWrite(call.call(), operands(call, self));
  }

  /** Whether the loop makes the same call as work of its own. */
  boolean isRepeatedIn(Loop loop, Procedure procedure, Instruction.Call call) {
    Callee callee = call.callee();
    return callee.dispatch() == Callee.Dispatch.VIRTUAL
        && procedure.body().points().stream()
            .anyMatch(
                point ->
                    loop.contains(point.block())
                        && point.instruction() instanceof Instruction.Call again
                        && again.callee().name().equals(callee.name())
                        && again.callee().receiverName().equals(callee.receiverName()))
        && (callee.targets().stream().anyMatch(Procedure::hasBody)
            ? callee.targets().stream()
                .map(this::effects)
                .anyMatch(
                    one ->
                        one.callsBack()
                            || !one.isComplete()
                            || (one.works()
                                && !changes(one)
                                && !TypeNames.isAmount(callee.resultType())))
            : analysis().roleOf(call).canFail() && !Vocabulary.standsBeside(call));
  }

  boolean hasMutableFields() {
    return !slice().containers().isEmpty()
        || slice().fields().stream().anyMatch(run.subject.tree().fields()::isMutable);
  }

  /** False if the call cannot get at anything that the slice reads and that can be changed. */
  boolean mayWrite(Instruction.Call call, List<Value> operands) {
    for (Field field : slice().fields()) {
      if ((run.subject.tree().fields().isMutable(field) || slice().containers().contains(field))
          && (field.isStatic()
              || run.subject.tree().fields().isWrittenBy(field, call.callee().name())
              || anyReaches(operands, field))) {
        return true;
      }
    }
    return false;
  }

  /** Whether an argument is an object in which the slice reads something that can be changed. */
  boolean handsOverSettings(Invocation call) {
    return slice().fields().stream()
        .filter(run.subject.tree().fields()::isMutable)
        .anyMatch(
            field ->
                call.anyArgument(
                    one ->
                        one.content() instanceof Instance && reaches(one, field, new HashSet<>())));
  }

  private boolean entersInSetup(Procedure callee, Invocation call) {
    Repetition repetition = run.subject.repetition();
    if (callee.equals(repetition.root()) && run.subject.isInSight()) {
      if (run.constructions.isMaking()
          && call.frame().goal == null
          && call.frame().caller == null) {
        throw new Setup.RetryBegins();
      }
      return false;
    }
    // A lambda's parameters have no declared types, so only running it shows what it calls on them.
    if (isNeeded(call) || (callee.kind() == Procedure.Kind.LAMBDA && handsOverSettings(call))) {
      return true;
    }
    Value self = call.receiver() == null ? call.frame().self : call.receiver();
    if (!mayWrite(call.call(), operands(call, callee.isStatic() ? null : self))) {
      return false;
    }
    Effects effects = effects(callee);
    if (repetition.passes(callee)
        && !repetition.marks().isEmpty()
        && !run.subject.isInSight()
        && callee.equals(repetition.root())) {
      return false;
    }
    if (!effects.isComplete()) {
      operands(call, self).forEach(run.heap::escapes);
    }
    return changes(effects)
        || givesChangingFunction(call)
        || (effects.callsBack() && effects.isComplete() && holdsFunction(self));
  }

  private boolean entersInRound(Procedure callee, Invocation call) {
    Repetition repetition = run.subject.repetition();
    if (repetition.passes(callee)) {
      return !callee.equals(repetition.root()) || repetition.kind() == Repetition.Kind.REENTRY;
    }
    Effects effects = effects(callee);
    boolean isOfSite = call.has(Trait.SITE);
    if (call.anyArgument(run.functions::leadsToSite)) {
      return effects.isComplete()
          || call.anyArgument(
              one ->
                  one.content() instanceof Closure && repetition.kind() != Repetition.Kind.REENTRY);
    }
    if (isOfSite && (effects.isComplete() || run.trace.reply != null)) {
      return true;
    }
    if (isNeeded(call) && isWorthResult(effects, call)) {
      return true;
    }
    if (!effects.isComplete() || effects.retries()) {
      // It is the operation, or else too large to tell: only what is known to matter is entered.
      return run.isAftermath
          ? changes(effects) || (effects.waits() && run.subject.isInSight())
          : writesItself(callee);
    }
    if (!run.isAftermath
        && effects.works()
        && run.failures.canFail(call.frame())
        && call.operands().stream().noneMatch(Value::moves)) {
      // It may be the attempt, which fails as a whole.
      return effects.waits()
          || changes(effects)
          || givesChangingFunction(call)
          || (effects.steps() && effects.compares() && effects.throwsOwn());
    }
    return effects.waits()
        || effects.callsBack()
        || (effects.throwsOwn() && mayGiveUp(effects, call))
        || changes(effects)
        || givesChangingFunction(call);
  }

  /**
   * Before the attempt, code that throws checks its arguments, unless it has a count or a time to
   * go by.
   */
  private boolean mayGiveUp(Effects effects, Invocation call) {
    return run.isAftermath
        || call.operands().stream().anyMatch(Value::moves)
        || (effects.compares()
            && (effects.readsClock()
                || effects.steps()
                || effects.loads().keySet().stream().anyMatch(run.trace.stored::contains)));
  }

  /** The result of a large call that does work is the attempt's answer, unless it is an amount. */
  boolean isWorthResult(Effects effects, Invocation call) {
    return (effects.isComplete() && !effects.retries())
        || (!effects.retries()
            && TypeNames.isAmount(call.callee().resultType())
            && (run.isAftermath || call.arity() == 0 || !run.subject.isInSight()))
        || (run.isAftermath && (call.receiver() == null || call.receiver().isKnown()))
        || (call.callee().resultType().equals("boolean")
            && call.anyArgument(Value::moves)
            && run.isAftermath);
  }

  private boolean changes(Effects effects) {
    for (Field field : slice().fields()) {
      if ((!field.isFinal() && effects.writes(field))
          || (slice().containers().contains(field) && effects.reads(field))) {
        return true;
      }
    }
    return false;
  }

  private boolean writesItself(Procedure callee) {
    return callee.body().points().stream()
        .anyMatch(
            point ->
                point.instruction() instanceof Instruction.StoreField store
                    && store.updates()
                    && store.field().field().filter(slice().fields()::contains).isPresent());
  }

  private boolean givesChangingFunction(Invocation call) {
    for (Value argument : call.arguments()) {
      for (Procedure code : codeOf(argument)) {
        if (changes(effects(code)) || (effects(code).waits() && run.isAftermath)) {
          return true;
        }
      }
    }
    return false;
  }

  /** What a function runs; none for any other value. */
  static List<Procedure> codeOf(Value function) {
    if (function.content() instanceof Closure.Lambda lambda) {
      return List.of(lambda.procedure);
    }
    return function.content() instanceof Closure.Reference reference
        ? reference.call.callee().targets()
        : List.of();
  }

  private static boolean holdsFunction(@Nullable Value object) {
    return object != null
        && (object.content() instanceof Closure || object.content() instanceof Instance);
  }

  private boolean anyReaches(List<Value> operands, Field field) {
    Set<Object> seen = new HashSet<>();
    for (Value operand : operands) {
      if (reaches(operand, field, seen)) {
        return true;
      }
    }
    return false;
  }

  private boolean reaches(Value value, Field field, Set<Object> seen) {
    Object content = value.content();
    if (content instanceof Closure) {
      return true;
    }
    if (content instanceof Instance object) {
      boolean isReached = object.type().isA(field.owner());
      if (!isReached && seen.add(object)) {
        for (Cell cell : object.fields().values()) {
          isReached = isReached || reaches(cell.value, field, seen);
        }
      }
      return isReached;
    }
    if (content instanceof Container container) {
      return seen.add(container)
          && container.values().stream().anyMatch(item -> reaches(item, field, seen));
    }
    Frame root = run.root;
    return root != null
        && !value.isKnown()
        && value.equals(root.self)
        && root.procedure.owner().isA(field.owner());
  }

  private static List<Value> operands(Invocation call, @Nullable Value self) {
    return self == null ? call.arguments() : call.on(self).operands();
  }

  private Effects effects(Procedure procedure) {
    return run.subject.effectsOf(procedure);
  }

  private EffectAnalysis analysis() {
    return run.subject.tree().effects();
  }

  private Slice slice() {
    return run.subject.slice();
  }
}
