package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Search;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The code that a retry repeats.
 *
 * @param streams the calls that repeat the stream which they are made on
 * @param isComplete false if some of it is a function that is not in sight
 */
public record Repeated(List<Point> code, List<Point> streams, boolean isComplete) {
  public static final Repeated UNSEEN = new Repeated(List.of(), List.of(), false);

  /** The functions that these calls are handed. */
  public static Repeated handedTo(List<Point> calls) {
    List<Point> code = new ArrayList<>();
    List<Point> streams = new ArrayList<>();
    boolean isComplete = !calls.isEmpty();
    for (Point point : calls) {
      List<Point> closures =
          point.instruction().operands().stream()
              .flatMap(operand -> Handed.closuresIn(point.procedure(), operand).stream())
              .limit(1)
              .toList();
      closures.forEach(closure -> code.addAll(bodyOf(closure)));
      if (closures.isEmpty()
          && point.instruction() instanceof Instruction.Call call
          && call.callee().name().startsWith("retry")) {
        streams.add(point);
      }
      isComplete &= !closures.isEmpty();
    }
    return new Repeated(code, streams, isComplete);
  }

  /** What a loop does in the try blocks whose failures it takes, or else all that it does. */
  public static Repeated in(Repetition repetition) {
    Loop loop = repetition.loop();
    List<Point> round =
        roundOf(repetition).stream().filter(point -> !repetition.marks().contains(point)).toList();
    List<Point> guarded = round.stream().filter(point -> Handed.isGuarded(point, loop)).toList();
    return new Repeated(guarded.isEmpty() ? round : guarded, List.of(), true);
  }

  public static Repeated in(Procedure method) {
    return new Repeated(method.body().points(), List.of(), method.hasBody());
  }

  public Repeated plus(Repeated other) {
    return new Repeated(
        Stream.concat(code.stream(), other.code.stream()).toList(),
        Stream.concat(streams.stream(), other.streams.stream()).toList(),
        isComplete && other.isComplete);
  }

  /** The procedures that it may run; empty if they are too many to list. */
  public Optional<Set<Procedure>> reach(Tree tree) {
    Set<Procedure> reached = new HashSet<>();
    for (Point point : code) {
      Search<Procedure> bodies =
          Instruction.callIn(point.instruction())
              .map(call -> call.callee().implementations())
              .orElse(Search.of(List.of()));
      if (!(bodies instanceof Search.Complete<Procedure> all)
          || !all.found().stream().map(tree.effects()::of).allMatch(Effects::isComplete)) {
        return Optional.empty();
      }
      all.found().forEach(body -> reached.addAll(tree.effects().of(body).procedures()));
    }
    return Optional.of(reached).filter(any -> isComplete);
  }

  static List<Point> bodyOf(Point closure) {
    if (closure.instruction() instanceof Instruction.Call made) {
      return made.callee().type().orElseThrow().methods(any -> true).stream()
          .limit(1)
          .flatMap(method -> method.body().points().stream())
          .toList();
    }
    if (((Instruction.Assign) closure.instruction()).value() instanceof Expression.Lambda lambda) {
      return lambda.procedure().body().points();
    }
    return List.of(closure);
  }

  /** All that a repetition does for one attempt, with the lambdas in that. */
  public static List<Point> roundOf(Repetition repetition) {
    Loop loop = repetition.loop();
    Set<Point> round = new LinkedHashSet<>();
    Deque<Point> pending = new ArrayDeque<>();
    Stream.concat(Stream.of(repetition.root()), repetition.marks().stream().map(Point::procedure))
        .flatMap(procedure -> procedure.body().points().stream())
        .filter(point -> loop == null || loop.contains(point.block()))
        .forEach(pending::add);
    while (!pending.isEmpty()) {
      Point point = pending.remove();
      if (round.add(point)
          && point.instruction() instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.Lambda lambda) {
        pending.addAll(lambda.procedure().body().points());
      }
    }
    return List.copyOf(round);
  }
}
