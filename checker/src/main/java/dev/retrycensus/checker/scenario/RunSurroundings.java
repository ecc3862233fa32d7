package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.BoundTypes;
import dev.retrycensus.checker.builtins.Surroundings;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Cell;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.source.Configuration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the stand-ins of one run. */
record RunSurroundings(Run run) implements Surroundings {
  @Override
  public int choose(Invocation invocation, int options) {
    if (invocation.receiver() == null) {
      run.need(invocation.argument(0));
      return run.choices.among(invocation.call(), options, invocation.argument(0));
    }
    int option = run.choices.among(invocation.call(), options, Value.NONE);
    if (option == 0) {
      run.failures.ofFuture(invocation.receiver());
    }
    return option;
  }

  @Override
  public <T> Search<T> pick(Object key, List<T> options, Function<T, String> name) {
    return run.entries.pick(key, options, name);
  }

  @Override
  public Optional<Value> assumed(String name, String type) {
    return run.variables.assumed(name, type);
  }

  @Override
  public boolean leadsToSite(Value task) {
    return run.functions.leadsToSite(task);
  }

  @Override
  public void interruptible(Invocation wait) {
    run.failures.interruptible(wait);
  }

  @Override
  public void takenForWait(Invocation call) {
    if (run.machine.round() != null) {
      String text = call.name() + " has no source, and counts as a wait by its name";
      run.trace.inputs.putIfAbsent(
          text, new Schedule.Input(text, call.span().path(), call.span().line()));
    }
  }

  @Override
  public void interrupted() {
    run.trace.restoredInterrupt = true;
    run.trace.swallowedInterrupt = null;
  }

  @Override
  public void exits() {
    if (run.machine.round() != null) {
      throw new Trace.Stop(Trace.End.STOPPED);
    }
  }

  /** What sets the retry up starts no task, and a retry that is out of sight runs none. */
  @Override
  public void submit(Invocation call, @Nullable Value delay, Runnable work) {
    if (run.machine.round() == null) {
      return;
    }
    boolean comesBack = run.subject.repetition().kind() == Repetition.Kind.REENTRY;
    if (delay != null && !comesBack && (delay.has(Trait.SITE) || !call.callee().isDiscarded())) {
      run.machine.clock.sleep(delay);
      if (run.subject.isInSight()) {
        run.machine.clock.submit(null, work);
      }
    } else if (comesBack || delay == null) {
      run.machine.clock.submit(delay, work);
    }
  }

  @Override
  public Value guarded(boolean isHeard, Supplier<Value> work) {
    return run.failures.guarded(isHeard, work);
  }

  @Override
  public Value answer(Invocation call) {
    return run.opaque.answer(call);
  }

  @Override
  public boolean mayHaveEntries(Invocation lookup) {
    Value map = lookup.receiver();
    boolean isMap = lookup.callee().type().filter(type -> type.name().endsWith("Map")).isPresent();
    // A key with a dot is one of the deployment's, and is seldom worth a long search for its map.
    boolean isPath = lookup.argument(0).content() instanceof String key && key.contains(".");
    if (isPath && run.subject.slice().reach() != Slice.Reach.FAR) {
      return false;
    }
    if (isPath && map != null && map.gaps().stream().noneMatch(Gap.Unfollowed.class::isInstance)) {
      return false;
    }
    return map != null
        && (run.constructions.mayFollow(map)
            || (isMap
                && map.gaps().stream()
                    .anyMatch(gap -> gap == Gap.Plain.STATE || gap instanceof Gap.Unfollowed)));
  }

  @Override
  public boolean catches(String exception) {
    return run.failures.handlers().stream()
        .anyMatch(
            handler -> handler.types().stream().anyMatch(type -> type.name().equals(exception)));
  }

  @Override
  public void computed(String method, List<Value> operands, Value result) {
    if (run.trace.reply != null) {
      run.trace.reply.computed(method, operands, result);
    }
  }

  @Override
  public void clamped(Span code, boolean first) {
    if (run.machine.round() != null) {
      run.trace.went(code, first);
    }
  }

  @Override
  public boolean leavesOut(Span code, Value cap) {
    boolean isLeftOut =
        run.plan.has(Plan.Option.NO_OPEN_CAPS)
            && run.machine.round() != null
            && Reasons.isFixed(cap);
    if (isLeftOut) {
      run.trace.openCaps.put(code, cap);
    }
    return isLeftOut;
  }

  @Override
  public boolean isProbing() {
    return run.trace.reply != null;
  }

  @Override
  public Configuration configuration() {
    return run.subject.tree().configuration();
  }

  @Override
  public Program program() {
    return run.subject.tree().program();
  }

  @Override
  public BoundTypes boundTypes() {
    return run.subject.tree().boundTypes();
  }

  @Override
  public Value valueAt(Point code) {
    Cell result = new Cell(Value.NONE);
    return run.constructions.made(
        () -> {
          run.entries.valueAt(code, value -> result.value = value);
          return result.value;
        },
        true);
  }

  @Override
  public void sleeps(Invocation wait) {
    if (run.trace.firstSleep == null && run.trace.hasWaits && run.machine.round() != null) {
      run.trace.firstSleep = Sleep.at(wait);
    }
  }
}
