package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Invocation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sleep between two attempts, and the calls that were under way then, from itself outwards. */
record Sleep(List<Point> stack) {
  private static final Pattern EVENT_LOOP =
      Pattern.compile(
          "(Simple)?Channel(In|Out)boundHandler(Adapter)?|ChannelDuplexHandler|ChannelFutureListener");

  static Sleep at(Invocation call) {
    return new Sleep(
        Stream.iterate(call.frame(), Objects::nonNull, frame -> frame.isTask ? null : frame.caller)
            .flatMap(
                frame ->
                    frame.block().instructions().stream()
                        .filter(one -> one.equals(frame.calling))
                        .map(
                            one ->
                                new Point(
                                    frame.procedure,
                                    frame.block(),
                                    frame.block().instructions().indexOf(one))))
            .toList());
  }

  /** Empty unless the thread holds something that others need. {@code time} says for how long. */
  Optional<Caution> caution(String time, Program program) {
    for (Point call : stack) {
      Optional<Caution> found =
          held(call).map(what -> caution(Fault.HOLDS_LOCK, time + " inside " + what, call));
      if (found.isPresent()) {
        return found;
      }
      if (Cycles.isCallback(call.procedure())
          && call.procedure().owner().lineage().stream().anyMatch(EVENT_LOOP.asMatchPredicate())) {
        return Optional.of(caution(Fault.BLOCKS_EVENT_LOOP, time + " on an event loop", call));
      }
    }
    // The run began further in. What all callers hold is held whoever calls.
    List<Point> callers =
        stack.isEmpty()
            ? List.of()
            : program
                .callers(stack.get(stack.size() - 1).procedure())
                .match(all -> all, cutoff -> List.of());
    return callers.stream()
        .limit(1)
        .filter(
            any ->
                callers.stream()
                    .allMatch(
                        call ->
                            call.instruction() instanceof Instruction.Call
                                && !Flows.isByNameAlone(call)
                                && held(call).isPresent()))
        .map(call -> caution(Fault.HOLDS_LOCK, time + " inside " + held(call).orElseThrow(), call))
        .findFirst();
  }

  private static Caution caution(Fault fault, String how, Point call) {
    return fault.caution(
        "it sleeps" + how + " in " + call.span().symbol(), call.span().path(), call.span().line());
  }

  private static Optional<String> held(Point call) {
    if (call.procedure().holdsMonitorAt(call.span())) {
      return Optional.of("a monitor");
    }
    if (call.block().handlers().stream()
        .anyMatch(handler -> handler.isFinally() && unlocks(handler, call))) {
      return Optional.of("a lock");
    }
    return Optional.of("a transaction").filter(any -> Vocabulary.isTransactional(call.procedure()));
  }

  /** Code that lets go of the lock for the sleep has another {@code unlock} before it. */
  private static boolean unlocks(Block.Handler handler, Point sleep) {
    List<Span> unlocks =
        sleep.procedure().body().points().stream()
            .filter(
                point ->
                    point.instruction() instanceof Instruction.Call call
                        && call.callee().name().equals("unlock")
                        && handler.statement().contains(call.span()))
            .map(Point::span)
            .toList();
    return !unlocks.isEmpty() && unlocks.stream().allMatch(handler.span()::contains);
  }
}
