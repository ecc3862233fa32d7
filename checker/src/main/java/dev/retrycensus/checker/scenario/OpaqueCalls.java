package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Closure;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Calls whose code is not run: those outside the tree that no stand-in knows, and operations. They
 * may change what they are handed, and may run the functions.
 */
final class OpaqueCalls {
  private final Run run;

  /** What has been given to setters outside the tree, by the property's name. */
  private final Map<String, Cell> properties = new HashMap<>();

  OpaqueCalls(Run run) {
    this.run = run;
  }

  /** For a call with no source. */
  Value outside(Invocation given) {
    Reply reply = run.trace.reply;
    Invocation call = reply == null ? given : HeaderReads.shaped(given, run);
    Round round = run.machine.round();
    if (round != null && call.anyArgument(run.functions::leadsToSite)) {
      call =
          new Invocation(
              call.call(),
              call.frame(),
              call.receiver(),
              call.arguments().stream().map(run.functions::resolved).toList());
    }
    if (call.callee().dispatch() == Callee.Dispatch.EXACT && call.name().isEmpty()) {
      return Value.NONE;
    }
    Optional<Value> known = run.standIns.call(call);
    return known.isPresent() ? known.get() : unknown(call, round);
  }

  /** What a call gives of which nothing is known. */
  Value answer(Invocation call) {
    Value receiver = call.receiver();
    boolean isOfSite = call.has(Trait.SITE);
    Value result;
    if (receiver != null
        && receiver.isOutcome()
        && receiver.gaps().stream().noneMatch(Gap.Unfollowed.class::isInstance)
        && Vocabulary.givesCountOfAttempts(call.call())) {
      // An object that is looked up in each round may still keep the count.
      result =
          Value.unknown(
              new Gap.Answer(call.call(), call.call(), run.machine.round() != null, false, true));
    } else if (receiver != null && receiver.isOutcome()) {
      result =
          receiver.isKnown()
              ? Value.lacking(Gap.Plain.FAILURE, call.name(), call.operands())
              : call.unknown();
      result = result.without(Trait.VARYING).without(Trait.CLOCK);
    } else {
      boolean isSetting =
          call.arity() == 0
              && (run.machine.round() == null
                  ? !Vocabulary.walksItems(call.call())
                  : Vocabulary.givesSetting(call.call()));
      Gap gap =
          isSetting
              ? new Gap.Setting(
                  Vocabulary.property(call.name()), receiver != null && Reasons.isUnused(receiver))
              : answerOf(call);
      // With its key, a lookup may find a setting, and need no more of its map.
      List<Value> keys =
          call.arguments().stream().limit(1).filter(OpaqueCalls::isConstant).toList();
      List<Value> sources =
          keys.isEmpty() && receiver != null && mayBeFunction(call)
              ? List.of(receiver)
              : call.arguments().stream().limit(2).filter(OpaqueCalls::isConstant).toList();
      result =
          Value.lacking(gap, isSetting ? call.name() : new Object(), sources)
              .without(Trait.VARYING);
    }
    return isOfSite ? result.with(Trait.SITE) : result;
  }

  Gap answerOf(Invocation call) {
    Value receiver = call.receiver();
    boolean isOfOutcome =
        call.anyArgument(Value::isOutcome)
            && !call.anyArgument(Value::moves)
            && (receiver == null || Vocabulary.onlyAsks(call.call()));
    return new Gap.Answer(
        call.call(),
        receiver == null ? call.call() : receiver.content(),
        run.machine.round() != null,
        isOfOutcome,
        call.anyArgument(OpaqueCalls::isCount));
  }

  /** Whether a receiver that is not known may turn out to be one that the run can look into. */
  boolean mayBeFunction(Invocation call) {
    Value receiver = call.receiver();
    if (receiver == null || receiver.gaps().stream().noneMatch(Gap.Unfollowed.class::isInstance)) {
      return false;
    }
    return call.callee()
        .type()
        .map(
            type ->
                type.hasSource()
                    ? type.isFunctional()
                    : StandIns.knows(type.name())
                        || (run.trace.reply != null
                            && (type.name().equals("String") || JdkMethods.isParser(type.name()))))
        .orElse(true);
  }

  /** For what is handed to code that is not run. */
  void mayChange(Value argument, Value because) {
    if (argument.content() instanceof Container container) {
      container.spoil(because.obscured());
    } else if (argument.content() instanceof Closure.Lambda lambda) {
      lambda.captured.forEach(
          (name, value) -> {
            if (value.content() instanceof Container container
                && lambda.procedure.mayMention(name)) {
              container.spoil(because.obscured());
            }
          });
    }
  }

  /** Runs the task that the call is handed, if it is handed one that leads to the site. */
  boolean handsOver(Invocation call) {
    Value task =
        call.arguments().stream()
            .filter(run.functions::leadsToSite)
            .findFirst()
            .map(run.functions::resolved)
            .orElse(null);
    if (task == null) {
      return false;
    }
    if (run.subject.repetition().kind() != Repetition.Kind.REENTRY) {
      run.functions.apply(task, List.of(), call);
      return true;
    }
    Value delay = StandIns.delayOf(call).orElse(null);
    run.machine.clock.submit(
        delay,
        () -> {
          run.isAftermath = true;
          try {
            run.functions.apply(task, List.of(), call);
          } catch (Thrown gaveUp) {
            run.trace.escaped = gaveUp;
          }
        });
    return true;
  }

