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
import java.util.stream.Stream;

/** Tells which code a constant flag switches off, for searches that make no run. */
final class DeadCode {
  private DeadCode() {}

  /** Whether this use of the point's procedure may come to it. */
  static boolean isReachedFrom(Point use, Point point) {
    List<Block> reached = new ArrayList<>(List.of(point.procedure().body().blocks().get(0)));
    for (int i = 0; i < reached.size() && !reached.contains(point.block()); i++) {
      Block block = reached.get(i);
      List<Block> next =
          block.end() instanceof Instruction.Branch test
              ? truthOf(point.procedure(), test.condition(), Optional.of(use))
                  .map(truth -> List.of(test.taken(truth)))
                  .orElse(test.successors())
              : block.end().successors();
      Stream.concat(next.stream(), block.handlers().stream().map(Block.Handler::block))
          .filter(one -> !reached.contains(one))
          .forEach(reached::add);
    }
    return reached.contains(point.block());
  }

  private static Optional<Boolean> truthOf(Procedure procedure, Local flag, Optional<Point> use) {
    Body body = procedure.body();
    List<Point> definitions = body.definitionsOf(flag);
    int index = body.parameters().indexOf(flag);
    if (index >= 0) {
      return use.filter(any -> definitions.isEmpty())
          .flatMap(
              caller ->
                  caller.instruction() instanceof Instruction.Call call
                          && index < call.arguments().size()
                      ? truthOf(caller.procedure(), call.arguments().get(index), Optional.empty())
                      : Optional.empty());
    }
    Instruction definition = definitions.size() == 1 ? definitions.get(0).instruction() : null;
    if (definition instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Copy copy) {
      return truthOf(procedure, copy.source(), use);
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
