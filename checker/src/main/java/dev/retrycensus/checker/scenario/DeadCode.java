package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which code a constant flag switches off, for searches that make no run. */
final class DeadCode {
  private DeadCode() {}

  /** Whether the last of these points may come to the first. Each calls the one before it. */
  static boolean isLive(List<Point> way) {
    return IntStream.range(1, way.size())
        .allMatch(i -> isReachedFrom(way.subList(i, way.size()), way.get(i - 1)));
  }

  private static boolean isReachedFrom(List<Point> uses, Point point) {
    List<Block> reached = new ArrayList<>(List.of(point.procedure().body().blocks().get(0)));
    for (int i = 0; i < reached.size() && !reached.contains(point.block()); i++) {
      Block block = reached.get(i);
      List<Block> next =
          block.end() instanceof Instruction.Branch test
              ? truthOf(point.procedure(), test.condition(), uses)
                  .map(truth -> List.of(test.taken(truth)))
                  .orElse(test.successors())
              : block.end().successors();
      Stream.concat(next.stream(), block.handlers().stream().map(Block.Handler::block))
          .filter(one -> !reached.contains(one))
          .forEach(reached::add);
    }
    return reached.contains(point.block());
  }

  private static Optional<Boolean> truthOf(Procedure procedure, Local flag, List<Point> uses) {
    Body body = procedure.body();
    List<Point> definitions = body.definitionsOf(flag);
    int index = body.parameters().indexOf(flag);
    if (index >= 0) {
      return uses.stream()
          .findFirst()
          .filter(any -> definitions.isEmpty())
          .flatMap(
              caller ->
                  caller.instruction() instanceof Instruction.Call call
                          && index < call.arguments().size()
                      ? truthOf(
                          caller.procedure(),
                          call.arguments().get(index),
                          uses.subList(1, uses.size()))
                      : Optional.empty());
    }
    Instruction definition = definitions.size() == 1 ? definitions.get(0).instruction() : null;
    if (definition instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Copy copy) {
      return truthOf(procedure, copy.source(), uses);
    }
    return definition instanceof Instruction.Call call
        ? call.callee().implementations().match(DeadCode::answerOf, cutoff -> Optional.empty())
        : literal(definitions);
  }

  /** That of a method which is only {@code return false}, or true. */
  private static Optional<Boolean> answerOf(List<Procedure> bodies) {
    return bodies.size() == 1
            && bodies.get(0).body().blocks().get(0).end() instanceof Instruction.Return end
            && end.value() != null
        ? literal(bodies.get(0).body().definitionsOf(end.value()))
        : Optional.empty();
  }

  private static Optional<Boolean> literal(List<Point> definitions) {
    return definitions.size() == 1
            && definitions.get(0).instruction() instanceof Instruction.Assign assign
            && assign.value() instanceof Expression.Const constant
            && constant.value() instanceof Boolean truth
        ? Optional.of(truth)
        : Optional.empty();
  }
}
