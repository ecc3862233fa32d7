package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.ControlFlowGraph;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Failure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the attempt fail. What throws is a call that the run does not enter. */
final class Failures {
  private final Run run;
  private int guards;
  private boolean isHeard;
  private @Nullable Thrown interrupt;

  /** {@code type} is null where the call does not throw. */
  private record Way(@Nullable Type type, int promise, List<Type> caughtAs) {
    Way(int promise) {
      this(null, promise, List.of());
    }
  }

  Failures(Run run) {
    this.run = run;
  }

  /** An exception of this type, or of any below it. */
  static Value caughtAs(Type type) {
    return Value.of(new Failure(type.lineage(), false, null));
  }

  /**
   * Notes a call that may be the attempt, and throws if it is to fail.
   *
   * @param isLikely false for one that only seems to look at something
   */
  void at(Invocation call, boolean isLikely) {
    Round round = run.machine.round();
    Reply reply = run.trace.reply;
    if (round == null || !(isLikely || run.plan.has(Plan.Option.ANY_CALL_FAILS))) {
      return;
    }
    Round.Work work = new Round.Work(call, round.waits.size(), call.frame().block().handlers());
    round.work.add(work);
    // Once there is a reply or a failure, the attempt is over, unless an inner loop repeats it or
    // this is its fallback.
    boolean isOver =
        (reply != null && reply.isRead())
            || (round.failure != null
                && !round.failure.invocation().call().equals(call.call())
                && !isFallback(call, round.failure.invocation()));
    List<Way> ways =
        (isOver || run.plan.has(Plan.Option.NOTHING_THROWS)) ? List.of() : ways(call.frame());
    if (ways.size() < 2) {
      return;
    }
    Value receiver = call.receiver();
    Way way =
        ways.get(
            run.choices.among(
                call.call(),
                ways.size(),
                receiver == null || !run.opaque.mayBeFunction(call) ? Value.NONE : receiver));
    run.trace.answers.putIfAbsent(
        call.call(), way.caughtAs().stream().map(Type::name).collect(Collectors.joining("|")));
    if (way.type() != null || way.promise() == Integer.MAX_VALUE) {
      round.failure = round.failure == null ? work : round.failure;
      run.isAftermath = true;
      throw new Thrown(
          way.type() == null
              ? Value.of(new Failure(List.of("Throwable"), false, null))
              : caughtAs(way.type()),
          call.span());
    }
  }

  /** Whether a call that is made now could be made to throw. */
  boolean canFail(Frame frame) {
    Round round = run.machine.round();
    return round != null && round.failure == null && ways(frame).size() > 1;
  }

  boolean hasWorked() {
    return !run.trace.rounds.isEmpty() && !run.trace.last().work.isEmpty();
  }

  /** The call that gave this future has failed. */
  void ofFuture(Value future) {
    Round round = run.trace.last();
    run.isAftermath = true;
    for (Round.Work work : round.work) {
      if (round.failure == null
          && future.gaps().stream()
              .anyMatch(
                  gap ->
                      gap instanceof Gap.Answer answer
                          && answer.call().equals(work.invocation().call()))) {
        round.failure = work;
      }
    }
  }

  /** Runs code whose exceptions a future takes. */
  Value guarded(boolean heard, Supplier<Value> work) {
    int before = guards;
    boolean wasHeard = isHeard;
    isHeard = heard;
    guards = run.trace.rounds.size();
    try {
      return work.get();
    } finally {
      guards = before;
      isHeard = wasHeard;
    }
  }

  void caught(Block.Handler handler, Thrown thrown) {
    if (thrown.equals(interrupt)) {
      run.trace.swallowedInterrupt = handler.span();
    } else if (thrown.fault() == null) {
      run.isAftermath = true;
    } else if (run.trace.reply != null) {
      run.trace.reply.caught(thrown);
    }
  }

  void interruptible(Invocation wait) {
    if (run.machine.round() == null || !wait.callee().targets().isEmpty()) {
      return;
    }
    run.trace.mayBeInterrupted = true;
    if (run.plan.has(Plan.Option.INTERRUPT) && interrupt == null) {
      interrupt = Thrown.of(InterruptedException.class, wait.span());
      run.trace.interruptedIn = run.trace.roundCount();
      throw interrupt;
    }
  }

  /** Those that are around the running code within this round, the nearest first. */
  List<Block.Handler> handlers() {
    List<Block.Handler> all = new ArrayList<>();
    forEachHandler(run.frame, (frame, handler) -> all.add(handler));
    return all;
  }

  /** Whether the retry is over if the call succeeds, and goes on if it fails. */
  private boolean isFallback(Invocation call, Invocation failed) {
    Frame frame = call.frame();
    Block block = frame.block();
    Loop loop = run.subject.repetition().loop();
    ControlFlowGraph graph = frame.procedure.body().graph();
    if (loop == null || !frame.equals(run.root)) {
      return block.end() instanceof Instruction.Return result
          && call.call().target().equals(result.value())
          && frame.equals(failed.frame());
    }
    return !graph.flowsBefore(block, loop.header(), loop.exit())
        && block.handlers().stream()
            .anyMatch(
                handler ->
                    handler.takesFailures()
                        && graph.flowsBefore(handler.block(), loop.header(), loop.exit()));
  }

  /** The likeliest first: a clause that holds the site, then one that leads on, then no failure. */
  private List<Way> ways(Frame from) {
    List<Way> ways = new ArrayList<>();
    Set<String> caught = new HashSet<>();
    forEachHandler(
        from,
        (frame, handler) -> {
          if (handler.takesFailures()) {
            Type type =
                handler.types().stream()
                    .filter(one -> !one.name().equals("InterruptedException"))
                    .findFirst()
                    .orElseThrow();
            if (type.lineage().stream().noneMatch(caught::contains)) {
              boolean holdsMark =
                  run.subject.repetition().marks().stream()
                      .anyMatch(mark -> handler.span().contains(mark.span()));
              boolean leadsOn =
                  run.choices.reachesMark(frame, handler.block())
                      || (run.choices.goesOn(frame, handler.block())
                          && (run.subject.repetition().loop() != null || !frame.equals(run.root)));
              ways.add(new Way(type, holdsMark ? 2 : leadsOn ? 1 : -1, handler.types()));
            }
            handler.types().forEach(one -> caught.add(one.name()));
          }
        });
    if (ways.isEmpty() && isHeard && guards == run.trace.rounds.size() && !run.isAftermath) {
      ways.add(new Way(Integer.MAX_VALUE));
    }
    ways.add(new Way(0));
    ways.sort(Comparator.comparingInt(Way::promise).reversed());
    return ways;
  }

  private void forEachHandler(@Nullable Frame from, BiConsumer<Frame, Block.Handler> action) {
    Loop loop = run.subject.repetition().loop();
    for (Frame frame = from;
        frame != null;
        frame = frame.equals(run.root) || frame.isTask ? null : frame.caller) {
      boolean isLoopsOwn = loop != null && frame.equals(run.root) && loop.contains(frame.block());
      for (Block.Handler handler : frame.block().handlers()) {
        if (!isLoopsOwn || Objects.requireNonNull(loop).contains(handler.block())) {
          action.accept(frame, handler);
        }
      }
    }
  }

  /** Whether a function that is applied now has its exceptions taken by a future. */
  boolean isGuarding() {
    return guards > 0 && guards == run.trace.rounds.size();
  }
}