  private Value unknown(Invocation call, @Nullable Round round) {
    String name = call.name();
    OutsideCode.Role role = run.subject.tree().effects().roleOf(call.call());
    String property = Vocabulary.property(name);
    if (name.startsWith("set") && call.arity() == 1 && !property.equals(name)) {
      Cell cell = properties.computeIfAbsent(property, key -> new Cell(Value.NONE));
      run.machine.write(cell, cell, call.argument(0), call.argument(0).has(Trait.SITE));
    } else if (call.arity() == 0 && properties.containsKey(property)) {
      return Objects.requireNonNull(properties.get(property)).value;
    }
    Value result = answer(call);
    Value receiver = call.receiver();
    if (role != OutsideCode.Role.QUIET || call.callee().dispatch() == Callee.Dispatch.NEW) {
      for (Value argument : call.arguments()) {
        if (!run.functions.leadsToSite(argument)) {
          mayChange(argument, result);
          Relevance.codeOf(argument).forEach(code -> run.skipped.blur(code, result));
        }
      }
    }
    boolean isOpenFunction =
        receiver != null
            && mayBeFunction(call)
            && (role == OutsideCode.Role.CALLS_BACK || !call.callee().targets().isEmpty());
    if (receiver != null
        && isOpenFunction
        && (run.relevance.handsOverSettings(call) || (round != null && mayPace(call)))) {
      run.need(receiver);
    }
    if (round == null) {
      return result;
    }
    if (receiver != null
        && role == OutsideCode.Role.KEEPS
        && mayBeFunction(call)
        && call.anyArgument(one -> one.has(Trait.SITE) || run.functions.leadsToSite(one))) {
      run.need(receiver);
    }
    if (role != OutsideCode.Role.QUIET) {
      run.trace.handsSiteOut |= result.has(Trait.SITE);
      call.arguments()
          .forEach(
              value ->
                  round.sawDelay(value.in(value.unit() == null ? Vocabulary.unitOf(name) : null)));
    }
    if (receiver != null
        && (call.callee().isDiscarded()
            || (call.callee().type().filter(type -> StandIns.knows(type.name())).isPresent()
                && run.subject.tree().effects().mayChangeOperands(call.call())))) {
      run.trace.touched.add(receiver.content());
    }
    if (role.canFail()) {
      run.failures.at(
          call,
          !Vocabulary.standsBeside(call.call())
              && (receiver == null
                  || !receiver.isOutcome()
                  || call.arity() > 0
                  || call.callee().isDiscarded()
                  || role == OutsideCode.Role.CALLS_BACK));
    }
    if (!handsOver(call) && run.isAftermath && role.canFail()) {
      doubt(call);
    }
    return result;
  }

  /** Whether a function is called where the attempt is not, or with what may be a delay. */
  private boolean mayPace(Invocation call) {
    return run.isAftermath
        || call.anyArgument(one -> one.amount() != null || one.has(Trait.SITE) || one.moves())
        || takesAmount(call.callee())
        || (call.callee().isDiscarded() && !run.failures.canFail(call.frame()));
  }

  /** What code outside the tree may do after a failure, going by its name and its arguments. */
  private void doubt(Invocation call) {
    if (Vocabulary.asksPolicy(call.call()) && run.subject.isInSight()) {
      Value unknown =
          Value.unknown(new Gap.Stopped(Cutoff.at(call.span(), call.name() + " has no source")));
      if (call.callee().isDiscarded()) {
        run.trace.doubt = "the number of attempts depends on " + call.span().text();
      }
      run.trace.policyMayWait = unknown;
    } else if (run.subject.site().kind() == Site.Kind.REENTRY && Vocabulary.mayBeGivenAWait(call)) {
      run.trace.policyMayWait =
          Value.unknown(new Gap.Stopped(Cutoff.at(call.span(), call.name() + " has no source")));
    }
    boolean mayWait =
        call.arguments().stream()
            .flatMap(one -> Relevance.codeOf(one).stream())
            .anyMatch(code -> run.subject.tree().effects().of(code).waits());
    if (mayWait) {
      run.machine.clock.sleep(
          Value.unknown(
              new Gap.Stopped(
                  Cutoff.at(call.span(), call.name() + " may run a function that waits"))));
    }
  }

  /** Whether it is a constant text that the run has not looked up. */
  static boolean isConstant(Value value) {
    return value.gaps().size() == 1
        && value.gaps().iterator().next() instanceof Gap.Unfollowed open
        && open.dependency() instanceof Dependency.Content content
        && content.field().isStatic()
        && content.field().isFinal()
        && content.field().type().equals("String");
  }

  private static boolean isCount(Value value) {
    return value.content() instanceof Container holder
        ? holder.values().stream().anyMatch(one -> one.has(Trait.VARYING))
        : value.has(Trait.VARYING) && value.amount() != null;
  }

  private static boolean takesAmount(Callee function) {
    return function
            .type()
            .filter(
                type ->
                    type.name()
                        .matches("(Int|Long|Double)\\w*(Function|Operator|Predicate|Consumer)"))
            .isPresent()
        || function.targets().stream()
            .flatMap(one -> one.parameters().stream())
            .anyMatch(one -> TypeNames.isAmount(one.type()));
  }
}
