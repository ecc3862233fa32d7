package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.machine.Driver;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a retry on the machine: the operation fails at once, and a wait advances the clock. It
 * keeps the rounds, and leaves each other question to one of its parts.
 */
final class Run implements Driver {
  private static final int SHORT_ROUNDS = 3;
  private static final int RECORDED_ROUNDS = 70;
  private static final int SLOW_ATTEMPT_MS = 7_919;

  /** In instructions, of the procedures that one run enters outside its rounds. */
  private static final int MOST_SETUP_WHEN_FAR = 800;

  static final int MOST_ENTERED = 40;

  final Subject subject;
  final Plan plan;
  final Trace trace;
  final Machine machine;
  final StandIns standIns;
  final Entries entries = new Entries(this);
  final Heap heap = new Heap(this);
  final Constructions constructions = new Constructions(this);
  final SharedState shared = new SharedState(this);
  final Injection injection = new Injection(this);
  final Setup setup = new Setup(this);
  final Choices choices = new Choices(this);
  final Failures failures = new Failures(this);
  final Calls calls = new Calls(this);
  final Functions functions = new Functions(this);
  final Dispatch dispatch = new Dispatch(this);
  final Relevance relevance = new Relevance(this);
  final SkippedCalls skipped = new SkippedCalls(this);
  final OpaqueCalls opaque = new OpaqueCalls(this);
  final Variables variables;
  final SuppliedCount count;

  /** The frame that is running. */
  @Nullable Frame frame;

  /** The frame of the procedure that holds the loop, or in which the latest round began. */
  @Nullable Frame root;

  /** Whether the round has seen its attempt fail. */
  boolean isAftermath;

  private final LoopPasses passes = new LoopPasses(this);
  private final Steadiness steadiness;
  private final int sliceSize;
  private final boolean passesSiteAlways;

  private int setUpCode;

  Run(Subject subject, Plan plan) {
    this.subject = subject;
    this.plan = plan;
    trace = new Trace(plan);
    machine =
        new Machine(
            this, new Clock(this::waited), subject.budget(), plan.has(Plan.Option.LOW_DRAWS));
    standIns = new StandIns(machine, new RunSurroundings(this));
    variables = new Variables(this);
    count = new SuppliedCount(this);
    steadiness = new Steadiness(trace, machine);
    sliceSize = subject.slice().size();
    passesSiteAlways = subject.repetition().marks().isEmpty();
  }

  Trace toEnd() {
    watching(() -> entries.open(subject.repetition().root(), this::repeat));
    trace.counts.addAll(machine.variation.counts());
    return trace;
  }

  /** Notes how the work ends. */
  Trace watching(Runnable work) {
    try {
      work.run();
    } catch (Thrown thrown) {
      trace.escaped = thrown;
      trace.end = trace.rounds.isEmpty() ? Trace.End.DEAD_END : Trace.End.STOPPED;
    } catch (Trace.Stop stop) {
      trace.end = stop.end;
    }
    trace.dropsDelay =
        subject.repetition().loop() != null
            && trace.failures() > 1
            && !trace.hasWaits
            && !trace.handsSiteOut
            && trace.stored.isEmpty()
            && trace.rounds.stream()
                .flatMap(round -> round.gauges.stream())
                .noneMatch(gauge -> gauge.of().has(Value.Trait.CLOCK));
    trace.drew = machine.drew;
    trace.negativeExponent = machine.raisedToNegativePower;
    return trace;
  }

  /** Whether it has found that it lacks something, so that it will be made again. */
  boolean isStale() {
    return subject.slice().size() != sliceSize;
  }

  Trace.Stop cutOff(Cutoff cutoff) {
    trace.cutoff = cutoff;
    return new Trace.Stop(Trace.End.CUT_OFF);
  }

  /** Runs a frame whose parameters are bound. */
  Value enter(Frame next) {
    Frame before = frame;
    frame = next;
    try {
      Repetition repetition = subject.repetition();
      if (machine.round() == null
          && subject.slice().reach() == Slice.Reach.FAR
          && (setUpCode += next.procedure.body().points().size()) > MOST_SETUP_WHEN_FAR) {
        subject.slice().giveUpIfFar();
      }
      if (machine.round() != null) {
        if (trace.entered.add(next.procedure) && trace.entered.size() > MOST_ENTERED) {
          throw subject
              .budget()
              .spent("its rounds go through more than " + MOST_ENTERED + " methods");
        }
        if (repetition.passes(next.procedure)) {
          machine.clock.countIdleTime();
        }
        if (repetition.kind() == Repetition.Kind.REENTRY
            && next.procedure.equals(repetition.root())) {
          root = next;
          beginRound().enteredBody = true;
        }
      }
      Value result = machine.run(next);
      injection.returned(next.procedure, result);
      return result;
    } finally {
      frame = before;
    }
  }

  /** Runs code that is no part of the retry, such as a constructor that a field needs. */
  <T> T aside(Supplier<T> work) {
    Round round = machine.round();
    Frame retry = root;
    machine.round(null);
    root = null;
    try {
      return work.get();
    } finally {
      machine.round(round);
      root = retry;
    }
  }

