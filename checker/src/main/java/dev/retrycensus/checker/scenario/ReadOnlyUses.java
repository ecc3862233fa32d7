package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells whether code only looks into a collection, an array or an atomic, wherever it passes that
 * on to.
 */
final class ReadOnlyUses {
  private final Program program;
  private final EffectAnalysis effects;
  private final Set<Local> seen = new HashSet<>();

  private ReadOnlyUses(Program program, EffectAnalysis effects) {
    this.program = program;
    this.effects = effects;
  }

  /** False also where it goes to too many places. */
  static boolean from(Point read, Program program, EffectAnalysis effects) {
    return new ReadOnlyUses(program, effects).from(read);
  }

  private boolean from(Point read) {
    return read.instruction() instanceof Instruction.Definition load
        && from(read.procedure(), read.block(), load.target());
  }

  private boolean from(Procedure procedure, Block start, Local first) {
    if (!seen.add(first)) {
      return true;
    }
    Set<Local> holders = Flows.holdersOf(procedure, first, false);
    return seen.size() <= Flows.MOST_PLACES
        && procedure.body().points().stream()
            .filter(point -> procedure.body().graph().reaches(start, point.block()))
            .map(Point::instruction)
            .filter(use -> use.operands().stream().anyMatch(holders::contains))
            .allMatch(use -> onlyLooks(use, procedure, holders));
  }

  private boolean onlyLooks(Instruction use, Procedure procedure, Set<Local> holders) {
    if (use instanceof Instruction.Call call) {
      return !effects.mayChangeOperands(call) || calleesOnlyLook(call, holders);
    }
    if (use instanceof Instruction.StoreField store) {
      return store.field().field().filter(field -> readersOnlyLook(field, procedure)).isPresent();
    }
    if (use instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Lambda lambda) {
      return Flows.capturesIn(lambda.procedure(), holders).allMatch(this::from)
          && lambda.procedure().body().points().stream().noneMatch(ReadOnlyUses::makesLambda);
    }
    if (use instanceof Instruction.Return
        && procedure.kind() == Procedure.Kind.METHOD
        && procedure.parameters().isEmpty()
        && effects.of(procedure).isGetter()) {
      return program
          .callers(procedure)
          .match(
              all ->
                  all.stream()
                      .allMatch(
                          call -> call.instruction() instanceof Instruction.Call && from(call)),
              cutoff -> false);
    }
    return use instanceof Instruction.Definition;
  }

  private static boolean makesLambda(Point point) {
    return point.instruction() instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Lambda;
  }

  private boolean calleesOnlyLook(Instruction.Call call, Set<Local> holders) {
    List<Procedure> callees =
        call.callee().implementations().match(all -> all, cutoff -> List.of());
    List<Local> arguments = call.arguments();
    return !callees.isEmpty()
        && !holders.contains(call.receiver())
        && call.captures().stream().noneMatch(holders::contains)
        && callees.stream()
            .allMatch(
                callee ->
                    callee.parameters().size() == arguments.size()
                        && IntStream.range(0, arguments.size())
                            .filter(i -> holders.contains(arguments.get(i)))
                            .allMatch(
                                i ->
                                    from(
                                        callee,
                                        callee.body().blocks().get(0),
                                        callee.body().parameters().get(i))));
  }

  /** Another constructor that reads a final field finds there what it has stored itself. */
  private boolean readersOnlyLook(Field field, Procedure writer) {
    Predicate<Procedure> hasItsOwn =
        reader ->
            field.isFinal()
                && reader.kind() == Procedure.Kind.CONSTRUCTOR
                && !reader.equals(writer)
                && effects.of(reader).writes(field)
                && !effects.of(reader).procedures().contains(writer);
    return program
        .readers(field)
        .match(
            all -> all.stream().allMatch(read -> hasItsOwn.test(read.procedure()) || from(read)),
            cutoff -> false);
  }
}