  Round beginRound() {
    long number = trace.roundCount() + 1;
    if (isStale()
        || (plan.has(Plan.Option.SHORT) && number > SHORT_ROUNDS)
        || (plan.has(Plan.Option.RECORD) && number > RECORDED_ROUNDS)) {
      throw new Trace.Stop(Trace.End.CUT);
    }
    if (number > 1 && !plan.has(Plan.Option.RECORD)) {
      number += steadiness.afterRound(subject.site().code());
    }
    machine.clock.advance(plan.has(Plan.Option.SLOW_ATTEMPTS) ? SLOW_ATTEMPT_MS : 0);
    machine.clock.dropTasks();
    if (subject.site().kind() == Site.Kind.REENTRY && subject.isInSight() && !trace.passedSite()) {
      // A periodic task may put itself off before it first attempts anything.
      trace.rounds.stream().filter(idle -> idle.work.isEmpty()).forEach(idle -> idle.waits.clear());
    }
    Round round = new Round(number);
    round.clampedBy = trace.rounds.isEmpty() ? 1 : trace.last().nextClampedBy;
    round.passedSite = passesSiteAlways && variables.isOwnPolicy(root == null ? null : root.self);
    trace.rounds.add(round);
    trace.entered.add(subject.repetition().root());
    machine.round(round);
    isAftermath = false;
    return round;
  }

  @Override
  public @Nullable Block arrive(Frame at, Block block) {
    Loop loop = subject.repetition().loop();
    if (loop != null && at.equals(root)) {
      passes.arrive(at, block, loop);
      if (block.equals(loop.header())) {
        return block;
      }
    }
    return machine.round() == null ? setup.arrive(at, block) : choices.arrive(at, block);
  }

  @Override
  public @Nullable Block branch(Frame at, Instruction.Branch branch, Value condition) {
    return machine.round() == null
        ? setup.branch(at, branch, condition)
        : choices.branch(at, branch, condition);
  }

  @Override
  public Value call(Invocation invocation) {
    if (machine.round() != null && trace.callsMade.add(invocation.span())) {
      trace.lastNewCallIn = trace.roundCount();
    }
    return calls.call(invocation);
  }

  @Override
  public Value apply(Value function, List<Value> arguments, Invocation by) {
    return functions.apply(function, arguments, by);
  }

  @Override
  public Value load(Frame at, Instruction.LoadField load, @Nullable Value object) {
    Value value = variables.load(at, load, object);
    if (isNotingReads()) {
      load.field().field().ifPresent(field -> trace.reads.note(field, value));
    }
    return value;
  }

  @Override
  public void store(Frame at, Instruction.StoreField store, @Nullable Value object, Value value) {
    heap.store(at, store, object, value);
    entries.passed(at, store, value);
  }

  @Override
  public Value computed(Frame at, Instruction instruction, Value value) {
    Value marked = variables.computed(at, instruction, value);
    if (isNotingReads()
        && instruction instanceof Instruction.Definition step
        && (step instanceof Instruction.Call
            || (step instanceof Instruction.Assign read
                && read.value() instanceof Expression.Captured))) {
      trace.reads.note(step.target(), marked);
    }
    if (at.goal != null && instruction instanceof Instruction.Definition) {
      entries.passed(at, instruction, marked);
    }
    return marked;
  }

  @Override
  public Value bound(Frame at, Local variable, Value value) {
    return variables.bound(at, variable, value);
  }

  @Override
  public void need(Value value) {
    for (Gap gap : value.gaps()) {
      if (gap instanceof Gap.Unfollowed open) {
        subject.slice().add(open.dependency());
      }
    }
  }

  /** As {@link #need}, where the constructions of its class would do too. True if that is new. */
  boolean needObject(Value object) {
    boolean grew = false;
    for (Gap gap : object.gaps()) {
      if (gap instanceof Gap.Unfollowed open) {
        grew |= subject.slice().addForObject(open.dependency());
      }
    }
    return grew;
  }

  @Override
  public void caught(Frame at, Block.Handler handler, Thrown thrown) {
    Loop loop = subject.repetition().loop();
    if (loop != null && at.equals(root) && !loop.contains(handler.block())) {
      trace.escaped = thrown;
    } else if (machine.round() != null && !handler.isFinally()) {
      need(thrown.exception);
      failures.caught(handler, thrown);
    }
  }

  /** The first rounds show all that later ones read. */
  private boolean isNotingReads() {
    return root != null && trace.rounds.size() <= SHORT_ROUNDS;
  }

  private void repeat(Frame first) {
    root = first;
    variables.enterRoot(first);
    first.procedure.body().parameters().forEach(one -> trace.reads.note(one, first.get(one)));
    Loop loop = subject.repetition().loop();
    if (loop != null) {
      passes.passThrough(first, loop);
    } else if (subject.isInSight()) {
      reenter(first);
    } else {
      new UnseenRepetition(this, first).run();
    }
  }

  private void reenter(Frame first) {
    machine.round(new Round(0));
    try {
      enter(first);
    } catch (Thrown thrown) {
      trace.escaped = thrown;
    }
    while (machine.clock.runNext()) {
      trace.escaped = null;
    }
  }

  /** Waits inside the operation belong to an inner retry. */
  private void waited(Value wait) {
    Round round = machine.round();
    if (round == null || isInInnerRetry()) {
      return;
    }
    need(wait);
    round.waits.add(wait);
    trace.hasWaits = true;
    if (trace.reply != null) {
      trace.reply.waited(wait);
    }
  }

  private boolean isInInnerRetry() {
    Loop own = subject.repetition().loop();
    for (Frame at = frame; at != null; at = at.equals(root) ? null : at.caller) {
      for (Loop loop = at.block().loop(); loop != null && !loop.equals(own); loop = loop.outer()) {
        Loop inner = loop;
        if (subject.tree().effects().isRetry(loop, at.procedure.body())
            && subject.repetition().marks().stream()
                .noneMatch(mark -> inner.contains(mark.block()))) {
          return true;
        }
      }
    }
    return false;
  }
}
